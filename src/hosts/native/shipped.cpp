#include "hosts/native/shipped.hpp"

#include "shipped_core.hpp"
#include "shipped_llvm.hpp"
#include "shipped_nir.hpp"
#include "shipped_spirv.hpp"

namespace surefold {

const runtime::Tables* shipped_tables(std::string_view dialect) {
  for (const runtime::Tables* tables : {&shipped_core::kTables, &shipped_llvm::kTables,
                                        &shipped_nir::kTables, &shipped_spirv::kTables}) {
    if (dialect == tables->dialect) return tables;
  }
  return nullptr;
}

}  // namespace surefold
