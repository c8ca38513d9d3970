#include "broadphase/kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "broadphase/kernels.cpp"
#include <hwy/foreach_target.h>

#include "broadphase/binning-inl.hpp"
#include "broadphase/probe-inl.hpp"
#include "broadphase/proxies-inl.hpp"
#include "broadphase/sweep-inl.hpp"

namespace carom::HWY_NAMESPACE {
constexpr BroadKernels kBroadKernels{bin_members, sort_bin, sweep_bin,      probe,        compare_all,
                                     occupy,      screen,   select_members, cast_proxies, cull_proxies};
}

#if HWY_ONCE
const carom::BroadKernels& carom::broad_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kBroadKernels); }
#endif
