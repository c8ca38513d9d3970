#pragma once
#include "carom/shapes.hpp"

namespace carom {

Status check(const Shape& shape);
/// Both, with `name` before the message of an error.
Status check(const char* name, const Shape& shape, const Pose& pose);
Status check_pair(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

}  // namespace carom
