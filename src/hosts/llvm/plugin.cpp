// `opt -passes=surefold`, and a peephole pass in the default pipelines for `clang -fpass-plugin`.
#include <llvm/Config/llvm-config.h>
#include <llvm/Passes/PassBuilder.h>

#if __has_include(<llvm/Plugins/PassPlugin.h>)
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

#include "hosts/llvm/llvm_adapter.hpp"

namespace {

struct SurefoldPass : llvm::PassInfoMixin<SurefoldPass> {
  static llvm::StringRef name() { return "SurefoldPass"; }

  static llvm::PreservedAnalyses run(llvm::Function& function,
                                     llvm::FunctionAnalysisManager& analyses) {
    const llvm::DominatorTree* tree =
        &function.front() == &function.back()
            ? nullptr
            : &analyses.getResult<llvm::DominatorTreeAnalysis>(function);
    if (!surefold::llvm_host::optimize(function, tree)) return llvm::PreservedAnalyses::all();
    llvm::PreservedAnalyses preserved;
    preserved.preserveSet<llvm::CFGAnalyses>();
    return preserved;
  }
};

void register_pass(llvm::PassBuilder& builder) {
  builder.registerPipelineParsingCallback([](llvm::StringRef name,
                                             llvm::FunctionPassManager& passes,
                                             llvm::ArrayRef<llvm::PassBuilder::PipelineElement>) {
    if (name == "surefold") passes.addPass(SurefoldPass());
    return name == "surefold";
  });
  builder.registerPeepholeEPCallback(
      [](llvm::FunctionPassManager& passes, llvm::OptimizationLevel) {
        passes.addPass(SurefoldPass());
      });
}

}  // namespace

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Surefold", LLVM_VERSION_STRING, register_pass};
}
