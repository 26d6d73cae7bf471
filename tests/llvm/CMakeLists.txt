if(NOT TARGET SurefoldLLVM)
  return()
endif()
execute_process(COMMAND ${SUREFOLD_LLVM_CONFIG} --bindir OUTPUT_VARIABLE tools
                OUTPUT_STRIP_TRAILING_WHITESPACE)
surefold_test(surefold_support)
target_compile_definitions(llvm_test PRIVATE SUREFOLD_PROGRAM="$<TARGET_FILE:SurefoldLLVM>"
                           SUREFOLD_LLVM_TOOLS="${tools}")
add_dependencies(llvm_test SurefoldLLVM)
