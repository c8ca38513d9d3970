// The search of facet_search-inl.hpp for two boxes, whose symmetry lets each lane take a whole pair. Included once per
// target.
#if defined(CAROM_GEOMETRY_2D_BOX_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_GEOMETRY_2D_BOX_SEARCH_INL
#undef CAROM_GEOMETRY_2D_BOX_SEARCH_INL
#else
#define CAROM_GEOMETRY_2D_BOX_SEARCH_INL
#endif

#include "geometry/2d/facet_search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

HWY_INLINE F32 error_bound_of(const Shapes& a, const Shapes& b) {
  return error_bound_of(hn::Add(hn::Add(a.scale.x, a.scale.y), hn::Add(b.scale.x, b.scale.y)),
                        minus(b.position, a.position));
}

/// How far `target`, in the box's own frame, lies within the nearer face along each axis.
HWY_INLINE Vec2s clearances(const Shapes& box, Vec2s target) {
  return minus(box.stretched(), {hn::Abs(target.x), hn::Abs(target.y)});
}

/// The other box, from one box's frame.
struct BoxView {
  HWY_INLINE BoxView(const Shapes& own, const Shapes& other)
      : target(unturned(own.turn, minus(other.position, own.position))), turn(unturned(own.turn, other.turn)) {
    const F32 cos = hn::Abs(turn.x), sin = hn::Abs(turn.y);
    const Vec2s room = clearances(own, target), half = other.scale;
    depths = {hn::MulAdd(half.x, cos, hn::MulAdd(half.y, sin, room.x)),
              hn::MulAdd(half.x, sin, hn::MulAdd(half.y, cos, room.y))};
  }

  Vec2s target, turn, depths{};
};

/// `normal` is one of the axes of the box that has the face, and `turn` is the other box's in that frame.
HWY_INLINE void list_box_features(Vec2s normal, Vec2s turn, Vec2s face_half, Vec2s half, std::size_t i,
                                  Features& features) {
  const F32 one = hn::Set(f32, 1);
  store(scaled({hn::Add(normal.x, normal.y), hn::Sub(normal.y, normal.x)}, face_half), features.from, i);
  store(scaled({hn::Sub(normal.x, normal.y), hn::Add(normal.y, normal.x)}, face_half), features.to, i);
  hn::Store(hn::Max(hn::Neg(normal.x), hn::Zero(f32)), f32, features.wraps + i);
  const Vec2s up = unturned(turn, normal);
  const Vec2s tip{hn::CopySign(one, hn::Neg(up.x)), hn::CopySign(one, hn::Neg(up.y))};
  store(scaled({tip.y, hn::Neg(tip.x)}, half), features.before, i);
  store(scaled(tip, half), features.tip, i);
  store(scaled({hn::Neg(tip.y), tip.x}, half), features.after, i);
}

inline void meet_boxes(const FacetPairs& pairs, std::size_t count, Penetrations& out) {
  if (count == 0) return;
  Features features;
  Vec2Column axes;
  std::uint64_t clear = 0, apart = 0;
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Shapes a(pairs.a, i), b(pairs.b, i);
    const BoxView from_a(a, b), from_b(b, a);
    const F32 error_bound = error_bound_of(a, b), least_a = hn::Min(from_a.depths.x, from_a.depths.y);
    const F32 least_b = hn::Min(from_b.depths.x, from_b.depths.y), least = hn::Min(least_a, least_b);
    const MF32 a_has_face = hn::Le(least_a, least_b);
    const Vec2s depths = choose(a_has_face, from_a.depths, from_b.depths);
    const Vec2s target = choose(a_has_face, from_a.target, from_b.target);
    const MF32 along_x = hn::Le(depths.x, depths.y);
    const F32 aside = hn::IfThenElse(along_x, target.x, target.y), sign = hn::CopySign(hn::Set(f32, 1), aside);
    // The face opposite is deeper by twice `aside`.
    const F32 runner_up = hn::Min(hn::Max(least_a, least_b), hn::Max(depths.x, depths.y));
    const F32 lead = hn::Min(hn::Sub(runner_up, least), hn::Abs(aside));
    clear |= group_bits(f32, hn::Gt(hn::Min(least, lead), error_bound), i);
    apart |= group_bits(f32, hn::Lt(least, hn::Neg(error_bound)), i);

    const Vec2s normal{hn::IfThenElseZero(along_x, sign), hn::IfThenZeroElse(along_x, sign)};
    store(normal, axes, i);
    place_features(a, b, a_has_face, i, features);
    list_box_features(normal, choose(a_has_face, from_a.turn, from_b.turn), choose(a_has_face, a.scale, b.scale),
                      choose(a_has_face, b.scale, a.scale), i, features);
    for (std::size_t k = i; k < i + kLanes; k += kLanes64) {
      const Points axis = load_points(axes, k);
      hn::Store(axis.x, f64, features.axis_x + k), hn::Store(axis.y, f64, features.axis_y + k);
    }
  }
  Vec2Column middles;
  clear &= clip_all(features, count, middles, out);
  std::uint64_t within = 0;
  for (std::size_t i = 0; i < count; i += kLanes) {
    const Shapes a(pairs.a, i), b(pairs.b, i);
    const Vec2s middle = load_vec2s(middles, i), in_a = clearances(a, unturned(a.turn, middle));
    const Vec2s in_b = clearances(b, unturned(b.turn, minus(middle, minus(b.position, a.position))));
    within |=
        group_bits(f32, hn::Gt(hn::Min(hn::Min(in_a.x, in_a.y), hn::Min(in_b.x, in_b.y)), error_bound_of(a, b)), i);
  }
  out.touching = clear & within & whole_group(count);
  out.apart = apart & whole_group(count);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
