// Reaching through the stack pointer the slots that are far from the frame pointer. A large frame
// then has short displacements at both of its ends.
#pragma once

namespace ra2ise {

void register_far_slots_pass();

} // namespace ra2ise
