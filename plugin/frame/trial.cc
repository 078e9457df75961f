#include <sys/wait.h>

#include "frame/trial.h"

#include "gcc/versions.h"
#include "target/sizes.h"

#include "context.h"
#include "dumpfile.h"

namespace ra2ise {
namespace {

// In a copy, where it sends its legacy and then the size.
int result_pipe = -1;

// Whether the previous pass of a copy was the last to change the size of the function.
bool size_is_final = false;

[[noreturn]] void fail(const char *call) { fatal_error(UNKNOWN_LOCATION, "ra2ise: %s: %m", call); }

// Points every descriptor that can be written, but for the pipe, at the null device.
void silence_files() {
  const int null = open("/dev/null", O_WRONLY);
  // GCC has a dozen files open at most, and descriptors are given out lowest first.
  constexpr int most_descriptors = 256;
  for (int file = 0; file < std::max(null, most_descriptors); ++file)
    if (const int flags = fcntl(file, F_GETFL);
        file != result_pipe && flags >= 0 && (flags & O_ACCMODE) != O_RDONLY)
      dup2(null, file);
}

// Each pass opens its dumps by name.
void silence_dumps() {
  for (int id = 0; dump_file_info *dump = g->get_dumps()->get_dump_file_info(id); ++id)
    dump->pstate = dump->alt_state = 0;
}

void end_copy_after_shortening(void *pass, void *) {
  if (result_pipe < 0)
    return;
  if (size_is_final) {
    const int bytes = function_bytes();
    trial_legacy.append(reinterpret_cast<const char *>(&bytes), sizeof bytes);
    FILE *pipe = fdopen(result_pipe, "w");
    _exit(seen_error() || !pipe || fwrite(trial_legacy.data(), trial_legacy.size(), 1, pipe) != 1 ||
          fclose(pipe) != 0);
  }
  size_is_final = std::string_view(static_cast<opt_pass *>(pass)->name) == "shorten";
}

std::string read_all(int file) {
  std::string text;
  std::array<char, BUFSIZ> buffer{};
  while (const ssize_t count = read(file, buffer.data(), buffer.size()))
    if (count > 0)
      text.append(buffer.data(), count);
    else if (errno != EINTR)
      fail("read");
  return text;
}

// An error makes GCC skip the passes that remain. The copy must not go on to the next function.
void end_failed_copy(void *, void *) {
  if (result_pipe >= 0)
    _exit(1);
  trial_legacy.clear();
}

} // namespace

Trial fork_trial() {
  std::array<int, 2> ends = {};
  if (pipe(ends.data()) != 0)
    fail("pipe");
  fflush(nullptr);
  const pid_t copy = fork();
  if (copy < 0)
    fail("fork");
  if (copy == 0) {
    result_pipe = ends[1];
    silence_files();
    silence_dumps();
    // Quoting the source would move a file position that the original shares.
    inhibit_all_warnings();
    return {.is_copy = true, .bytes = {}, .legacy = {}};
  }
  close(ends[1]);
  std::string message = read_all(ends[0]);
  close(ends[0]);
  int status = 0;
  while (waitpid(copy, &status, 0) < 0 && errno == EINTR)
    continue;
  // GCC catches its own crashes, so a signal came from outside and would not come again.
  if (WIFSIGNALED(status))
    fatal_error(DECL_SOURCE_LOCATION(current_function_decl),
                "ra2ise: the process that tried out %qs was stopped: %s", current_function_name(),
                strsignal(WTERMSIG(status)));
  int bytes = 0;
  if (status != 0 || message.size() < sizeof bytes)
    return {};
  const size_t legacy_size = message.size() - sizeof bytes;
  memcpy(&bytes, message.data() + legacy_size, sizeof bytes);
  message.resize(legacy_size);
  return {.is_copy = false, .bytes = bytes, .legacy = std::move(message)};
}

void register_trial_callbacks() {
  register_callback("ra2ise", PLUGIN_PASS_EXECUTION, end_copy_after_shortening, nullptr);
  register_callback("ra2ise", PLUGIN_ALL_PASSES_END, end_failed_copy, nullptr);
}

} // namespace ra2ise
