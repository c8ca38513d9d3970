#include "base/checks.hpp"

#include <cstdio>

#include "base/math3.hpp"
#include "base/memory.hpp"

namespace carom {
namespace {

/// A matrix whose axes span less than this share of the volume that they would at right angles is taken for flat.
constexpr double kLeastVolume = 1e-6;

Status check_axis(const char* name, Vec3 axis) {
  if (!is_valid(axis)) return check((std::string("the scale's ") + name + " axis").c_str(), axis);
  const auto scale = static_cast<float>(length(widen(axis)));
  if (scale >= 1 / kMaxScale && scale <= kMaxScale) return {};
  const std::string fact = std::string("the scale along ") + name + " is ";
  if (scale == 0) return {ErrorCode::invalid_argument, fact + "zero, which flattens the mesh"};
  return {ErrorCode::limit_exceeded, fact + number_text(scale) + ", outside the limits of " +
                                         number_text(1 / kMaxScale) + " and " + number_text(kMaxScale)};
}

template <class AnyBounds>
Status check_bounds(const char* what, const AnyBounds& bounds) {
  if (Status status = check("min", bounds.min); !status) return at(what, status);
  if (Status status = check("max", bounds.max); !status) return at(what, status);
  if (largest(widen(bounds.min) - widen(bounds.max)) <= 0) return {};
  return {ErrorCode::invalid_argument, std::string(what) + ": min is past max"};
}

template <class Vec>
Status check_span(const char* what, std::span<const Vec> points, std::size_t limit) {
  if (points.size() > limit) return too_many(what, points.size(), limit);
  if (are_coordinates(points.data(), points.size_bytes() / sizeof(float))) return {};
  const auto bad = std::find_if_not(points.begin(), points.end(), [](Vec v) { return is_valid(v); });
  return check((what + ("[" + std::to_string(bad - points.begin())) + "]").c_str(), *bad);
}

}  // namespace

bool are_coordinates(const void* floats, std::size_t count) {
  // As integers, NaN and infinity are larger than any number.
  std::uint32_t headroom = 0;
  CAROM_UNROLL for (std::size_t i = 0; i < count; ++i) {
    std::uint32_t bits;
    std::memcpy(&bits, static_cast<const char*>(floats) + i * sizeof bits, sizeof bits);
    headroom |= bits_as<std::uint32_t>(kMaxCoordinate) - (bits & 0x7FFFFFFF);
  }
  return headroom >> 31 == 0;
}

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

Status check(const char* what, Vec3 v) {
  if (is_valid(v)) return {};
  CAROM_TRY(check(what, Vec2{v.x, v.y}));
  return check_coordinate((std::string(what) + ".z").c_str(), v.z);
}

Status check(Quat rotation) {
  if (is_valid(rotation)) return {};
  CAROM_TRY(check("rotation", Vec3{rotation.x, rotation.y, rotation.z}));
  CAROM_TRY(check_coordinate("rotation.w", rotation.w));
  return {ErrorCode::invalid_argument, "rotation is all zeros; for no turn, w is 1"};
}

Status check(const Pose3& pose) {
  CAROM_TRY(check("position", pose.position));
  return check(pose.rotation);
}

Status check(const char* what, const Bounds& bounds) { return check_bounds(what, bounds); }
Status check(const char* what, const Bounds3& bounds) { return check_bounds(what, bounds); }

Status check(const Matrix3& matrix) {
  CAROM_TRY(check_axis("x", matrix.x_axis));
  CAROM_TRY(check_axis("y", matrix.y_axis));
  CAROM_TRY(check_axis("z", matrix.z_axis));
  const Basis basis = Basis::of(matrix);
  const double upright = length(basis.x_axis) * length(basis.y_axis) * length(basis.z_axis);
  if (std::abs(basis.determinant()) >= kLeastVolume * upright) return {};
  return {ErrorCode::invalid_argument, "the matrix's axes lie in one plane, which flattens the mesh"};
}

Status check_points(const char* what, std::span<const Vec2> points, std::size_t limit) {
  return check_span(what, points, limit);
}
Status check_points(const char* what, std::span<const Vec3> points, std::size_t limit) {
  return check_span(what, points, limit);
}

Status check_same_length(const char* first, std::size_t first_length, const char* second, std::size_t second_length) {
  if (first_length == second_length) return {};
  return {ErrorCode::invalid_argument, std::string(first) + " and " + second + " differ in length: " +
                                           std::to_string(first_length) + " and " + std::to_string(second_length)};
}

Status out_of_memory() { return {ErrorCode::out_of_memory, "out of memory"}; }

Status never_built(const char* what) {
  return {ErrorCode::invalid_shape, std::string("the ") + what + " was never built"};
}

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
