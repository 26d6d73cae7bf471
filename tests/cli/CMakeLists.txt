surefold_test(surefold_import nlohmann_json::nlohmann_json)
target_compile_definitions(cli_test PRIVATE SUREFOLD_PROGRAM="$<TARGET_FILE:surefold>")
add_dependencies(cli_test surefold)
