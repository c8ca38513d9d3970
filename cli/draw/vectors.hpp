// The arithmetic of pictures, in doubles, so that a scene far from the origin is drawn as well as one near it.
#pragma once
#include <algorithm>
#include <cmath>

#include "carom/geometry3.hpp"

namespace carom::cli {

struct Point3 {
  double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  friend Point3 operator+(Point3 a, Point3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
  friend Point3 operator-(Point3 a, Point3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
  friend Point3 operator*(Point3 p, double k) { return {p.x * k, p.y * k, p.z * k}; }

  double x = 0, y = 0, z = 0;
};

inline Point3 widen(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 narrow(Point3 p) { return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)}; }
inline Point3 centre_of(const Bounds3& bounds) { return (widen(bounds.min) + widen(bounds.max)) * 0.5; }

inline double dot(Point3 a, Point3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Point3 cross(Point3 a, Point3 b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Point3 p) { return std::sqrt(dot(p, p)); }
inline Point3 unit(Point3 p) { return p * (1 / length(p)); }

// These clamp first, so that the conversion is defined. NaN gives `low`.
inline int floor_within(double value, int low, int high) {
  return value > low ? static_cast<int>(std::floor(std::min<double>(value, high))) : low;
}
inline int ceil_within(double value, int low, int high) { return floor_within(std::ceil(value), low, high); }

}  // namespace carom::cli
