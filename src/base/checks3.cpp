#include "base/checks3.hpp"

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

Status check(const char* what, const Bounds3& bounds) {
  if (Status status = check("min", bounds.min); !status) return at(what, status);
  if (Status status = check("max", bounds.max); !status) return at(what, status);
  if (bounds.min.x <= bounds.max.x && bounds.min.y <= bounds.max.y && bounds.min.z <= bounds.max.z) return {};
  return {ErrorCode::invalid_argument, std::string(what) + ": min is past max"};
}

Status check(const Matrix3& matrix) {
  CAROM_TRY(check_axis("x", matrix.x_axis));
  CAROM_TRY(check_axis("y", matrix.y_axis));
  CAROM_TRY(check_axis("z", matrix.z_axis));
  const Basis basis = Basis::of(matrix);
  const double upright = length(basis.x_axis) * length(basis.y_axis) * length(basis.z_axis);
  if (std::abs(basis.determinant()) >= kLeastVolume * upright) return {};
  return {ErrorCode::invalid_argument, "the matrix's axes lie in one plane, which flattens the mesh"};
}

}  // namespace carom
