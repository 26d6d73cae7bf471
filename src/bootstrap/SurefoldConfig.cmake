include(${CMAKE_CURRENT_LIST_DIR}/SurefoldTargets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/SurefoldAddPass.cmake)
