#include "world/2d/kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "world/2d/kernels.cpp"
#include <hwy/foreach_target.h>

#include "world/2d/cull-inl.hpp"
#include "world/2d/near_bits-inl.hpp"

namespace carom::HWY_NAMESPACE {
constexpr WorldKernels kWorldKernels{cull, near_bits};
}

#if HWY_ONCE
const carom::WorldKernels& carom::world_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kWorldKernels); }
#endif
