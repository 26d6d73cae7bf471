#include "command/rule_options.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <charconv>
#include <set>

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

std::vector<unsigned> parse_widths(const std::string& text) {
  const auto fail = [&] {
    throw InputError(fmt::format("`{}` is not a list of widths from 1 to {}", text, kMaxWidth),
                     "write it as `8,16,32` or `1..64`");
  };
  std::string_view rest = text;
  const auto take_width = [&] {
    unsigned width = 0;
    rest.remove_prefix(std::from_chars(rest.begin(), rest.end(), width).ptr - rest.begin());
    if (width < 1 || width > kMaxWidth) fail();
    return width;
  };
  const auto take = [&](std::string_view mark) {
    const bool found = rest.starts_with(mark);
    if (found) rest.remove_prefix(mark.size());
    return found;
  };
  std::set<unsigned> widths;
  do {
    const unsigned first = take_width();
    const unsigned last = take("..") ? take_width() : first;
    if (last < first) fail();
    for (unsigned width = first; width <= last; ++width) widths.insert(width);
  } while (take(", ") || take(","));
  if (!rest.empty()) fail();
  return {widths.begin(), widths.end()};
}

void ReadingOptions::add_to(std::vector<Option>& options) {
  options.push_back({"--dialect", &load_.dialect, "The dialect of files that name none", "NAME"});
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
  options.push_back({"-j,--jobs", &check_.jobs, "Threads to prove on (one for each core)", "N"});
  options.push_back({"--timeout", &check_.solver.timeout_seconds,
                     fmt::format("Time for each instance ({})", check_.solver.timeout_seconds),
                     "SECONDS"});
  options.push_back({"--engine",
                     &engine_,
                     "z3 gives the plain obligation to Z3 alone",
                     "",
                     false,
                     {"auto", "z3"}});
}

CheckOptions ProvingOptions::parsed() const {
  CheckOptions check = check_;
  if (!(check.solver.timeout_seconds > 0)) throw InputError("`--timeout` must be above 0");
  if (check.jobs > kMostJobs) throw InputError(fmt::format("`--jobs` is at most {}", kMostJobs));
  check.solver.engine = engine_ == "z3" ? Engine::Z3 : Engine::Auto;
  if (isatty(STDERR_FILENO) != 0) check.on_progress = ProgressBar();
  return check;
}

}  // namespace surefold
