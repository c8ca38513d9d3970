// The contact of a circle or a capsule with a small convex piece, a pair in each lane: separating axes where the cores
// overlap, and closest features where they do not. Included once per target.
#if defined(CAROM_GEOMETRY_2D_ROUND_CONTACT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_GEOMETRY_2D_ROUND_CONTACT_INL
#undef CAROM_GEOMETRY_2D_ROUND_CONTACT_INL
#else
#define CAROM_GEOMETRY_2D_ROUND_CONTACT_INL
#endif

#include "geometry/2d/columns-inl.hpp"
#include "geometry/2d/manifold.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// What RoundPairs holds as records, by columns.
struct RoundColumns {
  HWY_INLINE RoundColumns(const RoundPairs& pairs, std::size_t count) {
    const RoundPairs::Side& other = pairs.sides[RoundPairs::kOther];
    for (std::size_t i = 0; i < count; ++i) corner_count = std::max<std::size_t>(corner_count, pairs.facets[i]->count);
    for (std::size_t i = 0; i < count; i += kLanes) {
      for (const std::size_t side : {RoundPairs::kRound, RoundPairs::kOther}) {
        const Fields4 pose = load_fields4(pairs.sides[side].poses + i);
        store({pose.first, pose.second}, positions[side], i), store({pose.third, pose.fourth}, turns[side], i);
      }
      const Vec2s scale = load_vec2s(other.firsts, i), second = load_vec2s(other.seconds, i);
      const auto facets = [&](std::size_t lane) { return pairs.facets[std::min(i + lane, count - 1)]; };
      for (std::size_t k = 0; k < corner_count; k += 4) {
        const Fields4 x = gather_fields4([&](std::size_t lane) { return facets(lane)->x + k; });
        const Fields4 y = gather_fields4([&](std::size_t lane) { return facets(lane)->y + k; });
        const auto scaled = [&](F32 along_x, F32 along_y) HWY_ATTR {
          return Vec2s{hn::Mul(along_x, scale.x), hn::Mul(along_y, scale.y)};
        };
        const Vec2s next = scaled(x.second, y.second);
        store(scaled(x.first, y.first), corners[k], i);
        store(k == 0 ? Vec2s{hn::Add(next.x, second.x), hn::Add(next.y, second.y)} : next, corners[k + 1], i);
        store(scaled(x.third, y.third), corners[k + 2], i), store(scaled(x.fourth, y.fourth), corners[k + 3], i);
      }
    }
  }

  Vec2Column positions[2], turns[2];
  /// The other shape's core, in its own frame.
  Vec2Column corners[Facets::kMost];
  std::size_t corner_count = 0;
};

/// The core of the round shape is the segment from the origin to `run`. Normals lead from the other shape to it.
class RoundLanes {
 public:
  HWY_INLINE RoundLanes(const RoundPairs& pairs, const RoundColumns& columns, std::size_t i)
      : corner_count_(columns.corner_count) {
    constexpr std::size_t kRound = RoundPairs::kRound, kOther = RoundPairs::kOther;
    const Points round_at = load_points(columns.positions[kRound], i),
                 other_at = load_points(columns.positions[kOther], i);
    const Points round_turn = load_points(columns.turns[kRound], i), other_turn = load_points(columns.turns[kOther], i);
    const Points from = rotate(round_turn, load_points(pairs.sides[kRound].firsts, i));
    run_ = rotate(round_turn, load_points(pairs.sides[kRound].seconds, i)) - from;
    origin_ = round_at + from;
    magnitudes_ = magnitudes_of(round_at, other_at);
    radius_ = load_doubles(pairs.sides[kRound].radii + i), other_radius_ = load_doubles(pairs.sides[kOther].radii + i);
    const Points offset = other_at - round_at - from;
    size_ = hn::Add(hn::Add(radius_, other_radius_), breadth(run_));
    F64 furthest = hn::Zero(f64);
    for (std::size_t k = 0; k < corner_count_; ++k) {
      corners_[k] = rotate(other_turn, load_points(columns.corners[k], i)) + offset;
      furthest = hn::Max(furthest, breadth(corners_[k]));
    }
    corners_[corner_count_] = corners_[0];
    size_ = hn::Add(size_, furthest);
  }

