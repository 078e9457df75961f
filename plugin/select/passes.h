#pragma once

namespace ra2ise::selection {

// Adds this directory's passes and arguments to the plugin.
void register_passes();

} // namespace ra2ise::selection
