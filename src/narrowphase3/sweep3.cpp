#include "narrowphase3/sweep3.hpp"

#include "narrowphase3/contact3.hpp"
#include "narrowphase3/mesh_escape.hpp"
#include "narrowphase3/placed3.hpp"
#include "solids/closest3.hpp"
#include "solids/gap3.hpp"

namespace carom {
namespace {

Point3 point_of(const Stop3& stop, const Convex3& target, const Convex3& moving, Point3 by) {
  if (stop.inside) return common_point(target, moving);
  return closest_between(target, moving.moved(by * stop.time)).on_a + stop.normal * target.radius;
}

Strike3 strike_at(const Stop3& stop, Point3 point, Vec3 viewpoint) {
  return {{.fraction = narrow(std::min(stop.time, 2.0)),
           .point = narrow(point + widen(viewpoint)),
           .normal = narrow_normal(stop.normal),
           .started_inside = stop.inside},
          stop.order};
}

class MeshSweep {
 public:
  MeshSweep(const PlacedMesh& mesh, const Convex3& moving, const Course3& course)
      : mesh_(mesh), moving_(moving), course_(course) {}

  std::optional<Strike3> run(double limit, Vec3 viewpoint) {
    const double sunk = course_.starts_clear ? 0 : depth_at_start();
    if (sunk == 0) {
      cast(course_, limit);
    } else if (const MeshMeeting out = way_out(); course_.runs_into(out.meeting.normal)) {
      first_ = {0, out.meeting.normal, 0, true}, triangle_ = out.triangle;
    } else if (out.meeting.depth > 4 * sunk && 2 * (sunk + course_.tolerance) < moving_.radius &&
               !is_along(out.meeting.normal)) {
      // It is wedged, as under a low ceiling, and the way out is through a wall. Lifted out, it would miss the others.
      cast(course_.allowing(sunk), limit);
    } else {
      cast_lifted(out.meeting);
    }
    return first_ ? std::optional(strike(viewpoint)) : std::nullopt;
  }

 private:
  // In any one triangle. Zero if that is within the tolerance.
  double depth_at_start() const {
    double deepest = 0;
    mesh_.for_each_near(moving_.bounds(), [&](const Facet& facet) {
      const Convex3& piece = facet.piece;
      const double level = -std::max({deepest, course_.tolerance, 8 * slop_between(piece, moving_)});
      if (piece.normal != kZero3 && gap_either_way(piece, moving_, piece.normal).distance >= level) return true;
      if (const double gap = gap_between(piece, moving_).distance; gap < level) deepest = -gap;
      return true;
    });
    return deepest;
  }

  bool is_along(Point3 direction) const { return dot(course_.by, direction) >= (1 - 1e-6) * length(course_.by); }

  // A contact need not be the same both ways round, and a move along either must be free.
  MeshMeeting way_out() const {
    const MeshMeeting first = meeting_of(mesh_, moving_);
    if (is_along(first.meeting.normal)) return first;
    MeshMeeting second = meeting_of(mesh_.mirrored(), moving_.mirrored());
    second.meeting.normal = -second.meeting.normal;
    return dot(course_.by, second.meeting.normal) > dot(course_.by, first.meeting.normal) ? second : first;
  }

  void keep(const std::optional<Stop3>& stop, std::uint32_t index) {
    if (stop && (!first_ || std::pair(stop->order, index) < std::pair(first_->order, triangle_))) {
      first_ = stop, triangle_ = index;
    }
  }

  void cast(const Course3& course, double limit) {
    mesh_.along(moving_.bounds(), course.by * course.horizon, course.share_to_search(limit), [&](const Facet& facet) {
      keep(stop_of(facet.piece, moving_, course, limit), facet.index);
      if (first_) limit = std::min(limit, first_->order);
      return course.share_to_search(limit);
    });
  }

