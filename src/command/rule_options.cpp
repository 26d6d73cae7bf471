#include "command/rule_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "command/option_values.hpp"
#include "support/clock.hpp"

namespace surefold {
namespace {

constexpr unsigned kMostJobs = 1024;

class ProgressBar {
 public:
  void operator()(std::size_t done, std::size_t total) {
    constexpr std::size_t kColumns = 30;
    constexpr double kSecondsBetweenDraws = 0.1;
    if (done == total) {
      fmt::print(stderr, "\r\x1b[K");
    } else if (since_draw_.seconds() > kSecondsBetweenDraws) {
      since_draw_ = {};
      fmt::print(stderr, "\rproving [{:<{}}] {}/{}", std::string(kColumns * done / total, '#'),
                 kColumns, done, total);
    }
  }

 private:
  Stopwatch since_draw_;
};

}  // namespace

void ReadingOptions::add_to(std::vector<Option>& options) {
  options.push_back(
      {"--dialect", &load_.dialect, "The dialect of files that name none", "DIALECT"});
  options.push_back({"--widths", &widths_, "The widths of `int`, such as 8,16 or 1..64", "LIST"});
  options.push_back({"--only", &load_.only, "Read only the rules whose names match", "GLOB"});
}

LoadOptions ReadingOptions::parsed() const {
  LoadOptions load = load_;
  if (!widths_.empty()) load.widths = parse_widths(widths_);
  return load;
}

std::string ReadingOptions::as_arguments() const {
  std::string widths = widths_;
  std::erase(widths, ' ');
  return (load_.dialect.empty() ? "" : " --dialect " + load_.dialect) +
         (widths.empty() ? "" : " --widths " + widths);
}

void ProvingOptions::add_to(std::vector<Option>& options) {
  options.push_back({"-j,--jobs", &jobs_, "Threads to prove on (default: one for each core)", "N"});
  options.push_back({"--timeout", &seconds_,
                     fmt::format("Time for each instance (default: {})", default_seconds),
                     "SECONDS"});
  options.push_back({"--engine",
                     &engine_,
                     "z3 gives the plain obligation to Z3 alone",
                     "",
                     false,
                     {"auto", "z3"}});
}

CheckOptions ProvingOptions::parsed() const {
  CheckOptions check;
  check.jobs = jobs_;
  check.solver.timeout_seconds = seconds_.value_or(default_seconds);
  if (!(check.solver.timeout_seconds > 0)) throw InputError("`--timeout` must be above 0");
  if (check.jobs > kMostJobs) throw InputError(fmt::format("`--jobs` is at most {}", kMostJobs));
  check.solver.engine = engine_ == "z3" ? Engine::Z3 : Engine::Auto;
  if (isatty(STDERR_FILENO) != 0) check.on_progress = ProgressBar();
  return check;
}

}  // namespace surefold
