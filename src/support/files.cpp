#include "support/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <random>

namespace surefold {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestFile = std::size_t{256} << 20;

[[noreturn]] void fail(std::string_view verb, const std::string& path, int error) {
  throw InputError(fmt::format("cannot {} `{}`: {}", verb, path, std::strerror(error)));
}

void check_size(std::size_t size, const std::string& name) {
  if (size <= kLargestFile) return;
  throw InputError(
      fmt::format("cannot read `{}`: a file has at most {} MiB", name, kLargestFile >> 20));
}

// Returns 0, or the error number, as do the next two.
int write_and_close(int file, std::string_view contents) {
  int error = 0;
  while (!contents.empty() && error == 0) {
    const ssize_t written = write(file, contents.data(), contents.size());
    if (written >= 0) contents.remove_prefix(written);
    if (written < 0 && errno != EINTR) error = errno;
  }
  return close(file) != 0 && error == 0 ? errno : error;
}

int append_to_stream(const std::string& path, std::string_view contents) {
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  return file < 0 ? errno : write_and_close(file, contents);
}

// `old` is null for a new file.
int write_and_rename(const fs::path& path, const struct stat* old, std::string_view contents) {
  if (old != nullptr && access(path.c_str(), W_OK) != 0) return errno;
  thread_local std::mt19937 random(std::random_device{}());
  const fs::path draft =
      path.parent_path() / fmt::format(".surefold-{}-{:x}.tmp", getpid(), random());
  const int file =
      open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old != nullptr ? 0600 : 0666);
  if (file < 0) return errno;
  if (old != nullptr) {
    // Only root may give a file away, but any member may keep its group.
    [[maybe_unused]] const bool is_kept =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, -1, old->st_gid) == 0;
    fchmod(file, old->st_mode & 07777);
  }
  int error = write_and_close(file, contents);
  if (error == 0 && std::rename(draft.c_str(), path.c_str()) != 0) error = errno;
  if (error != 0) unlink(draft.c_str());
  return error;
}

// Where the links lead, even if no file is there yet. Those under /proc stand for open files.
fs::path behind_links(fs::path path) {
  std::error_code ignored;
  while (fs::is_symlink(path, ignored)) {
    const fs::path folder = fs::canonical(fs::absolute(path).parent_path());
    if (folder.string().starts_with("/proc/")) break;
    path = folder / fs::read_symlink(path);
  }
  return path;
}

}  // namespace

bool has_extension(const std::string& path, const std::string& extension) {
  return strcasecmp(fs::path(path).extension().c_str(), extension.c_str()) == 0;
}

std::string read_stream(std::FILE* stream, const std::string& name) {
  std::string contents;
  if (struct stat status = {}; fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode)) {
    check_size(status.st_size, name);
    contents.reserve(status.st_size);
  }
  std::array<char, 1 << 16> block;
  while (const std::size_t size = std::fread(block.data(), 1, block.size(), stream)) {
    check_size(contents.size() + size, name);
    contents.append(block.data(), size);
  }
  if (std::ferror(stream) != 0) fail("read", name, errno);
  return contents;
}

std::string read_file(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  if (!file) fail("read", path, errno);
  return read_stream(file.get(), path);
}

Source read_source(const std::string& path) {
  Source source = std::make_shared<const SourceFile>(path, read_file(path));
  const std::string_view text = source->text();
  const std::size_t zero = text.find('\0');
  if (zero == std::string_view::npos) return source;
  const bool is_utf16 = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
  Diagnostic error(is_utf16 ? "this file is UTF-16" : "a zero byte: this file is binary, or UTF-16",
                   "Surefold reads text in UTF-8");
  error.path = path;
  error.position = source->position(is_utf16 ? 0 : zero);
  throw InputError({error});
}

void write_file(const std::string& path, std::string_view contents) {
  struct stat old = {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (!exists && errno != ENOENT) fail("write", path, errno);
  // A rename would replace a device, a pipe or `/dev/stdout`, rather than write to it.
  const fs::path target = behind_links(path);
  const bool is_stream = exists && (!S_ISREG(old.st_mode) || fs::is_symlink(target));
  const int error = is_stream ? append_to_stream(path, contents)
                              : write_and_rename(target, exists ? &old : nullptr, contents);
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