  // While a shape is sunk in a floor, it meets the edges of the floor's triangles. Lifted out, it would not. So a
  // triangle must also stop the lifted shape, which keeps level until the real one has risen to it.
  void cast_lifted(const Meeting3& out) {
    const double rise = std::max(0.0, dot(course_.by, out.normal)), risen = rise > 0 ? out.depth / rise : kInfinity;
    Course3 level = course_, rest = course_;
    level.by = course_.by - out.normal * rise, level.horizon = std::min(course_.horizon, risen);
    rest.horizon = course_.horizon - risen;
    const Convex3 lifted = moving_.moved(out.normal * out.depth);
    mesh_.along(moving_.bounds(), course_.by * course_.horizon, 1, [&](const Facet& facet) {
      if (!stop_of(facet.piece, moving_, course_, kInfinity)) return 1.0f;
      std::optional<Stop3> stop = stop_of(facet.piece, lifted, level, kInfinity);
      if (!stop && rest.horizon > 0) {
        stop = stop_of(facet.piece, moving_.moved(course_.by * risen), rest, kInfinity);
        if (stop) stop->time += risen, stop->order += risen;
      }
      if (stop) stop->inside = false;
      keep(stop, facet.index);
      return 1.0f;
    });
  }

  Strike3 strike(Vec3 viewpoint) const {
    const Corners corners = mesh_.corners(triangle_);
    const Convex3 triangle = Convex3::triangle(corners);
    const Point3 point = point_of(*first_, triangle, moving_, course_.by);
    Strike3 made = strike_at(*first_, point, viewpoint);
    const std::array<double, 3> weights = weights_at(corners, point);
    const double facing = dot(triangle.normal, first_->normal);
    made.hit.triangle = triangle_;
    made.hit.tag = mesh_.data().tag_of(triangle_);
    made.hit.barycentrics = {narrow(weights[0]), narrow(weights[1]), narrow(weights[2])};
    made.hit.back_face = (mesh_.basis().determinant() < 0 ? -facing : facing) < -1e-9;
    return made;
  }

  const PlacedMesh& mesh_;
  const Convex3& moving_;
  const Course3& course_;
  std::optional<Stop3> first_;
  std::uint32_t triangle_ = 0;
};

}  // namespace

Status check_sweep(const char* name, const Shape3& shape, const Pose3& pose, Vec3 by) {
  CAROM_TRY(check(name, shape, pose));
  if (shape.as<Sphere>() || shape.as<Capsule3>()) return check("by", by);
  return at(name, {ErrorCode::unsupported, shape.as<Mesh>() ? "a mesh cannot be swept, only a sphere or a capsule"
                                                            : "a box cannot be swept, only a sphere or a capsule"});
}

Sweeper::Sweeper(const Shape3& shape, const Pose3& pose, Vec3 by, std::optional<float> tolerance,
                 const MeshKernels& kernels)
    : moving_(convex_of(shape, pose, pose.position)),
      viewpoint_(pose.position),
      by_(widen(by)),
      size_(largest(moving_.bounds().size())),
      tolerance_(1e-5 * size_ + 0x1p-22 * moving_.bounds().moved(widen(viewpoint_)).magnitude() + 1e-12 * length(by_)),
      kernels_(kernels) {
  // Below a millionth of the default lies the rounding of the arithmetic itself.
  if (tolerance) tolerance_ = std::max<double>(*tolerance, 1e-6 * tolerance_);
}

Rect3 Sweeper::start_bounds() const {
  const Rect3 bounds = moving_.bounds().grown(tolerance_).moved(widen(viewpoint_));
  return bounds.grown(0x1p-30 * (bounds.magnitude() + moving_.magnitude + length(by_)));
}

bool Sweeper::starts_touching(const Shape3& shape, const Pose3& pose) const {
  const Convex3 padded = moving_.grown(tolerance_);
  if (const Mesh* mesh = shape.as<Mesh>()) return touches(PlacedMesh(*mesh, pose, viewpoint_, kernels_), padded);
  return touches(convex_of(shape, pose, viewpoint_), padded);
}

Course3 Sweeper::course(bool touching) const {
  return {by_, size_, touching ? std::optional(tolerance_) : std::nullopt};
}

std::optional<Strike3> Sweeper::strike(const Shape3& shape, const Pose3& pose, const Course3& course,
                                       double limit) const {
  if (const Mesh* mesh = shape.as<Mesh>()) {
    const PlacedMesh placed(*mesh, pose, viewpoint_, kernels_);
    return MeshSweep(placed, moving_, course).run(limit, viewpoint_);
  }
  const Convex3 target = convex_of(shape, pose, viewpoint_);
  const std::optional<Stop3> stop = stop_of(target, moving_, course, limit);
  if (!stop) return std::nullopt;
  return strike_at(*stop, point_of(*stop, target, moving_, by_), viewpoint_);
}

}  // namespace carom
