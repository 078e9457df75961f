// Finding out how large a function would be, by finishing it in a copy of the compiler.
#pragma once

#include <optional>
#include <string>

namespace ra2ise {

struct Trial {
  // In the copy, which should now set itself up and return to the pass manager. It writes to no
  // file, and ends once the size of the function is known.
  bool is_copy = false;

  // In the original. There is no size if the copy failed.
  std::optional<int> bytes;
  std::string legacy;
};

// What a copy leaves to the original, so that the same work need not be done again. In a copy, set
// it before the end. In the original, it comes from the trial that is being repeated, or is empty.
inline std::string trial_legacy;

// Returns twice, as fork does. In the original it waits for the copy to end. A copy that is killed
// is a fatal error.
Trial fork_trial();

void register_trial_callbacks();

} // namespace ra2ise
