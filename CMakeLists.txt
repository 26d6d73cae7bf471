cmake_minimum_required(VERSION 3.25)
project(surefold VERSION 0.1.0 LANGUAGES CXX)

option(SUREFOLD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOLD_WERROR "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${SUREFOLD_WERROR}>:-Werror>)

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
add_subdirectory(src/emit)
add_subdirectory(src/code)
add_subdirectory(verifier/prove)
add_subdirectory(verifier/validate)
add_subdirectory(src/gen)
add_subdirectory(verifier/explain)
add_subdirectory(verifier/synth)
add_subdirectory(src/report)
add_subdirectory(src/command)
add_subdirectory(src/bootstrap)
add_subdirectory(src/hosts)
add_subdirectory(src/cli)

if(SUREFOLD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
