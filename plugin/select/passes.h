#pragma once

namespace ra2ise {

// Adds this directory's passes and arguments to the plugin.
void register_select_passes();

} // namespace ra2ise
