find_package(CLI11 REQUIRED)

surefold_library(surefold_import surefold_report)
target_link_libraries(surefold_command PRIVATE CLI11::CLI11)
target_compile_definitions(surefold_command PRIVATE SUREFOLD_VERSION="${PROJECT_VERSION}")
