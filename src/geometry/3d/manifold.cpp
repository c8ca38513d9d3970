#include "geometry/3d/manifold.hpp"

#include <span>

namespace carom {
namespace {

/// Cosines between a face's normal and the contact's. Above the first the face carries the contact. Below the second
/// it is too steep to measure depths from.
constexpr double kCarryingFace = 0.99, kSteepFace = 0.1;
/// The sine between edges that lie along each other.
constexpr double kAlongside = 0.05;

// The points of a contact, before they are cut to four. They are given on the cores.
class ContactPatch {
 public:
  ContactPatch(const Convex3& a, const Convex3& b, Point3 normal, double seam)
      : normal_(normal), radius_a_(a.radius), radius_b_(b.radius), seam_(seam) {}

  double deepest() const {
    return count_ == 0 ? -kInfinity : best([](const ManifoldPoint& p) { return p.depth; }).depth;
  }
  void add(const ManifoldPoint& point) { points_[count_++] = point; }

  /// Cuts `incident` down to what lies over `reference`, seen along the normal.
  void clip(const Face3& reference, const Face3& incident, bool reference_is_a) {
    Point3 first[kMost], second[kMost];
    Point3 *corners = first, *spare = second;
    int count = incident.count;
    std::copy_n(incident.points, count, corners);
    const Point3* rim = reference.points;
    const Point3 up = dot(area_of(reference), normal_) < 0 ? -normal_ : normal_;
    for (int i = 0; i < reference.count && count > 0; ++i) {
      const Point3 outward = cross(rim[i + 1 < reference.count ? i + 1 : 0] - rim[i], up);
      // So that a point on the edge between two faces is not lost to both.
      count = cut(corners, count, rim[i], outward, kHair * dot(outward, outward), spare);
      std::swap(corners, spare);
    }
    for (int i = 0; i < count; ++i) add_over(reference, corners[i], reference_is_a);
  }

  /// A face with the most corners may stand for a rounder one, which holds more of a face that rests near its rim.
  void add_overhang(const Convex3& owner, const Face3& reference, const Face3& incident, bool reference_is_a) {
    if (reference.count < Face3::kMostPoints || incident.count == Face3::kMostPoints) return;
    for (const Point3 corner : std::span(incident.points).first(static_cast<std::size_t>(incident.count))) {
      const double rise = rise_to(reference, corner);
      if (count_ + 1 < kMost && touches(owner, Convex3::sphere(corner + normal_ * rise, seam_))) {
        add_over(reference, corner, reference_is_a);
      }
    }
  }

  /// The ends of the stretch that the faces' leading edges share. False unless those lie along each other.
  /// They may stray apart by a share of the radius of the `curve` across them, which changes the depth very little.
  bool pair_edges(const Face3& of_a, const Face3& of_b, double curve) {
    const auto [start, line] = leading_edge(of_a, normal_);
    const auto [from, way] = leading_edge(of_b, -normal_);
    const Point3 flat = line - normal_ * dot(line, normal_), across = cross(line, way);
    const double squared = dot(flat, flat), pace = dot(way, flat);
    if (pace == 0 || dot(across, across) > kAlongside * kAlongside * squared * dot(way, way)) return false;
    const double near = dot(from - start, flat) / squared, far = near + pace / squared;
    const double low = std::max(std::min(near, far), 0.0), high = std::min(std::max(near, far), 1.0);
    if (low > high) return false;
    Closest3 ends[2];
    for (int i = 0; i < 2; ++i) {
      const double share = i == 0 ? low : high;
      const Point3 on_a = start + line * share;
      ends[i] = {on_a, from + way * ((share - near) / (far - near)) - on_a};
    }
    for (const Closest3& end : ends) {
      if (length(cross(end.apart, normal_)) > kAlongside * curve + seam_) return false;
    }
    for (const Closest3& end : ends) add_cores(end.on_a, -dot(end.apart, normal_));
    return true;
  }

