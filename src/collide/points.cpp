// The public questions about a point and a shape, in both dimensions.
#include "carom/cast.hpp"
#include "carom/collide.hpp"
#include "carom/collide3.hpp"
#include "collide/shape_check.hpp"

namespace carom {
namespace {

template <class Round, class AnyShape, class AnyPose, class Vec>
Result<Vec> closest_point_to(const AnyShape& shape, const AnyPose& pose, Vec point) {
  CAROM_TRY(check("shape", shape, pose));
  CAROM_TRY(check("point", point));
  const auto found = distance_between(AnyShape(Round{0}), AnyPose{point}, shape, pose).value();
  if (std::isinf(found.distance))
    return Status(ErrorCode::invalid_shape, "the shape is empty, so it has no closest point");
  return found.distance == 0 ? point : found.point_b;
}

template <class Round, class AnyShape, class AnyPose, class Vec>
Result<bool> contains_point(const AnyShape& shape, const AnyPose& pose, Vec point) {
  CAROM_TRY(check("shape", shape, pose));
  CAROM_TRY(check("point", point));
  return overlaps(AnyShape(Round{0}), AnyPose{point}, shape, pose);
}

}  // namespace

Result<Vec2> closest_point(const Shape& shape, const Pose& pose, Vec2 point) {
  return closest_point_to<Circle>(shape, pose, point);
}
Result<Vec3> closest_point(const Shape3& shape, const Pose3& pose, Vec3 point) {
  return closest_point_to<Sphere>(shape, pose, point);
}
Result<bool> contains(const Shape& shape, const Pose& pose, Vec2 point) {
  return contains_point<Circle>(shape, pose, point);
}
Result<bool> contains(const Shape3& shape, const Pose3& pose, Vec3 point) {
  return contains_point<Sphere>(shape, pose, point);
}

}  // namespace carom
