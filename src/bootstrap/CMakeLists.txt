add_library(surefold_bootstrap STATIC gen_command.cpp pass_options.cpp)
target_link_libraries(surefold_bootstrap PUBLIC surefold_gen surefold_command
                      nlohmann_json::nlohmann_json)

add_executable(surefold-gen main.cpp)
target_link_libraries(surefold-gen PRIVATE surefold_bootstrap)
add_executable(surefold::gen ALIAS surefold-gen)
