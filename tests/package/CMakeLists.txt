surefold_test(surefold_support nlohmann_json::nlohmann_json)
target_compile_definitions(package_test PRIVATE SUREFOLD_PROGRAM="$<TARGET_FILE:surefold>"
                           SUREFOLD_BUILD_DIR="${PROJECT_BINARY_DIR}" SUREFOLD_CMAKE="${CMAKE_COMMAND}")
add_dependencies(package_test installable)
