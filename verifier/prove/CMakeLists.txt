find_path(Z3_INCLUDE_DIR z3.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY cadical REQUIRED)

surefold_library(surefold_ruleset)
target_include_directories(surefold_prove SYSTEM PRIVATE ${Z3_INCLUDE_DIR} ${CADICAL_INCLUDE_DIR})
target_link_libraries(surefold_prove PRIVATE ${Z3_LIBRARY} ${CADICAL_LIBRARY})

file(GLOB_RECURSE deciding_sources CONFIGURE_DEPENDS *pp ../explain/*pp ../synth/*pp
     ${PROJECT_SOURCE_DIR}/src/term/*pp ${PROJECT_SOURCE_DIR}/src/runtime/float*.hpp
     ${PROJECT_SOURCE_DIR}/src/runtime/primitive*.hpp ${PROJECT_SOURCE_DIR}/src/runtime/word.hpp)
set(version_header ${PROJECT_BINARY_DIR}/generated/prove/prover_version.hpp)
add_custom_command(
  OUTPUT ${version_header}
  COMMAND ${CMAKE_COMMAND} "-DSOURCES=${deciding_sources}" -DOUTPUT=${version_header}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/write_version.cmake
  DEPENDS ${deciding_sources} write_version.cmake
  VERBATIM)
target_sources(surefold_prove PRIVATE ${version_header})
target_include_directories(surefold_prove PRIVATE ${PROJECT_BINARY_DIR}/generated)
