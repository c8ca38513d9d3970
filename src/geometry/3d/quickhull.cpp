#include "geometry/3d/quickhull.hpp"

#include <optional>
#include <tuple>

#include "geometry/3d/orientation.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNoIndex = 0xFFFFFFFF;

// Grows a tetrahedron, always by the point that stands out furthest.
class Quickhull {
 public:
  Quickhull(std::span<const Vec3> points, Allocator* memory)
      : points_(points),
        facets_(memory),
        queue_(memory),
        next_(memory),
        fan_from_(memory),
        seen_(memory),
        fan_(memory),
        vacant_(memory) {}

  bool build(std::array<std::uint32_t, 4> start, std::size_t max_vertices) {
    if (!next_.resize(points_.size()) || !fan_from_.resize(points_.size())) return false;
    auto [a, b, c, d] = start;
    if (orientation(points_[a], points_[b], points_[c], points_[d]) > 0) std::swap(b, c);
    if (!add({{a, b, c}, {1, 2, 3}}) || !add({{b, a, d}, {0, 3, 2}}) || !add({{c, b, d}, {0, 1, 3}}) ||
        !add({{a, c, d}, {0, 2, 1}})) {
      return false;
    }
    for (std::uint32_t point = 0; point < points_.size(); ++point) assign(point);
    if (!enqueue_fan()) return false;
    // By Euler's formula, the triangles tell how many vertices there are.
    while (!queue_.empty() && (facets_.size() - vacant_.size()) / 2 + 2 < max_vertices) {
      std::pop_heap(queue_.begin(), queue_.end());
      const Candidate next = queue_.back();
      queue_.pop();
      if (facets_[next.facet].furthest == next.point && !grow(next.point, next.facet)) return false;
    }
    return true;
  }

  bool copy_surface(Array<HullTriangle>& triangles) {
    Array<std::uint32_t>& renamed = seen_;
    triangles.clear();
    if (!renamed.resize(facets_.size()) || !triangles.reserve(facets_.size() - vacant_.size())) return false;
    for (std::size_t i = 0; i < facets_.size(); ++i) {
      renamed[i] = static_cast<std::uint32_t>(triangles.size());
      if (!facets_[i].removed) triangles.push_reserved(facets_[i].triangle);
    }
    for (HullTriangle& triangle : triangles) {
      for (std::uint32_t& neighbour : triangle.neighbours) neighbour = renamed[neighbour];
    }
    return true;
  }

 private:
  struct Facet {
    HullTriangle triangle;
    /// Not of unit length.
    Point3 normal;
    /// Bounds the rounding in a height, for each unit of offset.
    double error;
    /// The points above it are a list. The furthest of them is so high, in units of the normal.
    double height = -1;
    std::uint32_t outside = kNoIndex, furthest = kNoIndex;
    bool removed = false;
  };
  struct Candidate {
    double distance;
    std::uint32_t point, facet;

    bool operator<(const Candidate& other) const {
      return std::tie(distance, other.point, other.facet) < std::tie(other.distance, point, facet);
    }
  };

  // A new facet joins the fan.
  bool add(const HullTriangle& triangle) {
    const Point3 first = widen(points_[triangle.corners[0]]);
    const Point3 u = widen(points_[triangle.corners[1]]) - first, v = widen(points_[triangle.corners[2]]) - first;
    const Facet facet{triangle, cross(u, v), kOrientationError * largest(cross_terms(u, v))};
    if (vacant_.empty()) return fan_.push(static_cast<std::uint32_t>(facets_.size())) && facets_.push(facet);
    const std::uint32_t slot = vacant_.back();
    vacant_.pop();
    facets_[slot] = facet;
    return fan_.push(slot);
  }

  // Negative unless the point is above the facet, which is decided exactly.
  double height_of(std::uint32_t point, const Facet& facet) const {
    const auto& corners = facet.triangle.corners;
    const Point3 offset = widen(points_[point]) - widen(points_[corners[0]]), size = magnitudes(offset);
    const double height = dot(facet.normal, offset);
    if (std::abs(height) > facet.error * (size.x + size.y + size.z)) return height;
    return orientation(points_[corners[0]], points_[corners[1]], points_[corners[2]], points_[point]) > 0 ? 0 : -1;
  }

