surefold_library(surefold_support)
set_source_files_properties(batch.cpp PROPERTIES COMPILE_OPTIONS -fopenmp-simd)
