#pragma once
#include "base/checks.hpp"
#include "base/shared_block.hpp"
#include "carom/shapes.hpp"

namespace carom {

Status check(const Shape& shape);
/// Whether check() passes. For the commonest shapes it makes no Status.
inline bool is_valid(const Shape& shape) {
  if (const auto* circle = shape.as<Circle>()) return is_size(circle->radius);
  if (const auto* box = shape.as<Box>()) return is_size(box->width) && is_size(box->height);
  if (const auto* polygon = shape.as<Polygon>()) return detail::Access::handle(*polygon).get() != nullptr;
  return check(shape).ok();
}
/// Both, with `name` before the message of an error.
Status check(const char* name, const Shape& shape, const Pose& pose);
Status check_pair(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

}  // namespace carom
