// Checks on callers' values, and the errors that name what is wrong.
#pragma once
#include <cmath>
#include <cstddef>
#include <span>
#include <string>

#include "base/status.hpp"
#include "carom/geometry.hpp"
#include "carom/geometry3.hpp"
#include "carom/limits.hpp"

namespace carom {

/// How far the squares of a cosine and a sine may sum from 1: many times their rounding to floats.
inline constexpr float kRotationError = 1e-5f;

inline bool is_coordinate(float value) { return std::abs(value) <= kMaxCoordinate; }
inline bool is_size(float value) { return value >= 0 && value <= kMaxCoordinate; }
inline bool is_valid(Vec2 v) { return is_coordinate(v.x) && is_coordinate(v.y); }
inline bool is_valid(Vec3 v) { return is_coordinate(v.x) && is_coordinate(v.y) && is_coordinate(v.z); }
inline bool is_valid(Rotation r) { return std::abs(r.cos() * r.cos() + r.sin() * r.sin() - 1) <= kRotationError; }
inline bool is_valid(Quat q) { return is_valid(Vec3{q.x, q.y, q.z}) && is_coordinate(q.w) && q != Quat{0, 0, 0, 0}; }
inline bool is_valid(const Pose& pose) { return is_valid(pose.position) && is_valid(pose.angle); }
inline bool is_valid(const Pose3& pose) { return is_valid(pose.position) && is_valid(pose.rotation); }
/// is_coordinate() on so many floats, quickly.
bool are_coordinates(const void* floats, std::size_t count);

Status check_coordinate(const char* what, float value);
Status check_size(const char* what, float value);
Status check(const char* what, Vec2 v);
Status check(const char* what, Vec3 v);
Status check(Rotation rotation);
Status check(Quat rotation);
Status check(const Pose& pose);
Status check(const Pose3& pose);
Status check(const char* what, const Bounds& bounds);
Status check(const char* what, const Bounds3& bounds);
/// An error unless the matrix can be undone with little loss.
Status check(const Matrix3& matrix);
/// Checks the count and every coordinate.
Status check_points(const char* what, std::span<const Vec2> points, std::size_t limit);
Status check_points(const char* what, std::span<const Vec3> points, std::size_t limit);
Status check_same_length(const char* first, std::size_t first_length, const char* second, std::size_t second_length);

/// For messages.
std::string number_text(float value);

Status out_of_memory();
/// For a default-constructed mesh, polygon or the like.
Status never_built(const char* what);
/// "`count` `what` pass the limit of `limit`".
Status too_many(const char* what, std::size_t count, std::size_t limit);
Status too_many_pairs(std::size_t max_pairs);
/// The same error, with `place` before its message.
Status at(const std::string& place, const Status& error);
/// The same error, placed at `array`[`index`].
Status at(const char* array, std::size_t index, const Status& error);

/// The first error that check_one(question) gives, placed in the array of that name.
template <class Question, class Check>
Status check_each(const char* name, std::span<const Question> questions, std::size_t answers, const Check& check_one) {
  CAROM_TRY(check_same_length(name, questions.size(), "the answers", answers));
  for (std::size_t i = 0; i < questions.size(); ++i) {
    if (Status status = check_one(questions[i]); !status) return at(name, i, status);
  }
  return {};
}

}  // namespace carom
