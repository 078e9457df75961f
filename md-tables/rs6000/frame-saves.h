// Restoring registers on PowerPC.
#pragma once

namespace ra2ise {

void register_save_passes();

} // namespace ra2ise
