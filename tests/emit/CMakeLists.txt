surefold_test(pass_fixture surefold_emit)
find_program(SUREFOLD_NVCC nvcc PATHS /usr/local/cuda/bin)
target_compile_definitions(emit_test PRIVATE SUREFOLD_PROGRAM="$<TARGET_FILE:surefold>"
                           SUREFOLD_NVCC="$<$<BOOL:${SUREFOLD_NVCC}>:${SUREFOLD_NVCC}>")
add_dependencies(emit_test surefold)
