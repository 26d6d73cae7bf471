include(${CMAKE_CURRENT_LIST_DIR}/surefold-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/surefold-add-pass.cmake)
