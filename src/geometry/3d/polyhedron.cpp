// Support points by hill climbing from a cube map of seeds, and rays by clipping to planes (Cyrus and Beck).
#include "geometry/3d/polyhedron.hpp"

#include "geometry/3d/orientation.hpp"

namespace carom {
namespace {

/// With more triangles, a ray finds the few planes that matter by walking over the surface.
constexpr std::size_t kMostClipped = 128;
/// Unless the inradius is below this share of the circumradius: from the centre, triangles are then seen edge on.
constexpr double kLeastWalkedGirth = 1e-4;

// The stretch of a ray that is behind every plane so far.
class RayClip {
 public:
  RayClip(Point3 from, Point3 by) : from_(from), by_(by) {}

  /// The plane is moved out by `slop`. False once nothing is left.
  bool cut(const Plane3& plane, double slop) {
    const double above = plane.height_of(from_) - slop, closing = -dot(plane.normal, by_);
    if (above > enter_ * closing) {
      if (above > leave_ * closing || closing <= 0) return false;
      enter_ = above / closing, plane_ = &plane;
    } else if (above > leave_ * closing) {
      leave_ = above / closing;
    }
    return true;
  }

  Point3 first_point() const { return from_ + by_ * enter_; }
  const Plane3* last_entered() const { return plane_; }
  PolyhedronEntry entry() const {
    if (!plane_) return {0, nullptr};
    return {std::min(plane_->height_of(from_) / -dot(plane_->normal, by_), leave_), plane_};
  }

 private:
  Point3 from_, by_;
  double enter_ = 0, leave_ = 1;
  const Plane3* plane_ = nullptr;
};

// Walks to the triangle that lies in a direction from the centre. Only rounding could make it go in circles, so false
// means that it has run out of `steps`.
bool walk_to_triangle(const Polyhedron& hull, Point3 direction, std::uint32_t& at, std::size_t& steps) {
  for (; steps > 0; --steps) {
    const HullTriangle& triangle = hull.triangles[at];
    const Point3 arms[] = {hull.vertex(triangle.corners[0]) - hull.centre,
                           hull.vertex(triangle.corners[1]) - hull.centre,
                           hull.vertex(triangle.corners[2]) - hull.centre};
    int edge = 0;
    while (edge < 3 && dot(cross(arms[edge], arms[(edge + 1) % 3]), direction) >= 0) ++edge;
    if (edge == 3) return --steps, true;
    at = triangle.neighbours[edge];
  }
  return false;
}

}  // namespace

std::uint32_t Polyhedron::climb(std::uint32_t from, Point3 direction) const {
  const Point3 error = magnitudes(direction) * kOrientationError;
  for (;;) {
    // Each step is a sure gain, so the climb ends. An edge's own rounding is all that can hide one, however short it
    // is.
    const Point3 here = vertex(from);
    std::uint32_t best = from;
    double most = 0;
    for (const Spoke& spoke : spokes_of(from)) {
      const Point3 edge = vertex(spoke.to) - here;
      const double gain = dot(direction, edge) - dot(error, magnitudes(edge));
      best = gain > most ? spoke.to : best;
      most = std::max(most, gain);
    }
    if (best == from) return from;
    from = best;
  }
}

std::uint32_t Polyhedron::seed_for(Point3 direction) const {
  const int axis = longest_axis(direction);
  const double parts[] = {direction.x, direction.y, direction.z, direction.x, direction.y};
  const double ahead = std::abs(parts[axis]);
  if (!(ahead > 0)) return 0;
  const auto cell = [&](double part) {
    return std::min(static_cast<int>((part / ahead + 1) * 0.5 * seed_side), seed_side - 1);
  };
  const int side = 2 * axis + (parts[axis] < 0 ? 1 : 0);
  const int index = (side * seed_side + cell(parts[axis + 1])) * seed_side + cell(parts[axis + 2]);
  return seeds[static_cast<std::size_t>(index)];
}

const PolyhedronFace& Polyhedron::face_toward(Point3 direction) const {
  const std::span<const Spoke> around = spokes_of(support(direction));
  const PolyhedronFace* best = &faces[face_of[around[0].triangle]];
  for (const Spoke& spoke : around) {
    const PolyhedronFace& face = faces[face_of[spoke.triangle]];
    if (dot(face.normal, direction) > dot(best->normal, direction)) best = &face;
  }
  return *best;
}

std::optional<PolyhedronEntry> Polyhedron::cast_ray(Point3 from, Point3 by, double slop) const {
  RayClip clip(from, by);
  if (triangles.size() > kMostClipped && inradius > kLeastWalkedGirth * circumradius) {
    // Newton's method: move on to the plane of the triangle that lies between the point and the centre.
    std::uint32_t at = spokes_of(support(from - centre))[0].triangle;
    for (std::size_t steps = triangles.size(); walk_to_triangle(*this, clip.first_point() - centre, at, steps);) {
      const Plane3* before = clip.last_entered();
      if (!clip.cut(planes[at], slop)) return std::nullopt;
      if (clip.last_entered() == before) return clip.entry();
    }
  }
  // The bounds come last among the planes, and rule out most rays. Bevels stand further out, so that a face wins a tie.
  for (std::size_t i = planes.size(); i-- > 0;) {
    if (!clip.cut(planes[i], i < triangles.size() ? slop : 4 * slop)) return std::nullopt;
  }
  return clip.entry();
}

}  // namespace carom
