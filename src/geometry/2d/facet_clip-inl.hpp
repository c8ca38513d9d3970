// The contact of two polygons, once it is known which face of one the other's corner is pushed out through. These
// are the steps of gap_between() and manifold_of() that reach the result, rounded alike. Included once per target.
#if defined(CAROM_GEOMETRY_2D_FACET_CLIP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_GEOMETRY_2D_FACET_CLIP_INL
#undef CAROM_GEOMETRY_2D_FACET_CLIP_INL
#else
#define CAROM_GEOMETRY_2D_FACET_CLIP_INL
#endif

#include "geometry/2d/columns-inl.hpp"
#include "geometry/2d/manifold.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// Corners and axes are in their own shape's frame.
struct Features {
  struct Placing {
    Vec2Column positions, turns;
  };

  /// The shape that has the face, and the one that has the corner.
  Placing reference, incident;
  /// The face runs from `from` to `to`.
  Vec2Column from, to;
  Vec2Column before, tip, after;
  alignas(64) double axis_x[kGroupSize], axis_y[kGroupSize];
  /// 1 if the face is a's, and -1 if b's.
  float sign[kGroupSize];
  /// Not 0 if the face is its shape's last, so that `to` comes before `from` in a tie.
  float wraps[kGroupSize];
};

/// Writes the contacts, and the points as seen from a's position to `middles`. Returns the lanes that are clear of
/// the cases that this leaves out. The caller must still see that each point lies within both shapes.
HWY_INLINE M64 clip_lanes(const Features& features, std::size_t i, Vec2Column& middles, PenetrationColumns& out) {
  const F64 zero = hn::Zero(f64), half = doubles(0.5), parallel = doubles(kParallel);
  const F64 sign = load_doubles(features.sign + i);
  const Points face_at = load_points(features.reference.positions, i);
  const Points corner_at = load_points(features.incident.positions, i);
  const Points viewpoint = choose(hn::Gt(sign, zero), face_at, corner_at);
  const Points face_turn = load_points(features.reference.turns, i), face_origin = face_at - viewpoint;
  const Points corner_turn = load_points(features.incident.turns, i), corner_origin = corner_at - viewpoint;

  const Points normal = rotate(face_turn, {hn::Load(f64, features.axis_x + i), hn::Load(f64, features.axis_y + i)});
  const Points from = rotate(face_turn, load_points(features.from, i)) + face_origin;
  const Points to = rotate(face_turn, load_points(features.to, i)) + face_origin;
  const Points tip = rotate(corner_turn, load_points(features.tip, i)) + corner_origin;
  const Points back = rotate(corner_turn, load_points(features.before, i)) + corner_origin - tip;
  const Points ahead = rotate(corner_turn, load_points(features.after, i)) + corner_origin - tip;
  store(normal * sign, out.normals, i);
  store_depths(normal, dot(normal, from - tip), magnitudes_of(face_at, corner_at), out.depths + i);

  // face_toward(), for the face: its ends are level, so rounding decides which is the support.
  const F64 from_height = dot(from, normal), to_height = dot(to, normal);
  const M64 wraps = hn::Gt(load_doubles(features.wraps + i), zero);
  const M64 to_leads = hn::Or(hn::Gt(to_height, from_height), hn::And(wraps, hn::Eq(to_height, from_height)));
  const Points base = choose(to_leads, to, from), face = choose(to_leads, from, to) - base;
  const F64 width = cross(normal, face);
  const M64 is_level = hn::Le(hn::Abs(dot(normal, face)), hn::Mul(doubles(kSameDirection), hn::Abs(width)));

  // And for the corner. If both of its edges rise, it is the support.
  const F64 back_slope = hn::Div(dot(normal, back), hn::Abs(cross(normal, back)));
  const F64 ahead_slope = hn::Div(dot(normal, ahead), hn::Abs(cross(normal, ahead)));
  const M64 is_pointed = hn::And(hn::Gt(back_slope, parallel), hn::Gt(ahead_slope, parallel));
  const Points edge = choose(hn::Lt(back_slope, ahead_slope), back, ahead);

  // clip(), where the corner lies under the face and so is the first point.
  const F64 low = hn::Min(zero, width), high = hn::Max(zero, width);
  const F64 start = cross(normal, tip - base), run = cross(normal, edge);
  const M64 is_under = hn::And(hn::Ge(start, low), hn::Le(start, high));
  const F64 within = clamp(hn::Add(start, run), low, high);
  const Points second = tip + edge * clamp(hn::Div(hn::Sub(within, start), run), zero, doubles(1));
  const F64 tip_height = dot(tip - base, normal), second_height = dot(second - base, normal);
  const M64 both = hn::Le(second_height, hn::Mul(parallel, hn::Abs(cross(normal, second - tip))));
  const Points first_point = tip + normal * hn::Sub(hn::Mul(tip_height, half), tip_height);
  const Points second_point = second + normal * hn::Sub(hn::Mul(second_height, half), second_height);
  const Points middle = (first_point + choose(both, second_point, first_point)) * half;
  store(middle, middles, i);
  store(middle + viewpoint, out.points, i);
  return hn::And(hn::And(is_level, is_pointed), is_under);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
