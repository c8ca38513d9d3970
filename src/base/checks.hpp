// Checks on callers' values, and the errors that name what is wrong.
#pragma once
#include <cmath>
#include <cstddef>
#include <string>

#include "base/status.hpp"
#include "carom/geometry.hpp"
#include "carom/limits.hpp"

namespace carom {

inline bool is_coordinate(float value) { return std::abs(value) <= kMaxCoordinate; }
inline bool is_size(float value) { return value >= 0 && value <= kMaxCoordinate; }
inline bool is_valid(Vec2 v) { return is_coordinate(v.x) && is_coordinate(v.y); }
inline bool is_valid(Rotation r) { return std::abs(r.cos() * r.cos() + r.sin() * r.sin() - 1) <= 1e-5f; }
inline bool is_valid(const Pose& pose) { return is_valid(pose.position) && is_valid(pose.angle); }

Status check_coordinate(const char* what, float value);
Status check_size(const char* what, float value);
Status check(const char* what, Vec2 v);
Status check(Rotation rotation);
Status check(const Pose& pose);
Status check(const char* what, const Bounds& bounds);
Status check_same_length(const char* first, std::size_t first_length, const char* second, std::size_t second_length);

/// For messages.
std::string number_text(float value);

Status out_of_memory();
/// "`count` `what` pass the limit of `limit`".
Status too_many(const char* what, std::size_t count, std::size_t limit);
Status too_many_pairs(std::size_t max_pairs);
/// The same error, with `place` before its message.
Status at(const std::string& place, const Status& error);
/// The same error, placed at `array`[`index`].
Status at(const char* array, std::size_t index, const Status& error);

}  // namespace carom
