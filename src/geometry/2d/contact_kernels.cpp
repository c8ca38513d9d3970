#include "geometry/2d/contact_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/2d/contact_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

#if HWY_HAVE_FLOAT64
#include "geometry/2d/box_search-inl.hpp"
#include "geometry/2d/plain_contact-inl.hpp"
#include "geometry/2d/round_contact-inl.hpp"
#endif

namespace carom::HWY_NAMESPACE {

#if HWY_HAVE_FLOAT64
constexpr ContactKernels kContactKernels{meet_plain, meet_facets, meet_boxes, meet_rounds};
#else
constexpr ContactKernels kContactKernels = N_SCALAR::kContactKernels;
#endif

}  // namespace carom::HWY_NAMESPACE

#if HWY_ONCE
const carom::ContactKernels& carom::contact_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kContactKernels); }
#endif
