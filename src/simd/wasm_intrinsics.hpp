// Changes what some of WebAssembly's intrinsics mean, before Highway uses them.
#pragma once
#ifdef __wasm_simd128__
#include <wasm_simd128.h>

// These take one instruction where the others take eight. They treat NaN as x86 does.
#define wasm_f32x4_min(a, b) wasm_f32x4_pmin(b, a)
#define wasm_f32x4_max(a, b) wasm_f32x4_pmax(b, a)

#if __clang_major__ < 16
// These compilers may move a load that is splatted past a store to the same place, so the load is hidden from them.
// CaromDefaults.cmake keeps them from making splats of their own.
namespace carom {
template <class T>
T hidden(T value) {
  if (!__builtin_constant_p(value)) __asm__("" : "+r"(value));
  return value;
}
}  // namespace carom
#define wasm_i8x16_splat(x) wasm_i8x16_splat(static_cast<int8_t>(::carom::hidden<int>(x)))
#define wasm_i16x8_splat(x) wasm_i16x8_splat(static_cast<int16_t>(::carom::hidden<int>(x)))
#define wasm_i32x4_splat(x) wasm_i32x4_splat(::carom::hidden(x))
#define wasm_i64x2_splat(x) wasm_i64x2_splat(::carom::hidden(x))
#define wasm_f32x4_splat(x) wasm_f32x4_splat(::carom::hidden(x))
#endif
#endif
