// Minkowski portal refinement (MPR, Snethen) finds a tetrahedron of the difference a - b that holds the origin, and the
// expanding polytope algorithm (EPA) grows it to the nearest face. Neither needs care for degenerate cases here, since
// each checks its result and may give up. Round hulls that are almost concentric have more near faces than EPA has room
// for, so all faces of their difference are listed, by overlaying their Gauss maps.
#include "geometry/3d/hull_contact.hpp"

#include "base/noinline.hpp"

namespace carom {
namespace {

/// Hulls of dozens of vertices take about five. Only rounding makes the search go round.
constexpr int kMostPortalSteps = 32;
/// The squared sine of a corner so sharp that a face's normal would lose twenty bits.
constexpr double kSharpestCorner = 0x1p-40;

/// The overlay takes time for every edge. Hulls with more vertices than this between them go to the general path.
constexpr std::size_t kMostOverlaid = 4096;
/// The same if an inradius is below this share of the circumradius: an edge's two normals may then be all but opposite.
constexpr double kLeastOverlaidGirth = 1e-4;

// A point of the difference, and the point of a that gave it.
struct DifferencePoint {
  Point3 at, on_a;
};

struct Difference {
  DifferencePoint support(Point3 direction) const {
    const Point3 on_a = a.support(direction);
    return {on_a - frame_b(b.support(frame_b.basis.across(-direction))), on_a};
  }

  const HullOrBox &a, &b;
  const Frame3& frame_b;
  /// What rounding scales with.
  double size;
};

// Three support points, through which the ray from an inner point to the origin leaves.
class Portal {
 public:
  explicit Portal(const Difference& difference)
      : inner{difference.a.centre() - difference.frame_b(difference.b.centre()), difference.a.centre()},
        difference_(difference) {}

  Verdict search() {
    const Point3 from = inner.at;
    if (from == kZero3 || !reaches(-from, p)) return verdict_;
    Point3 direction = cross(p.at, from);
    if (dot(direction, direction) <= kSharpestCorner * dot(p.at, p.at) * dot(from, from)) direction = across_line(from);
    if (!reaches(direction, q)) return verdict_;
    if (dot(cross(p.at, q.at), from) > 0) std::swap(p, q);
    int steps = 0;
    for (;; ++steps) {
      if (steps == kMostPortalSteps || !reaches(cross(p.at - from, q.at - from), r)) return verdict_;
      const Point3 side = cross(r.at, from);
      const bool is_past_p = dot(side, p.at)<0, is_past_q = dot(side, q.at)> 0;
      if (!is_past_p && !is_past_q) break;
      (is_past_p ? q : p) = r;
    }
    for (DifferencePoint next; steps < kMostPortalSteps; ++steps) {
      direction = cross(q.at - p.at, r.at - p.at);
      if (dot(direction, p.at) >= 0) return Verdict::touching;
      if (!reaches(direction, next)) break;
      const Point3 side = cross(next.at, from);
      const bool of_p = dot(side, p.at) > 0, of_q = dot(side, q.at) > 0, of_r = dot(side, r.at) > 0;
      (of_p ? (of_q ? p : r) : (of_r ? q : p)) = next;
    }
    return verdict_;
  }

  /// A point of both shapes, which proves that they touch. None if rounding has spoilt the tetrahedron.
  std::optional<Point3> shared_point() const {
    const auto volume = [](Point3 u, Point3 v, Point3 w) { return std::abs(dot(u, cross(v - u, w - u))); };
    const double of_inner = volume(p.at, q.at, r.at), of_p = volume(q.at, r.at, inner.at);
    const double of_q = volume(r.at, p.at, inner.at), of_r = volume(p.at, q.at, inner.at);
    const double sum = (of_inner + of_p) + (of_q + of_r);
    const Point3 miss = (inner.at * of_inner + p.at * of_p) + (q.at * of_q + r.at * of_r);
    if (sum_of(magnitudes(miss)) >= kSlopShare / 2 * difference_.size * sum) return std::nullopt;
    return ((inner.on_a * of_inner + p.on_a * of_p) + (q.on_a * of_q + r.on_a * of_r)) * (1 / sum);
  }

  /// Seen from the inner point, the three run clockwise.
  DifferencePoint inner, p, q, r;

 private:
  // Whether the difference goes past the origin in a direction.
  bool reaches(Point3 direction, DifferencePoint& furthest) {
    furthest = difference_.support(direction);
    const double reach = dot(furthest.at, direction);
    if (reach > 0) return true;
    if (-reach > kClearShare * difference_.size * sum_of(magnitudes(direction))) verdict_ = Verdict::apart;
    return false;
  }

