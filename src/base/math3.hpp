// As math.hpp, in three dimensions.
#pragma once
#include "base/math.hpp"
#include "carom/geometry3.hpp"

namespace carom {

struct Point3 {
  /// So that a Point in braces is never taken for one.
  constexpr Point3(double x_part, double y_part, double z_part) : x(x_part), y(y_part), z(z_part) {}
  Point3() = default;

  static constexpr Point3 all(double value) { return {value, value, value}; }
  double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  friend bool operator==(Point3, Point3) = default;
  friend Point3 operator+(Point3 a, Point3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point3 operator-(Point3 a, Point3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Point3 operator-(Point3 p) { return {-p.x, -p.y, -p.z}; }
  friend Point3 operator*(Point3 p, double k) { return {p.x * k, p.y * k, p.z * k}; }
  friend Point3 operator/(Point3 p, double k) { return {p.x / k, p.y / k, p.z / k}; }

  double x, y, z;
};

inline constexpr Point3 kZero3{0, 0, 0};

inline Point3 widen(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 narrow(Point3 p) { return {narrow(p.x), narrow(p.y), narrow(p.z)}; }

inline double dot(Point3 a, Point3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Point3 cross(Point3 a, Point3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Point3 p) { return std::sqrt(dot(p, p)); }
inline Point3 unit(Point3 p) { return p / length(p); }

// Axis by axis.
inline Point3 lowest(Point3 a, Point3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
inline Point3 highest(Point3 a, Point3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }
inline Point3 magnitudes(Point3 p) { return {std::abs(p.x), std::abs(p.y), std::abs(p.z)}; }
inline double largest(Point3 p) { return std::max(std::max(p.x, p.y), p.z); }

using Rect3 = RectOf<Point3>;

inline Rect3 widen(const Bounds3& bounds) { return {widen(bounds.min), widen(bounds.max)}; }
inline Bounds3 round_outward(const Rect3& rect) {
  return {{round_down(rect.min.x), round_down(rect.min.y), round_down(rect.min.z)},
          {round_up(rect.max.x), round_up(rect.max.y), round_up(rect.max.z)}};
}

/// A linear map, given by the images of the three axes.
struct Basis {
  Point3 x_axis{1, 0, 0};
  Point3 y_axis{0, 1, 0};
  Point3 z_axis{0, 0, 1};

  static Basis of(Quat rotation);
  static Basis of(const Matrix3& matrix) { return {widen(matrix.x_axis), widen(matrix.y_axis), widen(matrix.z_axis)}; }

  Point3 operator()(Point3 p) const { return x_axis * p.x + y_axis * p.y + z_axis * p.z; }
  /// The transpose's image of `p`. That undoes a rotation, and with an inverse it carries a normal forward.
  Point3 across(Point3 p) const { return {dot(x_axis, p), dot(y_axis, p), dot(z_axis, p)}; }
  /// `inner` first, then this.
  Basis operator*(const Basis& inner) const {
    return {(*this)(inner.x_axis), (*this)(inner.y_axis), (*this)(inner.z_axis)};
  }
  double determinant() const { return dot(x_axis, cross(y_axis, z_axis)); }
  Basis inverse() const;
  Basis transposed() const { return {across({1, 0, 0}), across({0, 1, 0}), across({0, 0, 1})}; }
  Basis absolute() const { return {magnitudes(x_axis), magnitudes(y_axis), magnitudes(z_axis)}; }
  /// Bounds that hold the image of `rect`, up to rounding.
  Rect3 operator()(const Rect3& rect) const {
    const Point3 centre = (*this)(rect.centre());
    const Point3 reach = absolute()(rect.size() * 0.5);
    return {centre - reach, centre + reach};
  }
};

/// An affine map: the basis, then the move.
struct Frame3 {
  Basis basis{};
  Point3 origin = kZero3;

  /// The pose as seen from `viewpoint`, which keeps coordinates small where the shapes are.
  static Frame3 of(const Pose3& pose, Vec3 viewpoint = {}) {
    return {Basis::of(pose.rotation), widen(pose.position) - widen(viewpoint)};
  }

  Point3 operator()(Point3 p) const { return basis(p) + origin; }
  Rect3 operator()(const Rect3& rect) const { return basis(rect).moved(origin); }
  /// `inner` first, then this.
  Frame3 operator*(const Frame3& inner) const { return {basis * inner.basis, (*this)(inner.origin)}; }
};

}  // namespace carom
