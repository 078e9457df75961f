// A function marked VECTOR_CLONES is also compiled for AVX2, which is used where the host has it.
#pragma once

#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_ADDRESS__)
#define VECTOR_CLONES [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define VECTOR_CLONES
#endif
