// Letting the halves of a double word go their own ways.
#pragma once

namespace ra2ise {

// Where a pair of registers is written whole but read only a word at a time, ends its life at once
// and gives each word a pseudo of its own. An empty asm ties them to the pair, so that costs
// nothing.
void split_pairs();

// After reload, deletes those asms.
void remove_splits();

} // namespace ra2ise
