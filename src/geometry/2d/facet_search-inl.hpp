// The contacts of polygons. SAT in floats finds the face and the corner that decide one. It only chooses, and it
// declines wherever rounding could change the choice. Then come the steps of gap_between() and manifold_of() that
// reach the result, in doubles and rounded alike. Included once per target.
#if defined(CAROM_GEOMETRY_2D_FACET_SEARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_GEOMETRY_2D_FACET_SEARCH_INL
#undef CAROM_GEOMETRY_2D_FACET_SEARCH_INL
#else
#define CAROM_GEOMETRY_2D_FACET_SEARCH_INL
#endif

#include "geometry/2d/columns-inl.hpp"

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

using MF32 = hn::Mask<F32Tag>;

/// Turns `p` back by `turn`, which holds a cosine and a sine.
HWY_INLINE Vec2s unturned(Vec2s turn, Vec2s p) {
  return {hn::MulAdd(turn.x, p.x, hn::Mul(turn.y, p.y)), hn::NegMulAdd(turn.y, p.x, hn::Mul(turn.x, p.y))};
}
HWY_INLINE Vec2s scaled(Vec2s p, Vec2s by) { return {hn::Mul(p.x, by.x), hn::Mul(p.y, by.y)}; }
HWY_INLINE Vec2s minus(Vec2s a, Vec2s b) { return {hn::Sub(a.x, b.x), hn::Sub(a.y, b.y)}; }

/// One shape of each of a vector of pairs.
struct Shapes {
  HWY_INLINE Shapes(const FacetPairs::Side& side, std::size_t i) : scale(load_vec2s(side.scales, i)) {
    const Fields4 pose = load_fields4(side.poses + i);
    position = {pose.first, pose.second}, turn = {pose.third, pose.fourth};
  }

  /// The scale as it shows along the shape's turned axes, since a rotation held as floats is not quite rigid.
  HWY_INLINE Vec2s stretched() const {
    const F32 squared = hn::MulAdd(turn.x, turn.x, hn::Mul(turn.y, turn.y));
    return scaled(scale, {squared, squared});
  }

  Vec2s scale, position{}, turn{};
};

/// Several times any rounding here. `reach` is the sum of the shapes' own.
HWY_INLINE F32 error_bound_of(F32 reach, Vec2s offset) {
  const F32 size = hn::Add(reach, hn::Add(hn::Abs(offset.x), hn::Abs(offset.y)));
  return hn::MulAdd(size, hn::Set(f32, 0x1p-19f), hn::Set(f32, 1e-30f));
}

HWY_INLINE void place_features(const Shapes& a, const Shapes& b, MF32 a_has_face, std::size_t i, Features& features) {
  store(choose(a_has_face, a.position, b.position), features.reference.positions, i);
  store(choose(a_has_face, a.turn, b.turn), features.reference.turns, i);
  store(choose(a_has_face, b.position, a.position), features.incident.positions, i);
  store(choose(a_has_face, b.turn, a.turn), features.incident.turns, i);
  hn::Store(hn::IfThenElse(a_has_face, hn::Set(f32, 1), hn::Set(f32, -1)), f32, features.sign + i);
}

/// Returns the pairs that clip_lanes() settles.
inline std::uint64_t clip_all(const Features& features, std::size_t count, Vec2Column& middles, Penetrations& out) {
  PenetrationColumns found;
  std::uint64_t settled = 0;
  for (std::size_t i = 0; i < padded(count); i += kLanes64) {
    settled |= group_bits(f64, clip_lanes(features, i, middles, found), i);
  }
  found.copy_to(out, count);
  return settled;
}

/// A pair at a time, with a lane for each edge.
class FacetSearch {
 public:
  FacetSearch(const FacetPairs& pairs, std::size_t count) : sides_{&pairs.a, &pairs.b}, count_(count) {}

