file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(surefold ${sources})
target_link_libraries(surefold PRIVATE surefold_driver surefold_repl surefold_emit surefold_lint)