  const Difference& difference_;
  Verdict verdict_ = Verdict::undecided;
};

// A convex polyhedron round the origin that grows a corner at a time. Its loops choose without branching.
class InnerHull {
 public:
  struct Face {
    Point3 normal;
    double height;
  };

  bool start(const Portal& portal) {
    points_[0] = portal.p.at, points_[1] = portal.q.at, points_[2] = portal.r.at, points_[3] = portal.inner.at;
    std::fill_n(edges_, 4, 0);
    return add_face(0, 1, 2) && add_face(1, 0, 3) && add_face(2, 1, 3) && add_face(0, 2, 3);
  }

  const Face& face(int index) const { return faces_[index]; }
  int lowest_face() const {
    // Heights order as their bits do, and the last few of those can hold the index.
    std::uint64_t least = keys_[0];
    for (int i = 1; i < face_count_; ++i) least = std::min(least, keys_[i] | static_cast<std::uint64_t>(i));
    return static_cast<int>(least & kIndexBits);
  }
  /// A face that is as low as the way out but looks another way, or -1.
  int rival_of(const Mtv3& way_out, double tie) const {
    for (int i = 0; i < face_count_; ++i) {
      if (faces_[i].height > way_out.depth + tie) continue;
      if (largest(magnitudes(faces_[i].normal - way_out.normal)) > kSameDirection) return i;
    }
    return -1;
  }

  bool is_full() const { return point_count_ == kMostPoints; }
  bool add(Point3 point, double slop) {
    const int apex = point_count_++;
    points_[apex] = point, edges_[apex] = 0;
    std::uint8_t seen[kMostFaces + 1];
    int seen_count = 0;
    for (int i = 0; i < face_count_; ++i) {
      seen[seen_count] = static_cast<std::uint8_t>(i);
      seen_count += dot(faces_[i].normal, point) > faces_[i].height + slop ? 1 : 0;
    }
    // The horizon: the edges of the faces that it sees, less those that two of them share.
    const std::span<const std::uint8_t> removed(seen, static_cast<std::size_t>(seen_count));
    for (const std::uint8_t index : removed) {
      const auto [i, j, k] = corners_[index];
      edges_[i] |= bit(j), edges_[j] |= bit(k), edges_[k] |= bit(i);
    }
    std::array<std::uint8_t, 2> rim[3 * kMostFaces + 1];
    int rim_count = 0;
    for (const std::uint8_t index : removed) {
      const auto [i, j, k] = corners_[index];
      rim[rim_count] = {i, j}, rim_count += (edges_[j] & bit(i)) == 0 ? 1 : 0;
      rim[rim_count] = {j, k}, rim_count += (edges_[k] & bit(j)) == 0 ? 1 : 0;
      rim[rim_count] = {k, i}, rim_count += (edges_[i] & bit(k)) == 0 ? 1 : 0;
    }
    while (seen_count > 0) {
      const int index = seen[--seen_count];
      for (const std::uint8_t corner : corners_[index]) edges_[corner] = 0;
      --face_count_;
      faces_[index] = faces_[face_count_], corners_[index] = corners_[face_count_], keys_[index] = keys_[face_count_];
    }
    if (rim_count < 3 || face_count_ + rim_count > kMostFaces) return false;
    for (int i = 0; i < rim_count; ++i) {
      if (!add_face(rim[i][0], rim[i][1], static_cast<std::uint8_t>(apex))) return false;
    }
    return true;
  }

 private:
  /// A bit for each point fits a word, and all fits the stack of a job fiber.
  static constexpr int kMostPoints = 64, kMostFaces = 2 * kMostPoints;
  static constexpr std::uint64_t kIndexBits = kMostFaces - 1;

  static std::uint64_t bit(std::uint8_t index) { return std::uint64_t{1} << index; }

  bool add_face(std::uint8_t i, std::uint8_t j, std::uint8_t k) {
    const Point3 u = points_[i] - points_[k], v = points_[j] - points_[k], area = cross(u, v);
    const double squared = dot(area, area), scale = 1 / std::sqrt(squared), height = dot(area, points_[k]) * scale;
    faces_[face_count_] = {area * scale, height};
    keys_[face_count_] = bits_as<std::uint64_t>(std::abs(height)) & ~kIndexBits;
    corners_[face_count_++] = {i, j, k};
    return squared > kSharpestCorner * dot(u, u) * dot(v, v);
  }

