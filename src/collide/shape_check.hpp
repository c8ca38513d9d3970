// Checks on callers' shapes and poses, in both dimensions.
#pragma once
#include "base/checks.hpp"
#include "carom/shapes.hpp"
#include "carom/shapes3.hpp"

namespace carom {

Status check(const Shape& shape);
Status check(const Shape3& shape);

/// Both, with `name` before the message of an error.
template <class AnyShape, class AnyPose = Pose>
Status check(const char* name, const AnyShape& shape, const AnyPose& pose) {
  if (Status status = check(shape); !status) return at(name, status);
  return is_valid(pose) ? Status() : at(name, check(pose));
}

template <class AnyShape, class AnyPose>
Status check_pair(const AnyShape& a, const AnyPose& pose_a, const AnyShape& b, const AnyPose& pose_b) {
  CAROM_TRY(check("a", a, pose_a));
  return check("b", b, pose_b);
}

}  // namespace carom
