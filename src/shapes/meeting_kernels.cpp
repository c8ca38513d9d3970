#include "shapes/meeting_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "shapes/meeting_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

#if HWY_HAVE_FLOAT64
#include "shapes/box_search-inl.hpp"
#include "shapes/plain_meeting-inl.hpp"
#include "shapes/round_meeting-inl.hpp"
#endif

namespace carom::HWY_NAMESPACE {

#if HWY_HAVE_FLOAT64
constexpr MeetingKernels kMeetingKernels{meet_plain, meet_facets, meet_boxes, meet_rounds};
#else
constexpr MeetingKernels kMeetingKernels = N_SCALAR::kMeetingKernels;
#endif

}  // namespace carom::HWY_NAMESPACE

#if HWY_ONCE
const carom::MeetingKernels& carom::meeting_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kMeetingKernels); }
#endif
