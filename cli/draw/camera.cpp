#include "draw/camera.hpp"

#include <limits>
#include <numbers>

#include "loaded_scene.hpp"

namespace carom::cli {
namespace {

/// In radii of the scene. From nearer, perspective would distort it.
constexpr double kDistance = 3.5;
constexpr double kFrameMargin = 0.06;
constexpr double kNarrowest = 0.4;

double radians(double degrees) { return degrees * std::numbers::pi / 180; }

/// The turn `first`, and then the one that takes a unit `direction` to +x or -x, whichever is nearer.
Quat onto_x_axis(Point3 direction, Quat first) {
  const Point3 x_axis{direction.x < 0 ? -1.0 : 1.0, 0, 0};
  const Point3 u = cross(direction, x_axis), v{first.x, first.y, first.z};
  const double s = 1 + dot(direction, x_axis), t = first.w;
  const Point3 axis = v * s + u * t + cross(u, v);
  const double w = s * t - dot(u, v), size = std::hypot(length(axis), w);
  const Vec3 part = narrow(axis * (1 / size));
  return {part.x, part.y, part.z, static_cast<float>(w / size)};
}

/// Fits the picture to its content. It knows shapes only by their bounds, which it takes along any direction.
class Framer {
 public:
  Framer(const Camera& camera, std::span<const Body3> bodies, std::span<const Point3> marks)
      : camera_(camera), marks_(marks) {
    for (const Body3& body : bodies) {
      if (const std::optional<Shape3> shape = framed(body.shape)) {
        bodies_.push_back({*shape, pose_of(body), require(bounds_of(*shape, pose_of(body)))});
      }
    }
  }

  void fit(Camera& camera, int size) const {
    Point low{-slope_toward(camera.right * -1), -slope_toward(camera.up * -1)};
    Point high{slope_toward(camera.right), slope_toward(camera.up)};
    constexpr double kSmallest = 1e-3, kOfWholeSphere = 1.05 / kDistance;
    if (!(std::max(high.x - low.x, high.y - low.y) > kSmallest)) {
      low = {-kOfWholeSphere, -kOfWholeSphere};
      high = {kOfWholeSphere, kOfWholeSphere};
    }
    const double longer = std::max(high.x - low.x, high.y - low.y);
    camera.focal = size / (longer * (1 + 2 * kFrameMargin));
    const auto pixels = [&](double span) {
      return static_cast<int>(
          std::lround(std::max((span + 2 * kFrameMargin * longer) * camera.focal, kNarrowest * size)));
    };
    camera.width = pixels(high.x - low.x);
    camera.height = pixels(high.y - low.y);
    camera.axis = {(camera.width - (low.x + high.x) * camera.focal) / 2,
                   (camera.height + (low.y + high.y) * camera.focal) / 2};
  }

 private:
  struct BoundedBody {
    Shape3 shape;
    Pose3 pose;
    Bounds3 bounds;
  };

  /// The slope, from the camera's axis, of the plane through the eye that just clears all on that side. Each step cuts
  /// the error to a third or less, since nothing is much nearer or farther than the centre.
  double slope_toward(Point3 side) const {
    if (bodies_.empty() && marks_.empty()) return 0;
    double slope = 0;
    for (int step = 0; step < 4; ++step) {
      const Point3 normal = side - camera_.forward * slope;
      slope += reach_along(unit(normal)) * length(normal) / (kDistance * camera_.radius);
    }
    return slope;
  }

  /// From the eye.
  double reach_along(Point3 direction) const {
    double reach = -std::numeric_limits<double>::infinity();
    for (const Point3 mark : marks_) reach = std::max(reach, dot(mark - camera_.eye, direction));
    const Point3 outward{std::abs(direction.x), std::abs(direction.y), std::abs(direction.z)};
    for (const auto& [shape, pose, bounds] : bodies_) {
      const double at_most =
          dot(centre_of(bounds) - camera_.eye, direction) + dot(widen(bounds.max) - centre_of(bounds), outward);
      if (at_most <= reach) continue;
      const Bounds3 turned = require(bounds_of(shape, Pose3{.rotation = onto_x_axis(direction, pose.rotation)}));
      const double own = direction.x < 0 ? -turned.min.x : turned.max.x;
      reach = std::max(reach, std::min(at_most, dot(widen(pose.position) - camera_.eye, direction) + own));
    }
    return reach;
  }

  const Camera& camera_;
  std::span<const Point3> marks_;
  std::vector<BoundedBody> bodies_;
};

}  // namespace

Camera choose_camera(std::span<const Body3> bodies, std::span<const Vec3> also_shown, const Viewpoint& viewpoint,
                     int size) {
  const Bounds3 solid = extent_of(bodies).value_or(Bounds3{});
  const auto diagonal_of = [](const Bounds3& bounds) { return length(widen(bounds.max) - widen(bounds.min)); };
  Bounds3 extent = solid;
  std::vector<Point3> marks;
  for (const Vec3 mark : also_shown) {
    // A ray to the horizon must not shrink the bodies to a dot.
    if (diagonal_of(solid) > 0 && diagonal_of(joined(solid, {mark, mark})) > 2.5 * diagonal_of(solid)) continue;
    marks.push_back(widen(mark));
    extent = joined(extent, {mark, mark});
  }

  Camera camera{.sky = viewpoint.z_up ? Point3{0, 0, 1} : Point3{0, 1, 0}, .centre = centre_of(extent)};
  // Far from the origin, an eye too near a lone point would be rounded onto it.
  camera.radius = std::max(diagonal_of(extent) > 0 ? diagonal_of(extent) / 2 : 1, 1e-9 * length(camera.centre));
  const Point3 east{1, 0, 0}, front = cross(east, camera.sky);
  const double turn = radians(viewpoint.turn), tilt = radians(viewpoint.tilt);
  camera.right = east * std::cos(turn) - front * std::sin(turn);
  camera.forward = cross(camera.sky, camera.right) * std::cos(tilt) - camera.sky * std::sin(tilt);
  camera.eye = camera.centre - camera.forward * (kDistance * camera.radius);
  if (viewpoint.eye) {
    camera.eye = widen(*viewpoint.eye);
    const Point3 sight = (viewpoint.target ? widen(*viewpoint.target) : camera.centre) - camera.eye;
    if (length(sight) == 0)
      throw std::runtime_error("--eye is at the very point that it looks at; give another --target");
    camera.forward = unit(sight);
    const Point3 level = cross(camera.forward, camera.sky);
    camera.right = length(level) > 0 ? unit(level) : east;
  }
  camera.up = cross(camera.right, camera.forward);

  if (viewpoint.eye) {
    camera.width = size;
    camera.height = size * 3 / 4;
    camera.focal = size / (2 * std::tan(radians(30)));
    camera.axis = {camera.width / 2.0, camera.height / 2.0};
    return camera;
  }
  Framer(camera, bodies, marks).fit(camera, size);
  return camera;
}

}  // namespace carom::cli
