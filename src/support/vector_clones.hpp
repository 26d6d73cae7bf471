#pragma once

#if defined(__SANITIZE_THREAD__)
#define SUREFOLD_HAS_TSAN
#elif defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define SUREFOLD_HAS_TSAN
#endif
#endif

// Compiles a function once for each kind of vector instructions, to be picked when the program
// starts; ThreadSanitizer is not yet running at that point. Clang does not emit the constructors
// that such a function itself calls, so it should call none.
#if defined(__x86_64__) && !defined(SUREFOLD_HAS_TSAN) && \
    (!defined(__clang__) || __clang_major__ >= 19)
#define SUREFOLD_VECTOR_CLONES __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define SUREFOLD_VECTOR_CLONES
#endif
