add_library(pass_fixture STATIC pass_fixture.cpp program_writer.cpp)
target_include_directories(pass_fixture PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(pass_fixture PUBLIC surefold_lint surefold_gen surefold_validate GTest::gtest)

surefold_test(pass_fixture)
