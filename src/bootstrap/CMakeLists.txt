add_library(surefold_bootstrap STATIC gen_command.cpp pass_options.cpp)
target_link_libraries(surefold_bootstrap PUBLIC surefold_gen surefold_command
                      nlohmann_json::nlohmann_json)

add_executable(surefold-gen main.cpp)
target_link_libraries(surefold-gen PRIVATE surefold_bootstrap)

add_executable(Surefold::gen ALIAS surefold-gen)
add_library(Surefold::runtime ALIAS surefold_runtime)
include(SurefoldAddPass.cmake)

set_target_properties(surefold-gen PROPERTIES EXPORT_NAME gen)
set_target_properties(surefold_runtime PROPERTIES EXPORT_NAME runtime)
install(TARGETS surefold-gen surefold_runtime EXPORT SurefoldTargets)
install(EXPORT SurefoldTargets NAMESPACE Surefold:: DESTINATION lib/cmake/Surefold)
install(FILES SurefoldConfig.cmake SurefoldAddPass.cmake DESTINATION lib/cmake/Surefold)
