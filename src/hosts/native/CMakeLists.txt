surefold_library(surefold_ir)
target_include_directories(surefold_native PUBLIC ${PROJECT_SOURCE_DIR}/src)

# The shipped database, proved and compiled in under each of these dialects.
foreach(dialect core llvm nir spirv)
  surefold_add_pass(surefold_native NAME shipped_${dialect} DIALECT ${dialect})
endforeach()
