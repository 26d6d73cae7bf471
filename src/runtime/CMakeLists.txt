# A parent project sees this folder alone, so that no other header here hides one of its own.
set(headers ${PROJECT_SOURCE_DIR}/src)
if(NOT PROJECT_IS_TOP_LEVEL)
  set(headers ${PROJECT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${headers})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${headers}/runtime SYMBOLIC)
endif()

add_library(surefold_runtime INTERFACE)
add_library(surefold::runtime ALIAS surefold_runtime)
target_include_directories(surefold_runtime INTERFACE $<BUILD_INTERFACE:${headers}>)
target_compile_features(surefold_runtime INTERFACE cxx_std_17)
