surefold_test(surefold_prove surefold_ir surefold_import surefold_report)
target_sources(soundness_test PRIVATE mutants.cpp oracles.cpp random_rules.cpp)
# The oracles try many inputs.
set_source_files_properties(oracles.cpp PROPERTIES COMPILE_OPTIONS -O1)
