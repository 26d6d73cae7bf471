#include "support/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>

namespace surefold {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestFile = std::size_t{1} << 30;

[[noreturn]] void fail(std::string_view verb, const std::string& path, int error) {
  throw InputError(fmt::format("cannot {} `{}`: {}", verb, path, std::strerror(error)));
}

// Returns 0, or the error number.
int write_in_place(const fs::path& path, std::string_view contents) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return errno;
  const bool written = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size();
  return std::fclose(file) == 0 && written ? 0 : errno;
}

int write_and_rename(const fs::path& path, std::string_view contents) {
  const fs::path draft = fmt::format("{}.{}.tmp", path.string(), getpid());
  int error = write_in_place(draft, contents);
  std::error_code ignored;
  if (const fs::file_status old = fs::status(path, ignored); fs::exists(old)) {
    fs::permissions(draft, old.permissions(), ignored);
  }
  if (error == 0 && std::rename(draft.c_str(), path.c_str()) != 0) error = errno;
  if (error != 0) fs::remove(draft, ignored);
  return error;
}

}  // namespace

std::string read_file(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) fail("read", path, errno);
  std::string contents;
  std::array<char, 1 << 16> block;
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), file.get())) {
    contents.append(block.data(), size);
    if (contents.size() > kLargestFile) fail("read", path, EFBIG);
  }
  if (std::ferror(file.get()) != 0) fail("read", path, errno);
  return contents;
}

Source read_source(const std::string& path) {
  return std::make_shared<const SourceFile>(path, read_file(path));
}

void write_file(const std::string& path, std::string_view contents) {
  // A rename would replace a device or a link, where the user means what stands behind it.
  std::error_code ignored;
  const bool is_device = fs::is_other(fs::status(path, ignored));
  const int error = is_device ? write_in_place(path, contents)
                              : write_and_rename(fs::weakly_canonical(path, ignored), contents);
  if (error != 0) fail("write", path, error);
}

const std::string& shipped_rules_folder() {
  static const std::string folder = [] {
    const fs::path program_folder = fs::read_symlink("/proc/self/exe").parent_path();
    for (const char* relative : {"../share/surefold/rules", "rules", "../rules"}) {
      const fs::path candidate = program_folder / relative;
      if (fs::is_directory(candidate / "ops")) return fs::canonical(candidate).string();
    }
    throw InputError(
        fmt::format("cannot find the shipped rules near `{}`", program_folder.string()));
  }();
  return folder;
}

}  // namespace surefold
