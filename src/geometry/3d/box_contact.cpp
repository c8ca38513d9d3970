// The separating axis test (SAT) in a box's own frame, where the axes share their products (Gottschalk), and Newton's
// method for the point of a segment that is nearest a box.
#include "geometry/3d/box_contact.hpp"

#include <bit>

#include "base/noinline.hpp"
#include "geometry/2d/manifold.hpp"

namespace carom {
namespace {

/// The squared sine between edges whose cross product is mostly rounding. Faces then part them within kClearShare.
constexpr double kParallelBoxEdges = 1e-16;
/// A side of a box that leans less from a contact's plane lies flat on it, and no corner stands for the contact.
constexpr double kFlatLean = 1e-3;
/// Each step but the last crosses the plane of a face.
constexpr int kMostNewtonSteps = 5;

inline Point3 clamped_to(Point3 half, Point3 p) { return highest(-half, lowest(p, half)); }

// How far a box reaches along each of cross(edge, x), cross(edge, y) and cross(edge, z), given the edge's magnitudes.
inline Point3 reach_across(Point3 half, Point3 edge) {
  return {half.y * edge.z + half.z * edge.y, half.z * edge.x + half.x * edge.z, half.x * edge.y + half.y * edge.x};
}

// The squared depths along some axes, negative for gaps, which come in threes.
template <int kCount>
class AxisDepths {
 public:
  void set_faces(int first, Point3 gaps) {
    for (int k = 0; k < 3; ++k) squares_[first + k] = -gaps[k] * std::abs(gaps[k]);
  }
  /// For the crosses of an edge with x, y and z, whose gaps are in units of their lengths.
  void set_edges(int first, Point3 gaps, Point3 edge, double parallel) {
    const Point3 parts{edge.x * edge.x, edge.y * edge.y, edge.z * edge.z};
    const auto square = [&](double gap, double sine) {
      return sine > parallel ? -gap * std::abs(gap) / sine : kInfinity;
    };
    squares_[first] = square(gaps.x, parts.y + parts.z);
    squares_[first + 1] = square(gaps.y, parts.z + parts.x);
    squares_[first + 2] = square(gaps.z, parts.x + parts.y);
  }

  double least() const {
    double lows[] = {squares_[0], squares_[1], squares_[2]};
    for (int i = 3; i < kCount; i += 3) {
      for (int k = 0; k < 3; ++k) lows[k] = std::min(lows[k], squares_[i + k]);
    }
    return std::min(std::min(lows[0], lows[1]), lows[2]);
  }
  /// The first axis whose square is no more than `most`, or -1 if another such has a different direction.
  template <class AxisOf>
  int sole_within(double most, const AxisOf& axis_of) const {
    std::uint32_t within = 0;
    for (int i = 0; i < kCount; ++i) within |= static_cast<std::uint32_t>(squares_[i] <= most) << i;
    const int first = std::countr_zero(within);
    for (within &= within - 1; within != 0; within &= within - 1) {
      const Point3 p = axis_of(first), q = axis_of(std::countr_zero(within)), across = cross(p, q);
      if (dot(across, across) > kSameDirection * kSameDirection * dot(p, p) * dot(q, q)) return -1;
    }
    return first;
  }