  /// Writes the contacts, and sets the bits of the lanes that surely touch or are surely apart.
  HWY_INLINE void meet(F64 sign, std::size_t i, PenetrationColumns& out, Penetrations& verdicts) {
    search();
    const F64 zero = hn::Zero(f64), error_bound = hn::Mul(size_, doubles(kHair)),
              reach = hn::Add(radius_, other_radius_);
    const F64 distance = hn::Sqrt(nearest_squared_);
    const M64 cores_overlap = hn::And(hn::Lt(widest_, zero), hn::Gt(widest_, doubles(kNone)));
    // A face's own normal is exact where the shapes are upright.
    const M64 by_face =
        hn::Or(cores_overlap, hn::Ge(widest_, hn::Sub(distance, hn::Mul(size_, doubles(kSumRounding)))));
    const Points normal = choose(by_face, axis_, nearest_ * inverse_of(distance));
    const F64 depth = hn::Sub(reach, hn::IfThenElse(by_face, widest_, distance));
    const Points crossing = run_ * hn::Mul(hn::Add(enter_, leave_), doubles(0.5));
    store(normal * sign, out.normals, i);
    store(choose(cores_overlap, crossing, point_between(normal, distance)) + origin_, out.points, i);
    store_depths(normal, depth, magnitudes_, out.depths + i);

    const F64 lead = hn::Min(hn::Neg(widest_), hn::Sub(widest_, runner_up_));
    const F64 clearest = hn::IfThenElse(cores_overlap, lead, hn::Min(distance, depth));
    verdicts.touching |= group_bits(f64, hn::Gt(clearest, error_bound), i);
    verdicts.apart |= group_bits(f64, hn::Lt(depth, hn::Neg(error_bound)), i);
  }

 private:
  static constexpr double kNone = -1e300;

  static HWY_INLINE F64 breadth(Points p) { return hn::Add(hn::Abs(p.x), hn::Abs(p.y)); }
  static HWY_INLINE Points outward_of(Points edge) { return {edge.y, hn::Neg(edge.x)}; }
  /// 0 for 0.
  static HWY_INLINE F64 inverse_of(F64 v) {
    const M64 is_zero = hn::Eq(v, hn::Zero(f64));
    return hn::IfThenZeroElse(is_zero, hn::Div(doubles(1), hn::IfThenElse(is_zero, doubles(1), v)));
  }

  HWY_INLINE void offer_axis(M64 exists, Points axis, F64 gap) {
    gap = hn::IfThenElse(exists, gap, doubles(kNone));
    axis_ = choose(hn::Gt(gap, widest_), axis, axis_);
    runner_up_ = hn::Max(runner_up_, hn::Min(gap, widest_));
    widest_ = hn::Max(widest_, gap);
  }
  HWY_INLINE void offer_way(Points way) {
    const F64 squared = dot(way, way);
    nearest_ = choose(hn::Lt(squared, nearest_squared_), way, nearest_);
    nearest_squared_ = hn::Min(nearest_squared_, squared);
  }

