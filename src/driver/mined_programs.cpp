#include "driver/mined_programs.hpp"

#include <fmt/core.h>

#include "code/sketch.hpp"
#include "driver/spirv_files.hpp"
#include "ir/reader.hpp"
#include "support/files.hpp"

namespace surefold {

std::string dialect_of_program(const std::string& path, const std::string& fallback) {
  if (has_extension(path, ".ll")) return "llvm";
  if (has_extension(path, ".spv")) return "spirv";
  if (!has_extension(path, ".sir")) {
    throw InputError(fmt::format("`{}` is not a .sir, .ll or .spv file", path),
                     has_extension(path, ".bc") ? "turn bitcode into text with llvm-dis" : "");
  }
  const std::string named = ir::named_dialect(*read_source(path));
  return !named.empty() ? named : fallback.empty() ? "core" : fallback;
}

Source read_program(const std::string& path, const RuleSet& rules) {
  if (has_extension(path, ".sir")) return read_source(path);
  return std::make_shared<const SourceFile>(path, has_extension(path, ".ll")
                                                      ? sketch_llvm(rules, *read_source(path))
                                                      : sketch_spirv(rules, path));
}

}  // namespace surefold
