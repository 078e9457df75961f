// Planning the depth of the stack across calls and blocks, so that few bytes go on adjusting it.
#pragma once

namespace ra2ise {

void register_stack_depth_passes();

} // namespace ra2ise
