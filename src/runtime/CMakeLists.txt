add_library(surefold_runtime INTERFACE)
target_include_directories(surefold_runtime INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/..)
