find_path(Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

surefold_library(surefold_ruleset)
target_include_directories(surefold_prove SYSTEM PRIVATE ${Z3_INCLUDE_DIR} ${CADICAL_INCLUDE_DIR})
target_link_libraries(surefold_prove PRIVATE ${Z3_LIBRARY} ${CADICAL_LIBRARY})
