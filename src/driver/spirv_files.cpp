#include "driver/spirv_files.hpp"

#include "driver/optimizer.hpp"
#include "hosts/native/shipped.hpp"
#include "hosts/spirv/spirv_pass.hpp"
#include "support/files.hpp"

namespace surefold {

#ifdef SUREFOLD_HAS_SPIRV

OptimizedSpirv optimize_spirv(const std::string& path, const PassOptions& options) {
  spirv::Module module(path, read_file(path));
  PassOptions pass = options;
  if (pass.target.empty()) pass.target = module.is_shader() ? "spirv-shader" : "spirv-opencl";
  if (module.has_bit_instructions()) {
    pass.feature_changes.insert(0, pass.feature_changes.empty() ? "+SPV_KHR_bit_instructions"
                                                                : "+SPV_KHR_bit_instructions,");
  }
  Optimizer optimizer(pass, "spirv");
  OptimizedSpirv result{optimizer.prepare()};
  if (result.status != kAllWell) return result;
  const std::vector<std::string> looping =
      spirv::optimize(module, optimizer.input().rules(), optimizer.tables(),
                      optimizer.input().settings(), result.statistics);
  if (!looping.empty()) fail_on_loop({}, looping);
  result.bytes = module.bytes();
  return result;
}

std::string sketch_spirv(const RuleSet& rules, const std::string& path) {
  spirv::Module module(path, read_file(path));
  return spirv::as_sir(module, rules, *shipped_tables("spirv"));
}

#else

namespace {

[[noreturn]] void refuse() {
  throw InputError("this build has no SPIR-V support", "install SPIRV-Tools and build again");
}

}  // namespace

OptimizedSpirv optimize_spirv(const std::string&, const PassOptions&) { refuse(); }
std::string sketch_spirv(const RuleSet&, const std::string&) { refuse(); }

#endif

}  // namespace surefold
