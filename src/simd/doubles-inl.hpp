// Vectors of doubles, which round as Point does. Included once per target, and only by those that have them.
#if defined(CAROM_SIMD_DOUBLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SIMD_DOUBLES_INL
#undef CAROM_SIMD_DOUBLES_INL
#else
#define CAROM_SIMD_DOUBLES_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

using F64Tag = hn::ScalableTag<double>;
using F64 = hn::Vec<F64Tag>;
using M64 = hn::Mask<F64Tag>;
inline constexpr F64Tag f64;

HWY_INLINE F64 doubles(double value) { return hn::Set(f64, value); }

/// Loads kLanes64 floats.
HWY_INLINE F64 load_doubles(const float* from) {
  return hn::PromoteTo(f64, hn::LoadU(hn::Rebind<float, F64Tag>(), from));
}

/// Stores narrow() of each lane.
HWY_INLINE void store_floats(F64 v, float* to) {
  const hn::Rebind<float, F64Tag> floats;
  hn::StoreU(hn::Add(hn::DemoteTo(floats, v), hn::Zero(floats)), floats, to);
}

HWY_INLINE F64 clamp(F64 v, F64 low, F64 high) { return hn::Min(hn::Max(v, low), high); }

/// A Point in each lane.
struct Points {
  // The implicit one would lack the target's attributes, which NEON's vectors need.
  HWY_INLINE Points() {}  // NOLINT(modernize-use-equals-default)
  HWY_INLINE Points(F64 along_x, F64 along_y) : x(along_x), y(along_y) {}

  F64 x, y;
};

HWY_INLINE Points operator+(Points a, Points b) { return {hn::Add(a.x, b.x), hn::Add(a.y, b.y)}; }
HWY_INLINE Points operator-(Points a, Points b) { return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y)}; }
HWY_INLINE Points operator*(Points p, F64 k) { return {hn::Mul(p.x, k), hn::Mul(p.y, k)}; }
HWY_INLINE Points operator/(Points p, F64 k) { return {hn::Div(p.x, k), hn::Div(p.y, k)}; }
HWY_INLINE F64 dot(Points a, Points b) { return hn::Add(hn::Mul(a.x, b.x), hn::Mul(a.y, b.y)); }
HWY_INLINE F64 cross(Points a, Points b) { return hn::Sub(hn::Mul(a.x, b.y), hn::Mul(a.y, b.x)); }
HWY_INLINE Points choose(M64 mask, Points yes, Points no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}
/// As Frame::rotate. `turn` holds the cosine and the sine.
HWY_INLINE Points rotate(Points turn, Points p) {
  return {hn::Sub(hn::Mul(turn.x, p.x), hn::Mul(turn.y, p.y)), hn::Add(hn::Mul(turn.y, p.x), hn::Mul(turn.x, p.y))};
}

/// A Point3 in each lane.
struct Points3 {
  F64 x, y, z;
};

HWY_INLINE Points3 operator+(Points3 a, Points3 b) { return {hn::Add(a.x, b.x), hn::Add(a.y, b.y), hn::Add(a.z, b.z)}; }
HWY_INLINE Points3 operator-(Points3 a, Points3 b) { return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y), hn::Sub(a.z, b.z)}; }
HWY_INLINE Points3 operator*(Points3 p, F64 k) { return {hn::Mul(p.x, k), hn::Mul(p.y, k), hn::Mul(p.z, k)}; }
HWY_INLINE F64 dot(Points3 a, Points3 b) { return hn::Add(dot(Points{a.x, a.y}, Points{b.x, b.y}), hn::Mul(a.z, b.z)); }
HWY_INLINE Points3 cross(Points3 a, Points3 b) {
  return {cross(Points{a.y, a.z}, Points{b.y, b.z}), cross(Points{a.z, a.x}, Points{b.z, b.x}),
          cross(Points{a.x, a.y}, Points{b.x, b.y})};
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
