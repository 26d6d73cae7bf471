surefold_test(pass_fixture)
target_sources(soundness_test PRIVATE batch.cpp mutants.cpp oracles.cpp random_rules.cpp)
# The oracles try many inputs.
set_source_files_properties(oracles.cpp PROPERTIES COMPILE_OPTIONS -O1)
