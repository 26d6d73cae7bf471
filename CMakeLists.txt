cmake_minimum_required(VERSION 3.25)
project(surefold VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Proves, compiles and applies compiler rewrite rules")

include(CMakeDependentOption)

# Inside another project, only what surefold_add_pass needs is built unless it asks for more.
option(SUREFOLD_CLI "Build `surefold` itself, and not only `surefold-gen`" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(SUREFOLD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} SUREFOLD_CLI OFF)
set(SUREFOLD_LLVM AUTO CACHE STRING "Build the LLVM plugin: ON, OFF, or AUTO if LLVM is found")
set(SUREFOLD_SPIRV AUTO CACHE STRING "Read SPIR-V: ON, OFF, or AUTO if SPIRV-Tools is found")
option(SUREFOLD_FUZZ "Build the fuzzers of the readers, as scripts/fuzz does" OFF)
option(SUREFOLD_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                      $<$<BOOL:${SUREFOLD_WERROR}>:-Werror>)
  # Clang warns of what GCC 12's own std::stable_sort calls.
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
else()
  # Here the prover is a build tool, which must be quick and right whatever the parent's flags are.
  add_compile_options(-O2 -fexceptions -frtti -fno-fast-math -w)
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

# Makes the calling folder's sources the library surefold_<folder>, over the given libraries.
function(surefold_library)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(surefold_${folder} STATIC ${sources})
  target_include_directories(surefold_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
  target_link_libraries(surefold_${folder} PUBLIC ${ARGN})
endfunction()

# For an option that is ON, OFF or AUTO, when what it needs is not found.
function(surefold_lacks option what)
  if(NOT ${option} STREQUAL "AUTO")
    message(FATAL_ERROR "${option} is on, but there is no ${what}")
  endif()
  message(STATUS "Building without ${what}")
endfunction()

include(cmake/surefold-add-pass.cmake)

# The programs look for the shipped rules beside themselves.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/rules ${PROJECT_BINARY_DIR}/rules SYMBOLIC)

# A folder depends only on those above it.
add_subdirectory(src/runtime)
add_subdirectory(src/support)
add_subdirectory(src/term)
add_subdirectory(src/ruleset)
add_subdirectory(src/lang)
add_subdirectory(src/import)
add_subdirectory(src/ir)
add_subdirectory(src/code)
add_subdirectory(verifier/prove)
add_subdirectory(src/gen)
add_subdirectory(verifier/explain)
add_subdirectory(src/report)
add_subdirectory(src/command)
add_subdirectory(src/bootstrap)
if(NOT SUREFOLD_CLI)
  return()
endif()
add_subdirectory(src/emit)
add_subdirectory(verifier/validate)
add_subdirectory(verifier/synth)
add_subdirectory(src/hosts)
add_subdirectory(verifier/lint)
add_subdirectory(src/driver)
add_subdirectory(src/repl)
add_subdirectory(src/cli)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/install.cmake)
  include(cmake/deb.cmake)
endif()

if(SUREFOLD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
