# Not built by default: it proves a whole table of rules first.
set(SUREFOLD_BENCH_RULES ${PROJECT_SOURCE_DIR}/../shared/corpus/mesa/nir_rules.json
    CACHE FILEPATH "Mesa's rule table, for pass_bench")
add_executable(pass_bench EXCLUDE_FROM_ALL pass_bench.cpp)
target_link_libraries(pass_bench PRIVATE surefold_native surefold_import)
target_compile_options(pass_bench PRIVATE -O2)
if(EXISTS ${SUREFOLD_BENCH_RULES})
  add_library(mesa_tables OBJECT EXCLUDE_FROM_ALL)
  file(CONFIGURE OUTPUT mesa_tables.cpp CONTENT [[
#include "mesa.hpp"
const surefold::runtime::Tables* mesa_tables() { return &mesa::kTables; }
]])
  target_sources(mesa_tables PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/mesa_tables.cpp)
  target_compile_options(mesa_tables PRIVATE -O2)
  surefold_add_pass(mesa_tables NAME mesa RULES ${SUREFOLD_BENCH_RULES}
                    OPTIONS --only nir_opt_algebraic.* --skip-unproved --timeout 1
                            --cache ${CMAKE_CURRENT_BINARY_DIR}/mesa.cache)
  target_link_libraries(pass_bench PRIVATE mesa_tables)
  target_compile_definitions(pass_bench PRIVATE SUREFOLD_HAS_MESA_TABLES)
endif()
