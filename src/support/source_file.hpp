// Text that was read, and places in it.
#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

namespace surefold {

struct Position {
  unsigned line = 0;    // from 1
  unsigned column = 0;  // from 1, in characters
};

// A line ends at LF, CRLF or CR.
class SourceFile {
 public:
  // Drops a UTF-8 byte-order mark.
  SourceFile(std::string path, std::string text);

  const std::string& path() const { return path_; }
  std::string_view text() const { return text_; }
  Position position(std::size_t offset) const;
  // Without its end, and cut to `longest` bytes. Empty if there is no such line.
  std::string_view line(unsigned number, std::size_t longest = std::string_view::npos) const;

 private:
  // The position at every so many bytes, worked out on first use.
  const std::vector<Position>& milestones() const;
  std::size_t start_of_line(unsigned line) const;
  void advance(Position& position, std::size_t offset) const;

  std::string path_;
  std::string text_;
  mutable std::once_flag has_milestones_;
  mutable std::vector<Position> milestones_;
};

using Source = std::shared_ptr<const SourceFile>;

// Bytes of a source file, which must outlive the span.
struct Span {
  const SourceFile* file = nullptr;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
};

inline std::string_view text_of(Span span) {
  return span.file == nullptr ? "" : span.file->text().substr(span.offset, span.length);
}

// `part` is a view into the file's text.
inline Span span_of(const SourceFile& file, std::string_view part) {
  return {&file, static_cast<std::uint32_t>(part.data() - file.text().data()),
          static_cast<std::uint32_t>(part.size())};
}

}  // namespace surefold
