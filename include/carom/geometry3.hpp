#pragma once

namespace carom {

/// A point or a displacement, in any unit of length. Any axis may be up.
struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;

  friend constexpr bool operator==(Vec3, Vec3) = default;
  friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend constexpr Vec3 operator-(Vec3 v) { return {-v.x, -v.y, -v.z}; }
  friend constexpr Vec3 operator*(Vec3 v, float k) { return {v.x * k, v.y * k, v.z * k}; }
  friend constexpr Vec3 operator*(float k, Vec3 v) { return v * k; }
  constexpr Vec3& operator+=(Vec3 v) { return *this = *this + v; }
  constexpr Vec3& operator-=(Vec3 v) { return *this = *this - v; }
};

/// A turn. Any length but zero will do, so {0, 1, 0, 1} is an exact quarter turn about y.
struct Quat {
  /// About +z, a positive angle turns +x toward +y. It has the same bits on every platform, and quarter turns about x,
  /// y and z are exact. A zero axis, or an angle that Rotation refuses, gives a turn that every call refuses.
  static Quat about(Vec3 axis, float radians);

  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  friend constexpr bool operator==(Quat, Quat) = default;
};

/// Where a shape stands: turned about its own origin, then moved.
struct Pose3 {
  Vec3 position{};
  Quat rotation{};
};

/// Any mix of scale, mirror, shear and turn, given by its columns: where it takes the three axes.
struct Matrix3 {
  Vec3 x_axis{1, 0, 0};
  Vec3 y_axis{0, 1, 0};
  Vec3 z_axis{0, 0, 1};

  friend constexpr bool operator==(const Matrix3&, const Matrix3&) = default;
};

/// An affine map: the matrix, then the move. In memory it is a 3 x 4 matrix, column by column.
struct Transform3 {
  Matrix3 matrix{};
  Vec3 position{};
};

/// An axis-aligned box, faces included.
struct Bounds3 {
  Vec3 min{};
  Vec3 max{};

  friend constexpr bool operator==(const Bounds3&, const Bounds3&) = default;
};

/// The straight line between two points, with both ends.
struct Segment3 {
  Vec3 from{};
  Vec3 to{};
};

}  // namespace carom
