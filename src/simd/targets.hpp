// Chooses the instruction sets that kernels are compiled for. It must come before any Highway header.
//
// A kernel file defines HWY_TARGET_INCLUDE as its own path, includes this, <hwy/foreach_target.h> and
// "simd/lanes-inl.hpp", and defines a table of functions in carom::HWY_NAMESPACE. Under HWY_ONCE it offers the
// tables through CAROM_KERNELS_FOR. Highway's own dispatch is not used, because its choice is global.
#pragma once
#include <hwy/detect_compiler_arch.h>

#include <type_traits>

#include "simd/dispatch.hpp"
#include "simd/wasm_intrinsics.hpp"

#define HWY_COMPILE_ALL_ATTAINABLE
// Makes the fallback the one-lane target with every compiler.
#define HWY_BROKEN_EMU128 1
#if HWY_ARCH_X86
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_SCALAR))
#else
// Kernels assume that the lane count is a constant.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

#define CAROM_KERNELS_FOR(isa, table)                                                                 \
  ::carom::choose_kernels(isa, &N_SCALAR::table, &HWY_STATIC_DISPATCH(table), HWY_CHOOSE_SSE4(table), \
                          HWY_CHOOSE_AVX2(table), HWY_CHOOSE_AVX3(table))

namespace carom {

/// `isa` must be supported, or Isa::best.
template <class Table>
const Table& choose_kernels(Isa isa, const Table* scalar, const Table* baseline,
                            std::type_identity_t<const Table*> sse4, std::type_identity_t<const Table*> avx2,
                            std::type_identity_t<const Table*> avx512) {
  switch (isa == Isa::best ? supported_isas().front() : isa) {
    case Isa::avx512:
      return *avx512;
    case Isa::avx2:
      return *avx2;
    case Isa::sse4:
      return *sse4;
    case Isa::scalar:
      return *scalar;
    default:
      return *baseline;
  }
}

}  // namespace carom
