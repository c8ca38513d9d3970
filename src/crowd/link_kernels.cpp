#include "crowd/link_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/link_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

#if HWY_HAVE_FLOAT64
HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

template <int N>
float measure_links(LinkBlock<N>& block, const Nudge* nudges) {
  const F32 zero = hn::Zero(f32);
  F32 most = zero;
  for (std::size_t k = 0; k < block.kLinks; k += kLanes) {
    const Fields4 a = gather_fields4([&](std::size_t lane) { return nudges[block.a[k + lane]].shift; });
    const Fields4 b = gather_fields4([&](std::size_t lane) { return nudges[block.b[k + lane]].shift; });
    F32 between[] = {hn::Sub(b.first, a.first), hn::Sub(b.second, a.second), hn::Sub(b.third, a.third)};
    F32 gaps[] = {zero, zero, zero}, widest = zero, square = hn::Set(f32, kLinkGrain * kLinkGrain * kLinkGrain);
    for (int axis = 0; axis < N; ++axis) {
      between[axis] = hn::Add(between[axis], hn::LoadU(f32, block.offset[axis] + k));
      gaps[axis] = hn::Sub(hn::Abs(between[axis]), hn::LoadU(f32, block.half[axis] + k));
      widest = axis == 0 ? gaps[0] : hn::Max(widest, gaps[axis]);
      square = hn::Add(square, hn::Mul(hn::ZeroIfNegative(gaps[axis]), hn::ZeroIfNegative(gaps[axis])));
    }
    // Cores that are apart go straight away from each other. Others go along the first axis with the widest gap.
    const auto are_apart = hn::Gt(widest, hn::Set(f32, kLinkGrain));
    const F32 radius = hn::LoadU(f32, block.radius + k);
    const F32 stretch = hn::ZeroIfNegative(hn::Sub(hn::Div(radius, hn::Sqrt(square)), hn::Set(f32, 1)));
    F32 depth = hn::ZeroIfNegative(hn::Sub(radius, widest)), whole = zero;
    for (int axis = 0; axis < N; ++axis) {
      const F32 along = hn::IfThenElseZero(hn::Eq(gaps[axis], widest), depth);
      const F32 push = hn::IfThenElse(are_apart, hn::Mul(hn::ZeroIfNegative(gaps[axis]), stretch), along);
      hn::StoreU(hn::CopySign(push, hn::Add(between[axis], zero)), f32, block.push[axis] + k);
      depth = hn::Sub(depth, along), whole = hn::Add(whole, hn::Mul(push, push));
    }
    most = hn::Max(most, whole);
  }
  return hn::GetLane(hn::MaxOfLanes(f32, most));
}

HWY_INLINE U32 coarse(F32 value, float most) {
  const F32 bias = hn::Set(f32, 3 * most);
  return hn::BitCast(u32, hn::Sub(hn::Add(value, bias), bias));
}

template <int N>
void deliver_pushes(const LinkBlock<N>& block, float most, Nudge* nudges) {
  const F32 zero = hn::Zero(f32);
  float terms[2][LinkBlock<N>::kLinks][4];
  for (std::size_t k = 0; k < block.kLinks; k += kLanes) {
    const F32 x = hn::LoadU(f32, block.push[0] + k), y = hn::LoadU(f32, block.push[1] + k);
    const F32 z = N == 3 ? hn::LoadU(f32, block.push[N - 1] + k) : zero;
    const auto is_idle = hn::Eq(hn::Add(hn::Add(hn::Abs(x), hn::Abs(y)), hn::Abs(z)), zero);
    const F32 of_a = hn::LoadU(f32, block.share + k);
    for (std::size_t side = 0; side < 2; ++side) {
      const F32 share = side == 0 ? hn::Neg(of_a) : hn::Sub(hn::Set(f32, 1), of_a);
      store_fields4(coarse(hn::Mul(x, share), most), coarse(hn::Mul(y, share), most), coarse(hn::Mul(z, share), most),
                    coarse(hn::IfThenZeroElse(is_idle, hn::Abs(share)), 1), terms[side][k]);
    }
  }
  const hn::CappedTag<double, 4> wide;
  const hn::Rebind<float, decltype(wide)> thin;
  for (std::size_t k = 0; k < block.kLinks; ++k) {
    for (std::size_t side = 0; side < 2; ++side) {
      double* sums = nudges[(side == 0 ? block.a : block.b)[k]].sums;
      for (std::size_t i = 0; i < 4; i += hn::MaxLanes(wide)) {
        const auto term = hn::PromoteTo(wide, hn::LoadU(thin, terms[side][k] + i));
        hn::StoreU(hn::Add(hn::LoadU(wide, sums + i), term), wide, sums + i);
      }
    }
  }
}

}  // namespace

constexpr LinkKernels<2> kLinkKernels2{measure_links<2>, deliver_pushes<2>};
constexpr LinkKernels<3> kLinkKernels3{measure_links<3>, deliver_pushes<3>};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#else
namespace carom::HWY_NAMESPACE {
constexpr LinkKernels<2> kLinkKernels2 = N_SCALAR::kLinkKernels2;
constexpr LinkKernels<3> kLinkKernels3 = N_SCALAR::kLinkKernels3;
}  // namespace carom::HWY_NAMESPACE
#endif

#if HWY_ONCE
template <>
const carom::LinkKernels<2>& carom::link_kernels<2>(Isa isa) {
  return CAROM_KERNELS_FOR(isa, kLinkKernels2);
}
template <>
const carom::LinkKernels<3>& carom::link_kernels<3>(Isa isa) {
  return CAROM_KERNELS_FOR(isa, kLinkKernels3);
}
#endif
