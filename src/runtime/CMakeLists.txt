add_library(surefold_runtime INTERFACE)
target_include_directories(surefold_runtime INTERFACE
                           $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                           $<INSTALL_INTERFACE:include/surefold>)
target_compile_features(surefold_runtime INTERFACE cxx_std_17)
install(DIRECTORY ./ DESTINATION include/surefold/runtime FILES_MATCHING PATTERN *.hpp)