  // A point that is above no facet of the fan is inside for good.
  void assign(std::uint32_t point) {
    for (const std::uint32_t index : fan_) {
      Facet& facet = facets_[index];
      const double height = height_of(point, facet);
      if (height < 0) continue;
      next_[point] = std::exchange(facet.outside, point);
      if (height > facet.height) facet.height = height, facet.furthest = point;
      return;
    }
  }

  bool enqueue_fan() {
    for (const std::uint32_t index : fan_) {
      const Facet& facet = facets_[index];
      if (facet.furthest == kNoIndex) continue;
      if (!queue_.push({facet.height > 0 ? facet.height / length(facet.normal) : 0, facet.furthest, index})) {
        return false;
      }
      std::push_heap(queue_.begin(), queue_.end());
    }
    fan_.clear();
    return true;
  }

  // Replaces the facets that `apex` sees with a fan from their horizon.
  bool grow(std::uint32_t apex, std::uint32_t first) {
    const auto remove = [&](std::uint32_t index) {
      facets_[index].removed = true, facets_[index].furthest = kNoIndex;
      return seen_.push(index);
    };
    seen_.clear();
    if (!remove(first)) return false;
    for (std::size_t i = 0; i < seen_.size(); ++i) {
      const HullTriangle old = facets_[seen_[i]].triangle;
      for (int edge = 0; edge < 3; ++edge) {
        const std::uint32_t beyond = old.neighbours[edge], from = old.corners[edge], to = old.corners[(edge + 1) % 3];
        if (facets_[beyond].removed) continue;
        if (height_of(apex, facets_[beyond]) >= 0) {
          if (!remove(beyond)) return false;
          continue;
        }
        if (!add({{from, to, apex}, {beyond, kNoIndex, kNoIndex}})) return false;
        HullTriangle& kept = facets_[beyond].triangle;
        kept.neighbours[kept.corners[0] == to ? 0 : kept.corners[1] == to ? 1 : 2] = fan_from_[from] = fan_.back();
      }
    }
    for (const std::uint32_t index : fan_) {
      HullTriangle& triangle = facets_[index].triangle;
      triangle.neighbours[1] = fan_from_[triangle.corners[1]];
      facets_[triangle.neighbours[1]].triangle.neighbours[2] = index;
    }
    for (const std::uint32_t index : seen_) {
      for (std::uint32_t point = facets_[index].outside, after = 0; point != kNoIndex; point = after) {
        after = next_[point];
        if (point != apex) assign(point);
      }
      if (!vacant_.push(index)) return false;
    }
    return enqueue_fan();
  }

  std::span<const Vec3> points_;
  Array<Facet> facets_;
  /// A heap.
  Array<Candidate> queue_;
  /// By point: the next in its facet's list, and the facet of the fan whose edge on the horizon starts there.
  Array<std::uint32_t> next_, fan_from_;
  /// Facets: those that the apex sees, those that replace them, and those whose slots are free.
  Array<std::uint32_t> seen_, fan_, vacant_;
};

// The point that measures most, or if that one is not `usable`, the first that is.
template <class Measure, class Usable>
std::optional<std::uint32_t> furthest_point(std::span<const Vec3> points, const Measure& measure,
                                            const Usable& usable) {
  std::uint32_t best = 0;
  double most = -1;
  for (std::uint32_t i = 0; i < points.size(); ++i) {
    if (const double size = measure(widen(points[i]) - widen(points[0])); size > most) most = size, best = i;
  }
  if (usable(points[best])) return best;
  const auto first = std::find_if(points.begin(), points.end(), usable);
  return first == points.end() ? std::nullopt : std::optional(static_cast<std::uint32_t>(first - points.begin()));
}

// Quickhull may take a point that ends up within a face or an edge. At a true corner three creases or more meet.
bool keep_corners(Array<Vec3>& points, std::span<const HullTriangle> triangles) {
  Array<std::uint32_t> creases(points.allocator());
  if (!creases.resize(points.size(), 0)) return false;
  for (const HullTriangle& triangle : triangles) {
    const auto [a, b, c] = triangle.corners;
    for (int edge = 0; edge < 3; ++edge) {
      const std::uint32_t from = triangle.corners[edge], to = triangle.corners[(edge + 1) % 3];
      if (from > to) continue;
      const auto& beyond = triangles[triangle.neighbours[edge]].corners;
      const std::uint32_t opposite = beyond[0] ^ beyond[1] ^ beyond[2] ^ from ^ to;
      if (orientation(points[a], points[b], points[c], points[opposite]) != 0) ++creases[from], ++creases[to];
    }
  }
  std::size_t kept = 0;
  for (std::size_t i = 0; i < points.size(); ++i) {
    if (creases[i] >= 3) points[kept++] = points[i];
  }
  points.set_size(kept);
  return true;
}