  /// The deepest point, the one furthest from it, and the two that add the most area.
  Manifold3 reduced() const {
    Manifold3 kept{normal_};
    if (count_ == 0) return kept;
    const auto keep = [&](double least, const auto& worth) {
      const ManifoldPoint& point = best(worth);
      if (worth(point) <= least) return false;
      kept.points[static_cast<std::size_t>(kept.count++)] = point;
      return true;
    };
    const Point3 &p = kept.points[0].at, &q = kept.points[1].at, &r = kept.points[2].at;
    const auto area = [&](Point3 u, Point3 v, Point3 w) { return dot(cross(v - u, w - u), normal_); };
    keep(-kInfinity, [](const ManifoldPoint& point) { return point.depth; });
    if (!keep(seam_, [&](const ManifoldPoint& point) { return length(cross(point.at - p, normal_)); })) return kept;
    const double sliver = seam_ * length(q - p);
    if (!keep(sliver, [&](const ManifoldPoint& point) { return std::abs(area(p, q, point.at)); })) return kept;
    const double outward = area(p, q, r) > 0 ? -1 : 1;
    keep(sliver, [&](const ManifoldPoint& point) {
      return std::max({outward * area(p, q, point.at), outward * area(q, r, point.at), outward * area(r, p, point.at)});
    });
    return kept;
  }

 private:
  // Each cut adds a corner at most, but for rounding.
  static constexpr int kMost = 2 * Face3::kMostPoints + 4;

  static Point3 area_of(const Face3& face) {
    Point3 area = kZero3;
    for (int i = 2; i < face.count; ++i) {
      area = area + cross(face.points[i - 1] - face.points[0], face.points[i] - face.points[0]);
    }
    return area;
  }

  // Its start and its way. Of the two edges at the furthest corner, it is the one that falls away less steeply.
  static std::pair<Point3, Point3> leading_edge(const Face3& face, Point3 direction) {
    const Point3* points = face.points;
    const auto is_behind = [&](Point3 p, Point3 q) { return dot(p, direction) < dot(q, direction); };
    const auto top = static_cast<int>(std::max_element(points, points + face.count, is_behind) - points);
    const Point3 next = points[(top + 1) % face.count] - points[top];
    const Point3 last = points[(top + face.count - 1) % face.count] - points[top];
    return {points[top], is_behind(next * length(last), last * length(next)) ? last : next};
  }

  static int cut(const Point3* corners, int count, Point3 origin, Point3 outward, double room, Point3* out) {
    int kept = 0;
    for (int i = 0; i < count && kept + 2 < kMost; ++i) {
      const Point3 from = corners[i], to = corners[i + 1 < count ? i + 1 : 0];
      const double before = dot(outward, from - origin), after = dot(outward, to - origin);
      if (before <= room) out[kept++] = from;
      // A segment has one side, not two.
      if ((before <= room) != (after <= room) && (count > 2 || i == 0)) {
        out[kept++] = from + (to - from) * std::clamp(before / (before - after), 0.0, 1.0);
      }
    }
    return kept;
  }

  template <class Worth>
  const ManifoldPoint& best(const Worth& worth) const {
    return *std::max_element(points_, points_ + count_,
                             [&](const ManifoldPoint& p, const ManifoldPoint& q) { return worth(p) < worth(q); });
  }

  // Along the normal, to the plane of a face.
  double rise_to(const Face3& face, Point3 point) const {
    return dot(face.normal, face.points[0] - point) / dot(face.normal, normal_);
  }
  void add_over(const Face3& reference, Point3 point, bool reference_is_a) {
    const double rise = rise_to(reference, point);
    add_cores(reference_is_a ? point + normal_ * rise : point, reference_is_a ? rise : -rise);
  }
  // b's core is `overlap` behind this point of a's.
  void add_cores(Point3 on_a, double overlap) {
    const double depth = overlap + radius_a_ + radius_b_;
    if (depth >= -seam_) add({on_a + normal_ * (radius_a_ - depth / 2), std::max(depth, 0.0)});
  }

