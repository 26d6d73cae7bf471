if(NOT TARGET SurefoldLLVM)
  return()
endif()
surefold_test(surefold_support)
target_compile_definitions(llvm_test PRIVATE SUREFOLD_PROGRAM="$<TARGET_FILE:SurefoldLLVM>"
                           SUREFOLD_LLVM_TOOLS="${SUREFOLD_LLVM_TOOLS}")
add_dependencies(llvm_test SurefoldLLVM)
