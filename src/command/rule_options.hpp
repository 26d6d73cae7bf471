// The options of every command that reads or proves rules.
#pragma once

#include <string>
#include <vector>

#include "command/command.hpp"
#include "import/load.hpp"
#include "prove/check.hpp"

namespace surefold {

// `8,16` or `1..64`, in any mix.
std::vector<unsigned> parse_widths(const std::string& text);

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

 private:
  CheckOptions check_;
  std::string engine_ = "auto";
};

}  // namespace surefold
