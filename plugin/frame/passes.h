#pragma once

namespace ra2ise {

// Adds this directory's passes and arguments to the plugin.
void register_frame_passes();

} // namespace ra2ise
