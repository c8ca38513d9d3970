#include "base/math3.hpp"

namespace carom {

Quat Quat::about(Vec3 axis, float radians) {
  // The whole angle is what is exact at quarter turns. Both forms point the same way, and each is precise in its half.
  const Rotation whole(radians);
  const double cos = whole.cos(), sin = whole.sin();
  const Point half = unit(cos >= 0 ? Point{1 + cos, sin} : Point{sin, 1 - cos});
  const Vec3 v = narrow(unit(widen(axis)) * half.y);
  return {v.x, v.y, v.z, narrow(half.x)};
}

// Each entry is one quotient, so that it is exactly 0, 1 or -1 at quarter turns.
Basis Basis::of(Quat rotation) {
  if (rotation == Quat{}) return {};
  const double x = rotation.x, y = rotation.y, z = rotation.z, w = rotation.w;
  const double xx = x * x, yy = y * y, zz = z * z, ww = w * w, norm = (ww + xx) + (yy + zz);
  return {Point3{(ww + xx) - (yy + zz), 2 * (x * y + w * z), 2 * (x * z - w * y)} / norm,
          Point3{2 * (x * y - w * z), (ww + yy) - (xx + zz), 2 * (y * z + w * x)} / norm,
          Point3{2 * (x * z + w * y), 2 * (y * z - w * x), (ww + zz) - (xx + yy)} / norm};
}

Basis Basis::inverse() const {
  const Point3 a = cross(y_axis, z_axis), b = cross(z_axis, x_axis), c = cross(x_axis, y_axis);
  const double volume = dot(x_axis, a);
  return {Point3{a.x, b.x, c.x} / volume, Point3{a.y, b.y, c.y} / volume, Point3{a.z, b.z, c.z} / volume};
}

}  // namespace carom