  // Corners past a shape's last are repeats, and their edges of no length change nothing.
  HWY_INLINE void search() {
    const F64 zero = hn::Zero(f64), one = doubles(1), run_length = hn::Sqrt(dot(run_, run_));
    const Points along = run_ * inverse_of(run_length), side = outward_of(along);
    F64 low = doubles(-kNone), high = doubles(kNone);
    widest_ = runner_up_ = high, nearest_squared_ = low;
    axis_ = nearest_ = {one, zero};
    enter_ = zero, leave_ = one;
    for (std::size_t k = 0; k < corner_count_; ++k) {
      const Points corner = corners_[k], edge = corners_[k + 1] - corner;
      const F64 edge_length = hn::Sqrt(dot(edge, edge));
      const Points tangent = edge * inverse_of(edge_length), normal = outward_of(tangent);
      const Points to_start = Points{zero, zero} - corner, to_end = run_ - corner;
      const F64 start = dot(normal, to_start), end = dot(normal, to_end);
      offer_axis(hn::Gt(edge_length, zero), normal, hn::Min(start, end));
      offer_way(to_start - tangent * clamp(dot(tangent, to_start), zero, edge_length));
      offer_way(to_end - tangent * clamp(dot(tangent, to_end), zero, edge_length));
      offer_way(along * clamp(dot(along, corner), zero, run_length) - corner);
      low = hn::Min(low, dot(side, corner)), high = hn::Max(high, dot(side, corner));
      // Cyrus-Beck clipping of the segment.
      const M64 enters = hn::Gt(start, end), leaves = hn::Lt(start, end);
      const F64 time = hn::Div(start, hn::IfThenElse(hn::Or(enters, leaves), hn::Sub(start, end), one));
      enter_ = hn::IfThenElse(enters, hn::Max(enter_, time), enter_);
      leave_ = hn::IfThenElse(leaves, hn::Min(leave_, time), leave_);
    }
    offer_axis(hn::Gt(run_length, zero), side, hn::Neg(high));
    offer_axis(hn::Gt(run_length, zero), Points{zero, zero} - side, low);
  }

  /// For cores that are apart: between them, and in the middle of the stretch that they share if both are flat there.
  HWY_INLINE Points point_between(Points normal, F64 distance) const {
    const F64 zero = hn::Zero(f64), half = doubles(0.5), flat = hn::Mul(size_, doubles(kParallel));
    const Points tangent = outward_of(normal);
    const F64 rise = dot(normal, run_), across = dot(tangent, run_), top = hn::Sub(hn::Min(rise, zero), distance);
    const F64 first = hn::IfThenElseZero(hn::Lt(rise, hn::Neg(flat)), across);
    const F64 last = hn::IfThenZeroElse(hn::Gt(rise, flat), across);
    F64 low = doubles(-kNone), high = doubles(kNone);
    for (std::size_t k = 0; k < corner_count_; ++k) {
      const M64 is_on_top = hn::Ge(dot(normal, corners_[k]), hn::Sub(top, flat));
      const F64 at = dot(tangent, corners_[k]);
      low = hn::IfThenElse(is_on_top, hn::Min(low, at), low), high = hn::IfThenElse(is_on_top, hn::Max(high, at), high);
    }
    const F64 from = hn::Min(first, last), to = hn::Max(first, last);
    const F64 middle = hn::Mul(hn::Add(clamp(low, from, to), clamp(high, from, to)), half);
    // shared_middle()
    const F64 above =
        hn::Mul(hn::Add(hn::Max(zero, hn::Sub(distance, radius_)), hn::Min(distance, other_radius_)), half);
    return normal * hn::Add(top, above) + tangent * middle;
  }

  std::size_t corner_count_;
  Points corners_[Facets::kMost + 1];
  Points origin_, run_, magnitudes_;
  F64 radius_, other_radius_, size_;
  /// The axis along which the cores are furthest apart, that gap, and the next widest.
  Points axis_;
  F64 widest_, runner_up_;
  /// The shortest way between the cores' outlines.
  Points nearest_;
  F64 nearest_squared_;
  /// The share of the segment that lies within the other core.
  F64 enter_, leave_;
};

inline void meet_rounds(const RoundPairs& pairs, std::size_t count, Penetrations& out) {
  const RoundColumns columns(pairs, count);
  PenetrationColumns found;
  out.touching = out.apart = 0;
  for (std::size_t i = 0; i < padded(count); i += kLanes64) {
    RoundLanes(pairs, columns, i).meet(load_doubles(pairs.signs + i), i, found, out);
  }
  found.copy_to(out, count);
  out.touching &= whole_group(count), out.apart &= whole_group(count);
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
