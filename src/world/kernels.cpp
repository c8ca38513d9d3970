#include "world/kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/kernels.cpp"
#include <hwy/foreach_target.h>

#include "world/near_bits-inl.hpp"
#include "world/sift-inl.hpp"

namespace carom::HWY_NAMESPACE {
constexpr WorldKernels kWorldKernels{sift, near_bits};
}

#if HWY_ONCE
const carom::WorldKernels& carom::world_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kWorldKernels); }
#endif
