set(names)
foreach(version RANGE 14 30)
  list(PREPEND names llvm-config-${version})
endforeach()
find_program(SUREFOLD_LLVM_CONFIG NAMES ${names} llvm-config DOC "The LLVM to build the plugin for")
if(SUREFOLD_LLVM_CONFIG)
  execute_process(COMMAND ${SUREFOLD_LLVM_CONFIG} --includedir OUTPUT_VARIABLE llvm_headers
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()
if(NOT EXISTS "${llvm_headers}/llvm/IR/PassManager.h")
  message(STATUS "No LLVM headers: the plugin is not built")
  return()
endif()

# LLVM's own symbols come from the program that loads the plugin.
add_library(SurefoldLLVM MODULE llvm_adapter.cpp plugin.cpp)
set_target_properties(SurefoldLLVM PROPERTIES CXX_STANDARD 17 VISIBILITY_INLINES_HIDDEN ON
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(SurefoldLLVM SYSTEM PRIVATE ${llvm_headers})
target_compile_options(SurefoldLLVM PRIVATE -fno-rtti -fno-exceptions)

# The operations are those of the table in llvm_operations.hpp.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS llvm_operations.hpp)
file(READ llvm_operations.hpp table)
string(REGEX MATCHALL "{\"[a-z0-9_]+\"" ops "${table}")
list(TRANSFORM ops REPLACE "[{\"]" "")
surefold_add_pass(SurefoldLLVM NAME llvm_pass DIALECT llvm OPS ${ops})
install(TARGETS SurefoldLLVM DESTINATION lib)