 private:
  double squares_[kCount];
};

CAROM_NOINLINE Point3 point_by_clipping(Point3 half_a, Point3 half_b, const Frame3& b) {
  return common_point(Convex3::box(kZero3, {}, half_a), Convex3::box(b.origin, b.basis, half_b));
}

}  // namespace

CAROM_FLATTEN Verdict box_against_box(Point3 half_a, Point3 half_b, const Frame3& b, Penetration3* found) {
  const Basis& turn = b.basis;
  const Basis spread = turn.absolute();
  const Point3 offset = b.origin, reach_of_b = spread(half_b);
  const double size = sum_of(half_a + half_b), clear = kClearShare * size;
  const Point3 of_a = magnitudes(offset) - (half_a + reach_of_b);
  const Point3 of_b = magnitudes(turn.across(offset)) - (half_b + spread.across(half_a));
  if (largest(highest(of_a, of_b)) > clear) return Verdict::apart;
  const auto across = [&](Point3 edge, Point3 extent, Point3 reach) {
    return magnitudes(cross(offset, edge)) - (reach_across(half_a, extent) + reach);
  };
  const Point3 of_x = across(turn.x_axis, spread.x_axis, spread.z_axis * half_b.y + spread.y_axis * half_b.z);
  const Point3 of_y = across(turn.y_axis, spread.y_axis, spread.x_axis * half_b.z + spread.z_axis * half_b.x);
  const Point3 of_z = across(turn.z_axis, spread.z_axis, spread.y_axis * half_b.x + spread.x_axis * half_b.y);
  if (largest(highest(highest(of_x, of_y), of_z)) > clear) return Verdict::apart;

  AxisDepths<15> depths;
  depths.set_faces(0, of_a), depths.set_faces(3, of_b);
  depths.set_edges(6, of_x, turn.x_axis, kParallelBoxEdges), depths.set_edges(9, of_y, turn.y_axis, kParallelBoxEdges);
  depths.set_edges(12, of_z, turn.z_axis, kParallelBoxEdges);
  const double least = depths.least();
  if (least <= clear * clear) return Verdict::undecided;
  if (!found) return Verdict::touching;

  const Point3 edges[] = {kUnitAxes[0], kUnitAxes[1], kUnitAxes[2], turn.x_axis, turn.y_axis, turn.z_axis};
  const auto axis_of = [&](int i) { return i < 6 ? edges[i] : cross(edges[i % 3], edges[i / 3 + 1]); };
  const int best = depths.sole_within(least + kTie * size * size, axis_of);
  if (best < 0) return Verdict::undecided;
  // The axis is made a unit vector last, so that nothing waits for the root.
  const Point3 line = axis_of(best);
  const double apart = dot(line, offset), squared = dot(line, line), share = 1 / squared;
  if (std::abs(apart) <= kTie * size) return Verdict::undecided;
  const Point3 axis = line * std::copysign(1.0, apart), lean = turn.across(axis);
  const Point3 corner_a = signed_like(half_a, axis), corner_b = offset - turn(signed_like(half_b, lean));
  const double overlap = dot(axis, corner_a - corner_b), scale = share * std::sqrt(squared);

  // Half way through the overlap, from the corner or the crossing of edges that would touch last.
  const Point3 half_way = axis * (overlap * share / 2);
  Point3 point = corner_a - half_way;
  if (best >= 6) {
    point = point + edges[best % 3] * (dot(cross(corner_b - corner_a, edges[best / 3 + 1]), line) * share);
  } else if (-largest(-magnitudes(best < 3 ? lean : axis)) < kFlatLean) {
    point = (clamped_to(half_a, offset - reach_of_b) + clamped_to(half_a, offset + reach_of_b)) * 0.5;
  } else if (best < 3) {
    point = corner_b + half_way;
  }
  if (largest(highest(magnitudes(point) - half_a, magnitudes(turn.across(point - offset)) - half_b)) > kTie * size) {
    point = point_by_clipping(half_a, half_b, b);
  }
  *found = {axis * scale, overlap * scale, point};
  return Verdict::touching;
}

CAROM_FLATTEN Verdict box_against_capsule(Point3 half, Point3 from, Point3 to, double radius, double way,
                                          Penetration3* found) {
  const Point3 middle = (from + to) * 0.5, arm = (to - from) * 0.5, extent = magnitudes(arm);
  const double size = sum_of(half + extent) + radius + way, clear = kClearShare * size, squared = dot(arm, arm);
  const Point3 of_faces = magnitudes(middle) - (half + extent);
  if (largest(of_faces) > radius + clear) return Verdict::apart;

  // The slope of the squared distance is linear between the planes of the faces. The first guess is the answer for a
  // segment that runs along an axis.
  const Point3 guess = (clamped_to(half, from) + clamped_to(half, to)) * 0.5;
  double along = squared > 0 ? std::clamp(dot(guess - middle, arm) / squared, -1.0, 1.0) : 0;
  Point3 nearest, on_box, apart;
  for (int step = 0;; ++step) {
    nearest = middle + arm * along, on_box = clamped_to(half, nearest), apart = nearest - on_box;
    const double slope = dot(apart, arm);
    if (std::abs(slope) <= kSlopShare * size * sum_of(extent) || along == (slope > 0 ? -1 : 1)) break;
    if (step == kMostNewtonSteps) return Verdict::undecided;
    const Point3 outside{apart.x == 0 ? 0 : arm.x, apart.y == 0 ? 0 : arm.y, apart.z == 0 ? 0 : arm.z};
    along = std::clamp(along - slope / dot(outside, outside), -1.0, 1.0);
  }
  const auto depth_along = [&](Point3 normal) {
    return dot(magnitudes(normal), half) + std::abs(dot(normal, arm)) + radius - dot(normal, middle);
  };
  if (const double distance = length(apart); distance > clear) {
    const Point3 normal = apart * (1 / distance);
    const double depth = depth_along(normal);
    if (depth < -clear) return Verdict::apart;
    // The true depth lies between the two.
    if (radius - distance <= clear || depth - (radius - distance) > kHair * size) return Verdict::undecided;
    if (found) *found = {normal, depth, on_box + normal * shared_middle(distance, 0, radius)};
    return Verdict::touching;
  }

  AxisDepths<6> depths;
  depths.set_faces(0, of_faces);
  depths.set_edges(3, magnitudes(cross(middle, arm)) - reach_across(half, extent), arm, kParallelBoxEdges * squared);
  const double least = depths.least();
  if (least <= clear * clear || largest(magnitudes(apart)) > kHair * size) return Verdict::undecided;
  if (!found) return Verdict::touching;
  const auto axis_of = [&](int i) { return i < 3 ? kUnitAxes[i] : cross(kUnitAxes[i - 3], arm); };
  const int best = depths.sole_within(least + kTie * size * size, axis_of);
  if (best < 0) return Verdict::undecided;
  const Point3 axis = axis_of(best), normal = axis * std::copysign(1 / length(axis), dot(axis, middle));
  if (dot(normal, middle) <= kTie * size) return Verdict::undecided;
  *found = {normal, depth_along(normal), on_box};
  return Verdict::touching;
}

}  // namespace carom
