// The options of every command that reads or proves rules.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command/command.hpp"
#include "import/load.hpp"
#include "prove/check.hpp"

namespace surefold {

// `--dialect`, `--widths` and `--only`.
class ReadingOptions {
 public:
  void add_to(std::vector<Option>& options);
  LoadOptions parsed() const;
  // The dialect and the widths, for another command line.
  std::string as_arguments() const;

 private:
  LoadOptions load_;
  std::string widths_;
};

// `--jobs`, `--timeout` and `--engine`.
class ProvingOptions {
 public:
  void add_to(std::vector<Option>& options);
  // Shows a progress bar when standard error is a terminal.
  CheckOptions parsed() const;

  double default_seconds = SolverOptions{}.timeout_seconds;

 private:
  unsigned jobs_ = 0;
  std::optional<double> seconds_;
  std::string engine_ = "auto";
};

}  // namespace surefold
