// Places in source files, and errors that point at them.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace surefold {

struct Position {
  unsigned line = 0;    // from 1
  unsigned column = 0;  // from 1, in characters
};

class SourceFile {
 public:
  // Drops a UTF-8 byte-order mark.
  SourceFile(std::string path, std::string text);

  const std::string& path() const { return path_; }
  std::string_view text() const { return text_; }
  Position position(std::size_t offset) const;
  std::string_view line(unsigned number) const;

 private:
  std::string path_;
  std::string text_;
  std::vector<std::size_t> line_starts_;
};

using Source = std::shared_ptr<const SourceFile>;

// Bytes of a source file, which must outlive the span.
struct Span {
  const SourceFile* file = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
};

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

// "did you mean `ushr`?" when a candidate is close to `name`, and otherwise empty.
std::string did_you_mean(std::string_view name, std::span<const std::string> candidates);

}  // namespace surefold
