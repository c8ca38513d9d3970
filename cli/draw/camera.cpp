#include "draw/camera.hpp"

#include <numbers>

#include "extent3.hpp"

namespace carom::cli {
namespace {

/// In radii of the scene. From nearer, perspective would distort it.
constexpr double kDistance = 3.5;
constexpr double kFrameMargin = 0.06;
constexpr double kNarrowest = 0.4;
/// Past this many vertices in all, meshes are framed by their bounds.
constexpr std::size_t kMostFramedVertices = 20'000'000;

double radians(double degrees) { return degrees * std::numbers::pi / 180; }

/// The bounds of the picture's content, as slopes from the camera's axis.
class Framer {
 public:
  explicit Framer(const Camera& camera) : camera_(camera) {}

  void add(Point3 point, double radius = 0) {
    const double depth = camera_.depth_of(point);
    const carom::Point slope{dot(point - camera_.eye, camera_.right) / depth,
                             dot(point - camera_.eye, camera_.up) / depth};
    slopes_.add(Rect{slope, slope}.grown(1.05 * radius / depth));
  }

  void add(const Body3& body) {
    const Basis turn = Basis::of(body.rotation);
    const Point3 origin = widen(body.position);
    if (const auto* sphere = body.shape.as<Sphere>()) return add(origin, sphere->radius);
    if (const auto* capsule = body.shape.as<Capsule3>()) {
      add(origin + turn(widen(capsule->from)), capsule->radius);
      return add(origin + turn(widen(capsule->to)), capsule->radius);
    }
    if (const auto* box = body.shape.as<Box3>()) {
      const Point3 half = widen(Vec3{box->width, box->height, box->depth}) * 0.5;
      return add_corners({-half, half}, turn, origin);
    }
    const std::optional<Bounds3> extent = extent_of3({&body, 1});
    if (!extent) return;
    const Mesh& mesh = *body.shape.as<Mesh>();
    vertices_ += mesh.vertices().size();
    const Rect3 bounds = widen(*extent);
    if (vertices_ > kMostFramedVertices) return add_corners(bounds, {}, kZero3);
    const Basis basis = turn * Basis::of(mesh.matrix());
    // A vertex that no triangle uses may lie anywhere.
    for (const Vec3 vertex : mesh.vertices())
      add(lowest(highest(origin + basis(widen(vertex)), bounds.min), bounds.max));
  }

  void fit(Camera& camera, int size) {
    if (slopes_.empty() || slopes_.size() == carom::Point{0, 0}) add(camera.centre, camera.radius);
    const double longer = std::max(slopes_.size().x, slopes_.size().y);
    camera.focal = size / (longer * (1 + 2 * kFrameMargin));
    const auto pixels = [&](double span) {
      return static_cast<int>(
          std::lround(std::max((span + 2 * kFrameMargin * longer) * camera.focal, kNarrowest * size)));
    };
    camera.width = pixels(slopes_.size().x);
    camera.height = pixels(slopes_.size().y);
    camera.axis = {camera.width / 2.0 - slopes_.centre().x * camera.focal,
                   camera.height / 2.0 + slopes_.centre().y * camera.focal};
  }

 private:
  void add_corners(const Rect3& box, const Basis& basis, Point3 origin) {
    for (const double x : {box.min.x, box.max.x}) {
      for (const double y : {box.min.y, box.max.y}) {
        for (const double z : {box.min.z, box.max.z}) add(origin + basis(Point3{x, y, z}));
      }
    }
  }

  const Camera& camera_;
  Rect slopes_;
  std::size_t vertices_ = 0;
};

}  // namespace

Camera choose_camera(std::span<const Body3> bodies, std::span<const Vec3> also_shown, const Viewpoint& viewpoint,
                     int size) {
  Rect3 extent = widen(extent_of3(bodies).value_or(Bounds3{}));
  // A ray to the horizon must not shrink the bodies to a dot.
  const Rect3 nearby = extent.grown(length(extent.size()) > 0 ? length(extent.size()) : carom::kInfinity);
  std::vector<Point3> marks;
  for (const Vec3 mark : also_shown) {
    if (!nearby.meets({widen(mark), widen(mark)})) continue;
    marks.push_back(widen(mark));
    extent.add(marks.back());
  }

  Camera camera{.sky = viewpoint.z_up ? Point3{0, 0, 1} : Point3{0, 1, 0}, .centre = extent.centre()};
  // Far from the origin, an eye too near a lone point would be rounded onto it.
  camera.radius = std::max(length(extent.size()) > 0 ? length(extent.size()) / 2 : 1, 1e-9 * extent.magnitude());
  const Point3 east{1, 0, 0}, front = cross(east, camera.sky);
  const double turn = radians(viewpoint.turn), tilt = radians(viewpoint.tilt);
  camera.right = east * std::cos(turn) - front * std::sin(turn);
  camera.forward = cross(camera.sky, camera.right) * std::cos(tilt) - camera.sky * std::sin(tilt);
  camera.eye = camera.centre - camera.forward * (kDistance * camera.radius);
  if (viewpoint.eye) {
    camera.eye = widen(*viewpoint.eye);
    const Point3 sight = (viewpoint.target ? widen(*viewpoint.target) : camera.centre) - camera.eye;
    if (sight == kZero3) throw std::runtime_error("--eye is at the very point that it looks at; give another --target");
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
  Framer framer(camera);
  for (const Body3& body : bodies) framer.add(body);
  for (const Point3 mark : marks) framer.add(mark);
  framer.fit(camera, size);
  return camera;
}

}  // namespace carom::cli
