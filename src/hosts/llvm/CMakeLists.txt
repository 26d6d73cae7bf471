if(NOT SUREFOLD_LLVM)
  return()
endif()

set(names)
foreach(version RANGE 14 30)
  list(PREPEND names llvm-config-${version})
endforeach()
function(has_llvm_headers result program)
  execute_process(COMMAND ${program} --includedir OUTPUT_VARIABLE folder
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(NOT EXISTS "${folder}/llvm/IR/PassManager.h")
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()

# Not cached, so that a newer LLVM is found once it is installed. Set the variable to choose one.
find_program(SUREFOLD_LLVM_CONFIG NAMES ${names} llvm-config VALIDATOR has_llvm_headers NO_CACHE)
if(NOT SUREFOLD_LLVM_CONFIG)
  surefold_lacks(SUREFOLD_LLVM "LLVM")
  return()
endif()
execute_process(COMMAND ${SUREFOLD_LLVM_CONFIG} --includedir OUTPUT_VARIABLE llvm_headers
                OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${SUREFOLD_LLVM_CONFIG} --bindir OUTPUT_VARIABLE llvm_tools
                OUTPUT_STRIP_TRAILING_WHITESPACE)
set(SUREFOLD_LLVM_TOOLS ${llvm_tools} CACHE INTERNAL "The programs that can load the plugin")

# LLVM's own symbols come from the program that loads the plugin.
add_library(SurefoldLLVM MODULE llvm_adapter.cpp plugin.cpp)
set_target_properties(SurefoldLLVM PROPERTIES CXX_STANDARD 17 VISIBILITY_INLINES_HIDDEN ON
                      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(SurefoldLLVM PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(SurefoldLLVM SYSTEM PRIVATE ${llvm_headers})
target_compile_options(SurefoldLLVM PRIVATE -fno-rtti -fno-exceptions)

# The operations are those of the table in llvm_operations.hpp.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS llvm_operations.hpp)
file(READ llvm_operations.hpp table)
string(REGEX MATCHALL "{\"[a-z0-9_]+\"" ops "${table}")
list(TRANSFORM ops REPLACE "[{\"]" "")
surefold_add_pass(SurefoldLLVM NAME llvm_pass DIALECT llvm OPS ${ops})