// Turns the surface of a pyramid into that of its base, with each triangle followed by its reverse.
bool flatten_pyramid(Array<HullTriangle>& triangles, std::uint32_t apex) {
  Array<std::uint32_t> renamed(triangles.allocator());
  Array<HullTriangle> plate(triangles.allocator());
  if (!renamed.resize(triangles.size()) || !plate.reserve(triangles.size())) return false;
  std::uint32_t count = 0;
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    const auto [a, b, c] = triangles[i].corners;
    renamed[i] = a == apex || b == apex || c == apex ? kNoIndex : 2 * count++;
  }
  for (std::size_t i = 0; i < triangles.size(); ++i) {
    if (renamed[i] == kNoIndex) continue;
    HullTriangle front = triangles[i];
    for (std::uint32_t& next : front.neighbours) next = renamed[next] == kNoIndex ? renamed[i] + 1 : renamed[next];
    plate.push_reserved(front);
    plate.push_reserved({{front.corners[0], front.corners[2], front.corners[1]},
                         {front.neighbours[2] ^ 1, front.neighbours[1] ^ 1, front.neighbours[0] ^ 1}});
  }
  triangles.swap(plate);
  return true;
}

// The triangles hold only if no point was dropped.
bool wrap_sorted_points(Array<Vec3>& points, std::size_t max_vertices, Array<HullTriangle>& triangles) {
  const Vec3 a = points[0];
  triangles.clear();
  const auto second = furthest_point(
      points.span(), [](Point3 p) { return dot(p, p); }, [&](Vec3 p) { return p != a; });
  if (!second) return true;
  const Vec3 b = points[*second];
  const Point3 line = widen(b) - widen(a);
  const auto third = furthest_point(
      points.span(), [&](Point3 p) { return dot(cross(line, p), cross(line, p)); },
      [&](Vec3 p) { return precise_normal(a, b, p) != kZero3; });
  if (!third) {
    points[1] = points.back();
    points.set_size(2);
    return true;
  }
  const Vec3 c = points[*third];
  const Point3 normal = precise_normal(a, b, c);
  const auto fourth = furthest_point(
      points.span(), [&](Point3 p) { return std::abs(dot(normal, p)); },
      [&](Vec3 p) { return orientation(a, b, c, p) != 0; });
  const auto apex = static_cast<std::uint32_t>(points.size());
  if (!fourth) {
    // A plate is found as the base of a pyramid, whose apex is well clear of it.
    const int axis = longest_axis(normal);
    const double rise = 4 * length(line) + largest(magnitudes(widen(a))) + 0x1p-100;
    if (!points.push(narrow(widen(a) + Point3(axis == 0, axis == 1, axis == 2) * rise))) return false;
  }
  Quickhull hull(points.span(), points.allocator());
  if (!hull.build({0, *second, *third, fourth.value_or(apex)}, max_vertices + (fourth ? 0 : 1)) ||
      !hull.copy_surface(triangles) || !keep_corners(points, triangles.span())) {
    return false;
  }
  if (fourth) return true;
  points.pop();
  return flatten_pyramid(triangles, apex);
}

}  // namespace

bool quickhull(Array<Vec3>& points, std::size_t max_vertices, Array<HullTriangle>& triangles) {
  // Sorted, and with no -0, the same points have the same indices, by which ties are broken.
  for (Vec3& point : points) point = narrow(widen(point));
  std::sort(points.begin(), points.end(),
            [](Vec3 a, Vec3 b) { return std::tie(a.x, a.y, a.z) < std::tie(b.x, b.y, b.z); });
  points.set_size(static_cast<std::size_t>(std::unique(points.begin(), points.end()) - points.begin()));
  const std::size_t given = points.size();
  if (!wrap_sorted_points(points, std::min(max_vertices, given), triangles)) return false;
  // Once more with the corners alone, so that even the diagonals of flat faces depend on nothing else.
  return points.size() == given || wrap_sorted_points(points, given, triangles);
}

}  // namespace carom