  Point3 points_[kMostPoints];
  /// For each point, the ends of the edges from it that the new point sees.
  std::uint64_t edges_[kMostPoints];
  Face faces_[kMostFaces];
  std::uint64_t keys_[kMostFaces];
  std::array<std::uint8_t, 3> corners_[kMostFaces];
  int point_count_ = 4, face_count_ = 0;
};

// Turns a direction from `from` to `from + turn`, and calls visit(share, vertex) as the support passes over each edge.
template <class Visit>
void trace_support(const Polyhedron& hull, Point3 from, Point3 turn, const Visit& visit) {
  for (std::uint32_t at = hull.support(from);;) {
    std::uint32_t next = at;
    double first = 1;
    for (const Spoke& spoke : hull.spokes_of(at)) {
      const Point3 edge = hull.vertex(spoke.to) - hull.vertex(at);
      // Each step is a sure gain along the turn, so the walk ends.
      const double rise = dot(turn, edge), lag = -dot(from, edge);
      if (rise > kSumRounding * dot(magnitudes(turn), magnitudes(edge)) && lag < first * rise)
        first = lag / rise, next = spoke.to;
    }
    if (next == at) return;
    visit(std::max(first, 0.0), hull.vertex(at));
    at = next;
  }
}

CAROM_NOINLINE std::optional<Mtv3> nearest_by_overlay(const Difference& difference) {
  const Polyhedron *a = difference.a.hull, *b = difference.b.hull;
  const auto is_stout = [](const Polyhedron* hull) {
    return hull && hull->inradius > kLeastOverlaidGirth * hull->circumradius;
  };
  if (!is_stout(a) || !is_stout(b) || a->vertices.size() + b->vertices.size() > kMostOverlaid) return std::nullopt;
  const Frame3& frame = difference.frame_b;
  const double tie = kTie * difference.size;
  Gap3 best{{1, 0, 0}, -kInfinity};
  const auto offer = [&](Point3 normal) {
    best = wider_of(best, {normal, -dot(normal, difference.support(normal).at)}, tie);
  };
  for (std::size_t i = 0; i < b->triangles.size(); ++i) offer(-frame.basis(b->planes[i].normal));
  for (std::size_t i = 0; i < a->triangles.size(); ++i) {
    const Point3 from = a->planes[i].normal;
    offer(from);
    for (std::size_t edge = 0; edge < 3; ++edge) {
      const std::uint32_t beyond = a->triangles[i].neighbours[edge];
      if (beyond < i) continue;
      const Point3 turn = a->planes[beyond].normal - from, on_a = a->vertex(a->triangles[i].corners[edge]);
      trace_support(*b, frame.basis.across(-from), frame.basis.across(-turn), [&](double share, Point3 on_b) {
        const Point3 normal = unit(from + turn * share);
        if (dot(normal, frame(on_b) - on_a) >= best.distance - tie) offer(normal);
      });
    }
  }
  return Mtv3{best.normal, -best.distance};
}

CAROM_NOINLINE CAROM_FLATTEN std::optional<Mtv3> nearest_face(const Difference& difference, const Portal& portal) {
  const double slop = kSlopShare * difference.size, tie = kTie * difference.size;
  InnerHull inner;
  if (!inner.start(portal)) return std::nullopt;
  std::optional<Mtv3> best;
  for (;;) {
    // Once the nearest is known, any face that is as near and looks another way must prove not to be a tie.
    const int index = best ? inner.rival_of(*best, tie) : inner.lowest_face();
    if (index < 0) return best;
    const InnerHull::Face& face = inner.face(index);
    const Point3 point = difference.support(face.normal).at;
    const double reach = dot(face.normal, point);
    if (face.height < -tie || reach <= kClearShare * difference.size) return std::nullopt;
    if (reach - face.height <= tie) {
      if (best) return std::nullopt;
      best = {face.normal, reach};
    } else if (inner.is_full()) {
      return nearest_by_overlay(difference);
    } else if (!inner.add(point, slop)) {
      return std::nullopt;
    }
  }
}

}  // namespace

CAROM_FLATTEN Verdict hull_against_hull(const HullOrBox& a, const HullOrBox& b, const Frame3& frame_b,
                                        Penetration3* found) {
  const Difference difference{a, b, frame_b, a.magnitude() + b.magnitude() + largest(magnitudes(frame_b.origin)) / 2};
  Portal portal(difference);
  if (const Verdict verdict = portal.search(); verdict != Verdict::touching) return verdict;
  const std::optional<Point3> point = portal.shared_point();
  if (!point) return Verdict::undecided;
  if (!found) return Verdict::touching;
  const std::optional<Mtv3> mtv = nearest_face(difference, portal);
  if (!mtv) return Verdict::undecided;
  *found = {mtv->normal, mtv->depth, *point};
  return Verdict::touching;
}

}  // namespace carom