  Point3 normal_;
  double radius_a_, radius_b_, seam_;
  ManifoldPoint points_[kMost];
  int count_ = 0;
};

// That of a box with no width is a segment or a point.
Face3 without_repeats(Face3 face) {
  face.count = static_cast<int>(std::unique(face.points, face.points + face.count) - face.points);
  if (face.count > 1 && face.points[face.count - 1] == face.points[0]) --face.count;
  return face;
}

// The radius across an edge. A shape that has volume but only a line for a face is round there, as a cylinder is.
double curve_of(const Convex3& convex, const Face3& face) {
  return face.count == 2 ? convex.inradius() : convex.radius;
}

// Where the two would touch last if b were moved out.
ManifoldPoint last_touch(const Convex3& a, const Convex3& b, const Mtv3& way_out) {
  const Point3 normal = way_out.normal;
  const double core_depth = way_out.depth - (a.radius + b.radius);
  const double way = core_depth < 0 ? 0 : core_depth + blur_between(a, b);
  const Point3 on_a = closest_between(a, b.moved(normal * way)).on_a;
  return {on_a + normal * (a.radius - way_out.depth / 2), way_out.depth};
}

}  // namespace

Manifold3 manifold_of(const Convex3& a, const Convex3& b, const Mtv3& way_out, double seam) {
  const Point3 normal = way_out.normal;
  const Face3 of_a = without_repeats(a.face(normal)), of_b = without_repeats(b.face(-normal));
  ContactPatch patch(a, b, normal, seam);
  if (of_a.count > 1 && of_b.count > 1) {
    const double facing_a = of_a.count > 2 ? dot(of_a.normal, normal) : 0;
    const double facing_b = of_b.count > 2 ? -dot(of_b.normal, normal) : 0, facing = std::max(facing_a, facing_b);
    // A segment that is not square on a face lies over its very edge, where clipping would keep any share of it.
    const bool is_carried = facing > (of_a.count > 2 && of_b.count > 2 ? kCarryingFace : 1 - kHair);
    if ((is_carried || !patch.pair_edges(of_a, of_b, curve_of(a, of_a) + curve_of(b, of_b))) && facing > kSteepFace) {
      // Of two faces that are flat on each other, the one with more corners may stand for a rounder one.
      const bool on_a = std::abs(facing_a - facing_b) > kHair ? facing_a > facing_b : of_a.count >= of_b.count;
      patch.clip(on_a ? of_a : of_b, on_a ? of_b : of_a, on_a);
      patch.add_overhang(on_a ? a : b, on_a ? of_a : of_b, on_a ? of_b : of_a, on_a);
    }
  }
  if (patch.deepest() < way_out.depth - seam) patch.add(last_touch(a, b, way_out));
  Manifold3 manifold = patch.reduced();
  // A hull's face is flat only to within rounding.
  for (ManifoldPoint& point : manifold.points) point.depth = std::min(point.depth, way_out.depth);
  manifold.points[0].depth = way_out.depth;
  return manifold;
}

Manifold3 manifold_on_face(const Convex3& a, const Face3& face, const Convex3& b, double seam) {
  ContactPatch patch(a, b, face.normal, seam);
  if (without_repeats(face).count < 3) return patch.reduced();
  patch.clip(face, b.face(-face.normal), true);
  // The face that b turns this way may stop short of its lowest point, as a polygon does of a cylinder's rim.
  Face3 lowest_point;
  lowest_point.add(b.support(-face.normal));
  patch.clip(face, lowest_point, true);
  return patch.reduced();
}

Point3 nearest_on_face(const Face3& face, Point3 point) {
  const Point3 foot = point - face.normal * dot(face.normal, point - face.points[0]);
  Point3 nearest = face.points[0];
  int left = 0, right = 0;
  for (int i = 0; i < face.count; ++i) {
    const Point3 start = face.points[i], edge = face.points[(i + 1) % face.count] - start;
    if (edge == kZero3) continue;
    ++(dot(cross(edge, foot - start), face.normal) > 0 ? left : right);
    const Point3 on_edge = start + edge * std::clamp(dot(foot - start, edge) / dot(edge, edge), 0.0, 1.0);
    if (dot(on_edge - foot, on_edge - foot) < dot(nearest - foot, nearest - foot)) nearest = on_edge;
  }
  return face.count > 2 && (left == 0 || right == 0) ? foot : nearest;
}

}  // namespace carom
