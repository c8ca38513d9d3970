#include "base/checks.hpp"

#include <cstdio>

namespace carom {

std::string number_text(float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return "infinite";
  char digits[32];
  const int count = std::snprintf(digits, sizeof digits, "%g", static_cast<double>(value));
  return {digits, static_cast<std::size_t>(count)};
}

Status check_coordinate(const char* what, float value) {
  if (is_coordinate(value)) return {};
  const std::string fact = std::string(what) + " is " + number_text(value);
  if (!std::isfinite(value)) return {ErrorCode::invalid_argument, fact};
  return {ErrorCode::limit_exceeded, fact + ", past the limit of " + number_text(kMaxCoordinate)};
}

Status check_size(const char* what, float value) {
  CAROM_TRY(check_coordinate(what, value));
  if (value >= 0) return {};
  return {ErrorCode::invalid_argument, std::string(what) + " is " + number_text(value) + ", and cannot be negative"};
}

Status check(const char* what, Vec2 v) {
  if (is_valid(v)) return {};
  CAROM_TRY(check_coordinate((std::string(what) + ".x").c_str(), v.x));
  return check_coordinate((std::string(what) + ".y").c_str(), v.y);
}

Status check(Rotation rotation) {
  if (is_valid(rotation)) return {};
  if (std::isnan(rotation.cos()) || std::isnan(rotation.sin())) {
    return {ErrorCode::invalid_argument, "angle is NaN, infinite or past 1e9 radians"};
  }
  return {ErrorCode::invalid_argument, "angle has cosine " + number_text(rotation.cos()) + " and sine " +
                                           number_text(rotation.sin()) + ", whose squares do not sum to 1"};
}

Status check(const Pose& pose) {
  CAROM_TRY(check("position", pose.position));
  return check(pose.angle);
}

Status check(const char* what, const Bounds& bounds) {
  if (Status status = check("min", bounds.min); !status) return at(what, status);
  if (Status status = check("max", bounds.max); !status) return at(what, status);
  if (bounds.min.x <= bounds.max.x && bounds.min.y <= bounds.max.y) return {};
  return {ErrorCode::invalid_argument, std::string(what) + ": min is past max"};
}

Status check_same_length(const char* first, std::size_t first_length, const char* second, std::size_t second_length) {
  if (first_length == second_length) return {};
  return {ErrorCode::invalid_argument, std::string(first) + " and " + second + " differ in length: " +
                                           std::to_string(first_length) + " and " + std::to_string(second_length)};
}

Status out_of_memory() { return {ErrorCode::out_of_memory, "out of memory"}; }

Status too_many(const char* what, std::size_t count, std::size_t limit) {
  return {ErrorCode::limit_exceeded,
          std::to_string(count) + " " + what + " pass the limit of " + std::to_string(limit)};
}

Status too_many_pairs(std::size_t max_pairs) {
  return {ErrorCode::limit_exceeded, "more pairs touch than the pair limit of " + std::to_string(max_pairs) +
                                         "; spread or filter the bodies, or raise max_pairs"};
}

Status at(const std::string& place, const Status& error) { return {error.code(), place + ": " + error.message()}; }

Status at(const char* array, std::size_t index, const Status& error) {
  return at(std::string(array) + "[" + std::to_string(index) + "]", error);
}

}  // namespace carom
