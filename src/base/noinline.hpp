#pragma once

/// Keeps a function's large locals out of its caller's frame, so that they do not add to the stack of its other calls.
#if defined(_MSC_VER)
#define CAROM_NOINLINE __declspec(noinline)
#else
#define CAROM_NOINLINE __attribute__((noinline))
#endif

/// Inlines all that a hot function calls. In a large file a compiler runs out of room, and calls even a dot product.
/// It is slow to compile, so builds with assertions go without.
#if defined(__GNUC__) && defined(NDEBUG)
#define CAROM_FLATTEN __attribute__((flatten))
#else
#define CAROM_FLATTEN
#endif
