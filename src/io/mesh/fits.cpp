#include "io/mesh/fits.hpp"

#include <numbers>

namespace carom::io {
namespace {

/// A later candidate must be better by more than rounding, so that an upright shape stays exactly upright.
constexpr double kClearlyLess = 1 - 1e-5;

Point3 mean_of(std::span<const Vec3> points) {
  Point3 sum = kZero3;
  for (const Vec3 point : points) sum = sum + widen(point);
  return sum / static_cast<double>(points.size());
}

/// From `centre` to the point that is farthest from it.
Point3 farthest_from(Point3 centre, std::span<const Vec3> points) {
  Point3 farthest = kZero3;
  for (const Vec3 point : points) {
    const Point3 offset = widen(point) - centre;
    if (dot(offset, offset) > dot(farthest, farthest)) farthest = offset;
  }
  return farthest;
}

/// The direction in which the points spread most, by power iteration on their covariance.
Point3 principal_axis(Point3 centre, std::span<const Vec3> points, Point3 axis) {
  Basis spread{kZero3, kZero3, kZero3};
  for (const Vec3 point : points) {
    const Point3 p = widen(point) - centre;
    spread = {spread.x_axis + p * p.x, spread.y_axis + p * p.y, spread.z_axis + p * p.z};
  }
  for (int step = 0; step < 256; ++step) axis = unit(spread(axis));
  return axis;
}

}  // namespace

// Shepperd's method: each row is the quaternion times one of its components, and the largest is the most exact.
Quat quat_of(const Basis& turn) {
  const Point3 x = turn.x_axis, y = turn.y_axis, z = turn.z_axis;
  const std::array<double, 4> rows[] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
  std::size_t best = 3;
  for (std::size_t i = 0; i < 3; ++i) best = rows[i][i] > rows[best][best] ? i : best;
  const double size = 2 * std::sqrt(rows[best][best]);
  const auto part = [&](std::size_t i) { return narrow(rows[best][i] / size); };
  return {part(0), part(1), part(2), part(3)};
}

Part3 fit_box(std::span<const Vec3> points, std::span<const std::array<Vec3, 3>> triangles) {
  Part3 best;
  double least_area = kInfinity;
  const auto attempt = [&](const Basis& axes) {
    Rect3 box;
    for (const Vec3 point : points) box.add(axes.across(widen(point)));
    const Point3 size = box.size();
    // Not the volume, which a flat box lacks however it is turned.
    const double area = size.x * size.y + size.y * size.z + size.z * size.x;
    if (area >= least_area * kClearlyLess) return;
    least_area = area;
    best = {Box3{narrow(size.x), narrow(size.y), narrow(size.z)}, narrow(axes(box.centre())), quat_of(axes)};
  };
  attempt({});
  constexpr std::size_t kMostTried = 64;
  for (const std::array<Vec3, 3>& corners : triangles.first(std::min(triangles.size(), kMostTried))) {
    const Point3 normal = cross(widen(corners[1]) - widen(corners[0]), widen(corners[2]) - widen(corners[0]));
    for (std::size_t i = 0; i < 3 && length(normal) > 0; ++i) {
      const Point3 edge = unit(widen(corners[(i + 1) % 3]) - widen(corners[i]));
      attempt({edge, cross(unit(normal), edge), unit(normal)});
    }
  }
  return best;
}

Part3 fit_sphere(std::span<const Vec3> points) {
  const Point3 centre = mean_of(points);
  return {Sphere{narrow(length(farthest_from(centre, points)))}, narrow(centre)};
}

Part3 fit_capsule(std::span<const Vec3> points) {
  const Point3 centre = mean_of(points), pole = farthest_from(centre, points);
  if (pole == kZero3) return {Capsule3{}, narrow(centre)};
  Capsule3 best;
  double least_volume = kInfinity;
  for (const Point3 axis :
       {Point3{0, 1, 0}, Point3{0, 0, 1}, Point3{1, 0, 0}, unit(pole), principal_axis(centre, points, unit(pole))}) {
    const auto off_axis2 = [&](Vec3 point) {
      const Point3 across = cross(widen(point) - centre, axis);
      return dot(across, across);
    };
    double radius2 = 0, low = 0, high = 0;
    for (const Vec3 point : points) radius2 = std::max(radius2, off_axis2(point));
    for (const Vec3 point : points) {
      const double along = dot(widen(point) - centre, axis), cap = std::sqrt(radius2 - off_axis2(point));
      low = std::min(low, along + cap);
      high = std::max(high, along - cap);
    }
    const double radius = std::sqrt(radius2), volume = std::numbers::pi * radius2 * (high - low + radius * 4 / 3);
    if (volume >= least_volume * kClearlyLess) continue;
    least_volume = volume;
    best = {narrow(axis * low), narrow(axis * high), narrow(radius)};
  }
  return {best, narrow(centre)};
}

}  // namespace carom::io
