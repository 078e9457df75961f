// The allocator as a pass between IRA and reload.
#pragma once

namespace ra2ise {

void register_allocation_passes();

} // namespace ra2ise
