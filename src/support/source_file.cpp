#include "support/source_file.hpp"

#include <algorithm>
#include <utility>

#include "support/text.hpp"

namespace surefold {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr std::size_t kBytesBetweenMilestones = 128;

}  // namespace

SourceFile::SourceFile(std::string path, std::string text)
    : path_(std::move(path)), text_(std::move(text)) {
  if (text_.starts_with(kByteOrderMark)) text_.erase(0, kByteOrderMark.size());
}

// Moves past the byte at `offset`.
void SourceFile::advance(Position& position, std::size_t offset) const {
  const char byte = text_[offset];
  position.column += starts_character(byte) ? 1 : 0;
  if (byte == '\n' || (byte == '\r' && text_[offset + 1] != '\n'))
    position = {position.line + 1, 1};
}

const std::vector<Position>& SourceFile::milestones() const {
  std::call_once(has_milestones_, [&] {
    Position position{1, 1};
    for (std::size_t at = 0; at <= text_.size(); ++at) {
      if (at % kBytesBetweenMilestones == 0) milestones_.push_back(position);
      advance(position, at);
    }
  });
  return milestones_;
}

Position SourceFile::position(std::size_t offset) const {
  Position position = milestones()[offset / kBytesBetweenMilestones];
  for (std::size_t at = offset - offset % kBytesBetweenMilestones; at < offset; ++at) {
    advance(position, at);
  }
  return position;
}

std::size_t SourceFile::start_of_line(unsigned line) const {
  if (line <= 1) return 0;
  const auto before = std::ranges::lower_bound(milestones(), line, {}, &Position::line) - 1;
  std::size_t at = (before - milestones_.begin()) * kBytesBetweenMilestones;
  for (Position position = *before; position.line < line && at < text_.size();) {
    advance(position, at++);
  }
  return at;
}

std::string_view SourceFile::line(unsigned number, std::size_t longest) const {
  const std::string_view rest = text().substr(start_of_line(number), longest);
  return {rest.begin(), std::ranges::find_if(rest, ends_line)};
}

}  // namespace surefold
