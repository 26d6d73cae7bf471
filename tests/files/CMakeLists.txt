surefold_test(surefold_support nlohmann_json::nlohmann_json)
target_compile_definitions(files_test PRIVATE SUREFOLD_PROGRAM="$<TARGET_FILE:surefold>"
                                              SUREFOLD_CXX="${CMAKE_CXX_COMPILER}")
add_dependencies(files_test surefold)
