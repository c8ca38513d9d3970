// The vector filter for plain shapes. Included once per target.
#if defined(CAROM_GEOMETRY_2D_PLAIN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_GEOMETRY_2D_PLAIN_INL
#undef CAROM_GEOMETRY_2D_PLAIN_INL
#else
#define CAROM_GEOMETRY_2D_PLAIN_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// Lanes in neither mask are too close to call in floats, and go to touches(Plain, Plain).
struct Verdict {
  M32 touching, apart;
};

/// `dx` and `dy` run between the centres, `reach_x` and `reach_y` are the sums of the half sizes, and `radius` is
/// the sum of the radii. In scalar terms:
///   gap = max(|d| - reach + radius, 0) on each axis;  touching = gap_x^2 + gap_y^2 <= radius^2
HWY_INLINE Verdict classify_plain(F32 dx, F32 dy, F32 reach_x, F32 reach_y, F32 radius) {
  // Several times any rounding here. The floor keeps squares above the denormals, which ARMv7 flushes.
  const F32 error_bound = hn::MulAdd(hn::Add(reach_x, reach_y), hn::Set(f32, 0x1p-20f), hn::Set(f32, 1e-15f));
  const F32 gap_x = hn::Add(hn::Sub(hn::Abs(dx), reach_x), radius);
  const F32 gap_y = hn::Add(hn::Sub(hn::Abs(dy), reach_y), radius);
  const auto squared_distance = [](F32 x, F32 y) HWY_ATTR {
    const F32 apart_x = hn::Max(x, hn::Zero(f32)), apart_y = hn::Max(y, hn::Zero(f32));
    return hn::MulAdd(apart_x, apart_x, hn::Mul(apart_y, apart_y));
  };
  const F32 limit = hn::Mul(radius, radius);
  return {m32(hn::Le(squared_distance(hn::Add(gap_x, error_bound), hn::Add(gap_y, error_bound)), limit)),
          m32(hn::Gt(squared_distance(hn::Sub(gap_x, error_bound), hn::Sub(gap_y, error_bound)), limit))};
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
