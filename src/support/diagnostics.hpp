// Errors that point at places in source files.
#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "support/source_file.hpp"

namespace surefold {

// A reader stops after this many.
inline constexpr std::size_t kMostErrors = 100;

// A complete message, which no longer needs its source file.
struct Diagnostic {
  Diagnostic(Span span, std::string what, std::string how_to_mend = {});
  explicit Diagnostic(std::string what, std::string how_to_mend = {});

  // The place and the message, the source line with a marker, then the hint.
  std::string render() const;

  std::string message;
  std::string hint;
  std::string path;  // empty when the error has no place
  Position position;
  std::string source_line;
  unsigned marked_length = 0;
};

// Bad usage or input: one or more errors for the user to mend.
class InputError : public std::runtime_error {
 public:
  explicit InputError(std::vector<Diagnostic> diagnostics);
  explicit InputError(std::string message, std::string hint = {});
  InputError(Span span, std::string message, std::string hint = {});

  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

// Throws an InputError at the first character that is not plain ASCII.
void require_ascii(Span span);

// "did you mean `ushr`?" when a candidate is close to `name`, and otherwise empty.
std::string did_you_mean(std::string_view name, std::span<const std::string> candidates);

}  // namespace surefold
