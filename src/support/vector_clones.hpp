#pragma once

// Compiles a function once for each kind of vector instructions, to be picked when the program
// starts. ThreadSanitizer is not yet running at that point, and Clang fails to link the clones of
// a function that is local to its file.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define SUREFOLD_VECTOR_CLONES __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define SUREFOLD_VECTOR_CLONES
#endif
