file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(surefold ${sources})
target_link_libraries(surefold PRIVATE surefold_bootstrap surefold_emit surefold_native surefold_spirv surefold_validate)
