// As checks.hpp, in three dimensions.
#pragma once
#include "base/checks.hpp"
#include "carom/geometry3.hpp"

namespace carom {

inline bool is_valid(Vec3 v) { return is_coordinate(v.x) && is_coordinate(v.y) && is_coordinate(v.z); }
inline bool is_valid(Quat q) { return is_valid(Vec3{q.x, q.y, q.z}) && is_coordinate(q.w) && q != Quat{0, 0, 0, 0}; }

/// is_coordinate() on so many floats, quickly.
bool are_coordinates(const void* floats, std::size_t count);

Status check(const char* what, Vec3 v);
Status check(Quat rotation);
Status check(const Pose3& pose);
Status check(const char* what, const Bounds3& bounds);
/// An error unless the matrix can be undone with little loss.
Status check(const Matrix3& matrix);

}  // namespace carom
