#include "driver/mined_programs.hpp"

#include <fmt/core.h>

#include "code/sketch.hpp"
#include "driver/spirv_files.hpp"
#include "ir/reader.hpp"
#include "support/files.hpp"

namespace surefold {

std::string dialect_of_program(const std::string& path, const std::string& fallback) {
  if (path.ends_with(".ll")) return "llvm";
  if (path.ends_with(".spv")) return "spirv";
  if (!path.ends_with(".sir")) {
    throw InputError(fmt::format("`{}` is not a .sir, .ll or .spv file", path),
                     path.ends_with(".bc") ? "turn bitcode into text with llvm-dis" : "");
  }
  const std::string named = ir::named_dialect(*read_source(path));
  return !named.empty() ? named : fallback.empty() ? "core" : fallback;
}

Source read_program(const std::string& path, const RuleSet& rules) {
  if (path.ends_with(".sir")) return read_source(path);
  return std::make_shared<const SourceFile>(path, path.ends_with(".ll")
                                                      ? sketch_llvm(rules, *read_source(path))
                                                      : sketch_spirv(rules, path));
}

}  // namespace surefold
