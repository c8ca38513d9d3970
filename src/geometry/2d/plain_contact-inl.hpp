// touches() and penetration_of() for plain shapes, step for step, a vector at a time. Included once per target.
#if defined(CAROM_GEOMETRY_2D_PLAIN_CONTACT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_GEOMETRY_2D_PLAIN_CONTACT_INL
#undef CAROM_GEOMETRY_2D_PLAIN_CONTACT_INL
#else
#define CAROM_GEOMETRY_2D_PLAIN_CONTACT_INL
#endif

#include "geometry/2d/columns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// The fields of Plain.
struct PlainColumns {
  HWY_INLINE void fill(const Extent* extents, M32 is_box, std::size_t i) {
    const Fields4 extent = load_fields4(extents + i);
    const auto box = hn::RebindMask(f32, is_box);
    store({extent.first, extent.second}, centres, i);
    store({hn::IfThenElseZero(box, extent.third), hn::IfThenElseZero(box, extent.fourth)}, halves, i);
    hn::Store(hn::IfThenZeroElse(box, extent.third), f32, radii + i);
  }

  Vec2Column centres, halves;
  float radii[kGroupSize];
};

/// Of the stretch that two cores share along one axis.
HWY_INLINE F64 middle_of_overlap(F64 at, F64 half_a, F64 half_b) {
  const F64 low = hn::Neg(half_a);
  return hn::Mul(hn::Add(clamp(hn::Sub(at, half_b), low, half_a), clamp(hn::Add(at, half_b), low, half_a)),
                 doubles(0.5));
}

/// The way from a's core to b's. Without kBoxes every core is a point, which spares half of the work.
template <bool kBoxes>
struct CoreGap {
  HWY_INLINE CoreGap(const PlainColumns& a, const PlainColumns& b, std::size_t i)
      : offset(load_points(b.centres, i) - load_points(a.centres, i)),
        gaps{hn::Abs(offset.x), hn::Abs(offset.y)},
        apart(offset) {
    if constexpr (kBoxes) {
      gaps = gaps - (load_points(a.halves, i) + load_points(b.halves, i));
      apart = {hn::Mul(hn::Max(gaps.x, hn::Zero(f64)), sign_of(offset.x)),
               hn::Mul(hn::Max(gaps.y, hn::Zero(f64)), sign_of(offset.y))};
    }
  }

  static HWY_INLINE F64 sign_of(F64 v) { return hn::IfThenElse(hn::Lt(v, hn::Zero(f64)), doubles(-1), doubles(1)); }

  Points offset, gaps, apart;
};

template <bool kBoxes>
HWY_INLINE std::uint64_t meet_plain_columns(const PlainColumns& a, const PlainColumns& b, std::size_t count,
                                            PenetrationColumns& out) {
  const F64 zero = hn::Zero(f64), one = doubles(1);
  // The roots have a loop of their own, so that the divisions never wait for them.
  HWY_ALIGN double distances[kGroupSize];
  std::uint64_t touching = 0;
  for (std::size_t i = 0; i < count; i += kLanes64) {
    const Points apart = CoreGap<kBoxes>(a, b, i).apart;
    const F64 squared = dot(apart, apart), reach = hn::Add(load_doubles(a.radii + i), load_doubles(b.radii + i));
    hn::Store(hn::Sqrt(squared), f64, distances + i);
    touching |= group_bits(f64, hn::Le(squared, hn::Mul(reach, reach)), i);
  }
  for (std::size_t i = 0; i < count; i += kLanes64) {
    const CoreGap<kBoxes> core(a, b, i);
    const F64 radius_a = load_doubles(a.radii + i), radius_b = load_doubles(b.radii + i);
    const F64 distance = hn::Load(f64, distances + i), reach = hn::Add(radius_a, radius_b);
    const M64 cores_apart = hn::Gt(distance, zero);
    F64 depth = hn::Max(zero, hn::Sub(reach, distance));
    Points on_a{zero, zero}, normal{one, zero};
    if constexpr (kBoxes) {
      const Points half_a = load_points(a.halves, i), half_b = load_points(b.halves, i), gaps = core.gaps;
      const Points sign{core.sign_of(core.offset.x), core.sign_of(core.offset.y)};
      const M64 along_x = hn::Or(hn::Gt(gaps.x, gaps.y), hn::And(hn::Eq(gaps.x, gaps.y), hn::Gt(sign.x, zero)));
      normal = {hn::IfThenElseZero(along_x, sign.x), hn::IfThenZeroElse(along_x, sign.y)};
      depth = hn::IfThenElse(cores_apart, depth, hn::Sub(reach, hn::Max(gaps.x, gaps.y)));
      on_a = {middle_of_overlap(core.offset.x, half_a.x, half_b.x),
              middle_of_overlap(core.offset.y, half_a.y, half_b.y)};
    }
    normal = choose(cores_apart, core.apart / hn::IfThenElse(cores_apart, distance, one), normal);
    // shared_middle(), which is 0 where the cores meet.
    const F64 middle =
        hn::Mul(hn::Add(hn::Max(zero, hn::Sub(distance, radius_b)), hn::Min(distance, radius_a)), doubles(0.5));
    store(normal, out.normals, i);
    store((kBoxes ? on_a + normal * middle : normal * middle) + load_points(a.centres, i), out.points, i);
    store_depths(normal, depth, magnitudes_of(load_points(a.centres, i), load_points(b.centres, i)), out.depths + i);
  }
  return touching;
}

inline void meet_plain(const PlainPairs& pairs, std::size_t count, Penetrations& out) {
  PlainColumns a, b;
  std::uint64_t boxes = 0;
  for (std::size_t i = 0; i < count; i += kLanes) {
    const U32 rounds = hn::Load(u32, pairs.rounds + i);
    const M32 box_a = lacks(rounds, PlainPairs::kRoundA), box_b = lacks(rounds, PlainPairs::kRoundB);
    a.fill(pairs.a, box_a, i), b.fill(pairs.b, box_b, i);
    boxes |= group_bits(u32, hn::Or(box_a, box_b), i);
  }
  const bool has_boxes = (boxes & whole_group(count)) != 0;
  PenetrationColumns found;
  const std::uint64_t touching = has_boxes ? meet_plain_columns<true>(a, b, padded(count), found)
                                           : meet_plain_columns<false>(a, b, padded(count), found);
  found.copy_to(out, count);
  out.touching = touching & whole_group(count);
  out.apart = ~touching & whole_group(count);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
