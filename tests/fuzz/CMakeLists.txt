# Always compiled, so that it keeps up with the readers. scripts/fuzz links and runs it.
add_library(fuzz_readers OBJECT readers.cpp small_dialect.cpp)
target_link_libraries(fuzz_readers PUBLIC surefold_import surefold_code fmt::fmt)
target_include_directories(fuzz_readers PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/verifier)

if(SUREFOLD_FUZZ)
  # Only these sources of the reports, whose library would bring the whole prover.
  set(report baseline.cpp json.cpp junit.cpp markup.cpp sarif.cpp summary.cpp text.cpp)
  list(TRANSFORM report PREPEND ${PROJECT_SOURCE_DIR}/src/report/)
  add_executable(fuzzer ${report})
  target_link_libraries(fuzzer PRIVATE fuzz_readers)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
