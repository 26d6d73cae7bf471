// The shipped database as a pass over LLVM's IR.
#pragma once

#include <llvm/IR/Dominators.h>

namespace surefold::llvm_host {

// Returns whether it changed anything. A function of one block needs no tree.
bool optimize(llvm::Function& function, const llvm::DominatorTree* tree);

}  // namespace surefold::llvm_host