  HWY_INLINE void run(Penetrations& out) {
    relate();
    std::uint64_t clear = 0, apart = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const float depth = find_faces(i);
      apart |= std::uint64_t{depth < -undecided_[i]} << i;
      clear |= (std::uint64_t{depth > undecided_[i]} & std::uint64_t{(faces_[i] & (faces_[i] - 1)) == 0}) << i;
    }
    Features features;
    list_features(clear, features);
    Vec2Column middles;
    clear &= clip_all(features, count_, middles, out);
    out.touching = those_within(clear, middles);
    out.apart = apart;
  }

 private:
  using EdgeTag = hn::CappedTag<float, Facets::kMost>;
  using Edges = hn::Vec<EdgeTag>;
  static constexpr EdgeTag edges{};
  static constexpr std::size_t kStep = hn::MaxLanes(EdgeTag()), kVectors = Facets::kMost / kStep;

  /// How things look from one shape of each pair.
  struct View {
    /// The other shape's position, and later the contact's point.
    Vec2Column targets;
    /// Of the other shape.
    Vec2Column turns;
    Vec2Column stretches;
  };

  HWY_INLINE const Facets& facets(std::size_t side, std::size_t i) const { return *sides_[side]->facets[i]; }

  HWY_INLINE void relate() {
    for (std::size_t i = 0; i < count_; ++i) undecided_[i] = reach(0, i) + reach(1, i);
    for (std::size_t i = 0; i < count_; i += kLanes) {
      const Shapes a(*sides_[0], i), b(*sides_[1], i);
      const Vec2s offset = minus(b.position, a.position);
      store(unturned(a.turn, offset), views_[0].targets, i);
      store(unturned(b.turn, minus(a.position, b.position)), views_[1].targets, i);
      store(unturned(a.turn, b.turn), views_[0].turns, i), store(unturned(b.turn, a.turn), views_[1].turns, i);
      store(a.stretched(), views_[0].stretches, i), store(b.stretched(), views_[1].stretches, i);
      hn::Store(error_bound_of(hn::Load(f32, undecided_ + i), offset), f32, undecided_ + i);
    }
  }

  HWY_INLINE float reach(std::size_t side, std::size_t i) const {
    return facets(side, i).reach * std::max(sides_[side]->scales.x[i], sides_[side]->scales.y[i]);
  }

  /// How far the target lies within each edge from `first` on.
  HWY_INLINE Edges clearances(std::size_t side, std::size_t i, std::size_t first) const {
    const Facets& own = facets(side, i);
    const Vec2 stretch = views_[side].stretches[i], target = views_[side].targets[i];
    const Edges x = hn::MulSub(hn::LoadU(edges, own.x + first), hn::Set(edges, stretch.x), hn::Set(edges, target.x));
    const Edges y = hn::MulSub(hn::LoadU(edges, own.y + first), hn::Set(edges, stretch.y), hn::Set(edges, target.y));
    return hn::MulAdd(x, hn::LoadU(edges, own.normal_x + first), hn::Mul(y, hn::LoadU(edges, own.normal_y + first)));
  }

  /// For each edge from `first` on, how far the other shape's deepest corner lies within it.
  HWY_INLINE Edges depths(std::size_t side, std::size_t i, std::size_t first) const {
    const Facets &own = facets(side, i), &other = facets(1 - side, i);
    const Edges cos = hn::Set(edges, views_[side].turns.x[i]), sin = hn::Set(edges, views_[side].turns.y[i]);
    const Edges own_x = hn::LoadU(edges, own.normal_x + first), own_y = hn::LoadU(edges, own.normal_y + first);
    const Vec2 scale = sides_[1 - side]->scales[i];
    const Edges x = hn::Mul(hn::MulAdd(cos, own_x, hn::Mul(sin, own_y)), hn::Set(edges, scale.x));
    const Edges y = hn::Mul(hn::NegMulAdd(sin, own_x, hn::Mul(cos, own_y)), hn::Set(edges, scale.y));
    const auto height = [&](std::size_t k) HWY_ATTR {
      return hn::MulAdd(x, hn::Set(edges, other.x[k]), hn::Mul(y, hn::Set(edges, other.y[k])));
    };
    Edges lowest = hn::Min(hn::Min(height(0), height(1)), hn::Min(height(2), height(3)));
    if (other.count > 4)
      lowest = hn::Min(lowest, hn::Min(hn::Min(height(4), height(5)), hn::Min(height(6), height(7))));
    return hn::Sub(clearances(side, i, first), lowest);
  }

  /// Returns the least depth, and notes the faces that come within the error bound of it: a's, then from bit 8 b's.
  HWY_INLINE float find_faces(std::size_t i) {
    Edges of_a[kVectors], of_b[kVectors], least = hn::Set(edges, std::numeric_limits<float>::max());
    for (std::size_t v = 0; v < kVectors; ++v) {
      of_a[v] = depths(0, i, v * kStep), of_b[v] = depths(1, i, v * kStep);
      least = hn::Min(least, hn::Min(of_a[v], of_b[v]));
    }
    least = hn::MinOfLanes(edges, least);
    const Edges limit = hn::Add(least, hn::Set(edges, undecided_[i]));
    std::uint32_t near_a = 0, near_b = 0;
    for (std::size_t v = 0; v < kVectors; ++v) {
      near_a |= mask_bits(edges, hn::Le(of_a[v], limit)) << v * kStep;
      near_b |= mask_bits(edges, hn::Le(of_b[v], limit)) << v * kStep;
    }
    faces_[i] = (near_a & ((1u << facets(0, i).count) - 1)) | (near_b & ((1u << facets(1, i).count) - 1)) << 8;
    return hn::GetLane(least);
  }

  /// The corner that lies lowest along `up`: where the outline stops falling and starts to rise.
  static HWY_INLINE std::uint32_t lowest_corner(const Facets& shape, Vec2 up) {
    std::uint32_t rising = 0;
    for (std::size_t first = 0; first < Facets::kMost; first += kStep) {
      const Edges ahead = hn::Mul(hn::LoadU(edges, shape.normal_x + first), hn::Set(edges, up.y));
      const Edges behind = hn::Mul(hn::LoadU(edges, shape.normal_y + first), hn::Set(edges, up.x));
      rising |= mask_bits(edges, hn::Gt(ahead, behind)) << first;
    }
    return static_cast<std::uint32_t>(std::countr_zero(rising & ~(rising << 1 | rising >> 7))) % Facets::kMost;
  }

  HWY_INLINE void list_features(std::uint64_t chosen, Features& features) const {
    const Vec2 *face_rings[kGroupSize], *corner_rings[kGroupSize];
    std::fill_n(face_rings, kGroupSize, kSquareFacets.ring), std::fill_n(corner_rings, kGroupSize, kSquareFacets.ring);
    std::fill_n(features.axis_x, kGroupSize, 1), std::fill_n(features.axis_y, kGroupSize, 0);
    std::fill_n(features.wraps, kGroupSize, 0.0f);
    for (; chosen != 0; chosen &= chosen - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(chosen));
      const auto bit = static_cast<std::size_t>(std::countr_zero(faces_[i]));
      const std::size_t side = bit / Facets::kMost, face = bit % Facets::kMost;
      const Facets &own = facets(side, i), &other = facets(1 - side, i);
      const Vec2 turn = views_[side].turns[i], normal{own.normal_x[face], own.normal_y[face]};
      const Vec2 up{turn.x * normal.x + turn.y * normal.y, turn.x * normal.y - turn.y * normal.x};
      face_rings[i] = own.ring + face + 1;
      corner_rings[i] = other.ring + lowest_corner(other, up);
      features.axis_x[i] = own.axes[face].x, features.axis_y[i] = own.axes[face].y;
      features.wraps[i] = static_cast<float>(face + 1 == own.count);
    }
    for (std::size_t i = 0; i < count_; i += kLanes) {
      const Shapes a(*sides_[0], i), b(*sides_[1], i);
      const MF32 a_has_face = hn::RebindMask(f32, lacks(hn::Load(u32, faces_ + i), 0xFF00));
      place_features(a, b, a_has_face, i, features);
      const Vec2s face_scale = choose(a_has_face, a.scale, b.scale), scale = choose(a_has_face, b.scale, a.scale);
      const Fields4 face = gather_fields4([&](std::size_t lane) { return face_rings[i + lane]; });
      const Fields4 arriving = gather_fields4([&](std::size_t lane) { return corner_rings[i + lane]; });
      const Fields4 leaving = gather_fields4([&](std::size_t lane) { return corner_rings[i + lane] + 2; });
      store(scaled({face.first, face.second}, face_scale), features.from, i);
      store(scaled({face.third, face.fourth}, face_scale), features.to, i);
      store(scaled({arriving.first, arriving.second}, scale), features.before, i);
      store(scaled({arriving.third, arriving.fourth}, scale), features.tip, i);
      store(scaled({leaving.first, leaving.second}, scale), features.after, i);
    }
  }

  /// Of the chosen pairs, those whose point is surely within both shapes.
  HWY_INLINE std::uint64_t those_within(std::uint64_t chosen, const Vec2Column& middles) {
    for (std::size_t i = 0; i < count_; i += kLanes) {
      const Shapes a(*sides_[0], i), b(*sides_[1], i);
      const Vec2s middle = load_vec2s(middles, i);
      store(unturned(a.turn, middle), views_[0].targets, i);
      store(unturned(b.turn, minus(middle, minus(b.position, a.position))), views_[1].targets, i);
    }
    std::uint64_t within = 0;
    for (; chosen != 0; chosen &= chosen - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(chosen));
      Edges least = hn::Min(clearances(0, i, 0), clearances(1, i, 0));
      for (std::size_t first = kStep; first < Facets::kMost; first += kStep) {
        least = hn::Min(least, hn::Min(clearances(0, i, first), clearances(1, i, first)));
      }
      within |= std::uint64_t{hn::AllTrue(edges, hn::Gt(least, hn::Set(edges, undecided_[i])))} << i;
    }
    return within;
  }

  const FacetPairs::Side* sides_[2];
  std::size_t count_;
  View views_[2];
  alignas(64) float undecided_[kGroupSize] = {};
  std::uint32_t faces_[kGroupSize] = {};
};

inline void meet_facets(const FacetPairs& pairs, std::size_t count, Penetrations& out) {
  FacetSearch(pairs, count).run(out);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
