// Telling the user what became of each function.
#pragma once

namespace ra2ise {

// Adds the report argument, and the pass that writes the report and the -fopt-info note.
void register_report_passes();

} // namespace ra2ise
