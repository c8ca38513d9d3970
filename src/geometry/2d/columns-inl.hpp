// Moves values between vectors and the columns of a group of pairs. Included once per target.
#if defined(CAROM_GEOMETRY_2D_COLUMNS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_GEOMETRY_2D_COLUMNS_INL
#undef CAROM_GEOMETRY_2D_COLUMNS_INL
#else
#define CAROM_GEOMETRY_2D_COLUMNS_INL
#endif

#include "geometry/2d/contact_kernels.hpp"
#include "geometry/2d/manifold.hpp"
#include "simd/doubles-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// A Vec2 in each lane.
struct Vec2s {
  F32 x, y;
};

HWY_INLINE Vec2s choose(hn::Mask<F32Tag> mask, Vec2s yes, Vec2s no) {
  return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}

HWY_INLINE Vec2s load_vec2s(const Vec2Column& column, std::size_t i) {
  return {hn::Load(f32, column.x + i), hn::Load(f32, column.y + i)};
}
HWY_INLINE void store(Vec2s v, Vec2Column& column, std::size_t i) {
  hn::Store(v.x, f32, column.x + i), hn::Store(v.y, f32, column.y + i);
}

HWY_INLINE Points load_points(const Vec2Column& column, std::size_t i) {
  return {load_doubles(column.x + i), load_doubles(column.y + i)};
}
HWY_INLINE void store(Points p, Vec2Column& column, std::size_t i) {
  store_floats(p.x, column.x + i), store_floats(p.y, column.y + i);
}

HWY_INLINE Points magnitudes_of(Points a, Points b) {
  return {hn::Max(hn::Abs(a.x), hn::Abs(b.x)), hn::Max(hn::Abs(a.y), hn::Abs(b.y))};
}

/// Stores float_depth() of each lane.
HWY_INLINE void store_depths(Points normal, F64 depth, Points magnitudes, float* to) {
  const Points across{hn::Abs(normal.x), hn::Abs(normal.y)};
  const F64 one = doubles(1), as_float = hn::PromoteTo(f64, hn::DemoteTo(hn::Rebind<float, F64Tag>(), depth));
  const M64 is_exact = hn::And(hn::Eq(hn::Add(across.x, across.y), one), hn::Eq(as_float, depth));
  const F64 grown = hn::Mul(depth, hn::Add(doubles(1 + kMoveRounding), hn::Abs(hn::Sub(one, dot(normal, normal)))));
  const M64 is_rounding = hn::Le(depth, hn::Mul(dot(across, magnitudes), doubles(kPositionRounding)));
  store_floats(hn::IfThenZeroElse(is_rounding, hn::IfThenElse(is_exact, depth, grown)), to);
}

struct PenetrationColumns {
  HWY_INLINE void copy_to(Penetrations& out, std::size_t count) const {
    for (std::size_t i = 0; i < count; i += kLanes) {
      store_fields4(load_bytes(normals.x + i), load_bytes(normals.y + i), load_bytes(depths + i),
                    load_bytes(points.x + i), out.heads + i);
      store_bytes(load_bytes(points.y + i), out.point_y + i);
    }
  }

  Vec2Column normals, points;
  float depths[kGroupSize];
};

/// `count`, rounded up to whole vectors of floats.
HWY_INLINE std::size_t padded(std::size_t count) { return (count + kLanes - 1) / kLanes * kLanes; }

/// The lanes of the vector at place `i`, as bits of the group's word.
template <class Tag>
HWY_INLINE std::uint64_t group_bits(Tag tag, hn::Mask<Tag> mask, std::size_t i) {
  return std::uint64_t{mask_bits(tag, mask)} << i;
}

/// The bits of a group of `count` pairs, which is at least 1.
HWY_INLINE std::uint64_t whole_group(std::size_t count) { return (std::uint64_t{1} << count) - 1; }

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
