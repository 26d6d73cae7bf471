find_library(EDIT_LIBRARY edit REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(surefold ${sources})
target_link_libraries(surefold PRIVATE surefold_bootstrap surefold_synth surefold_emit surefold_native surefold_lint surefold_spirv surefold_validate)
target_link_libraries(surefold PRIVATE ${EDIT_LIBRARY})
install(TARGETS surefold)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/rules DESTINATION share/surefold)
