// The arithmetic that decides results: double precision, and only operations that IEEE 754 rounds exactly.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "carom/geometry.hpp"

namespace carom {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

template <class To, class From>
To bits_as(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

struct Point {
  double x, y;

  static constexpr Point all(double value) { return {value, value}; }
  double operator[](int axis) const { return axis == 0 ? x : y; }
  friend bool operator==(Point, Point) = default;
  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator-(Point p) { return {-p.x, -p.y}; }
  friend Point operator*(Point p, double k) { return {p.x * k, p.y * k}; }
  friend Point operator/(Point p, double k) { return {p.x / k, p.y / k}; }
};

inline constexpr Point kZero{0, 0};

inline Point widen(Vec2 v) { return {v.x, v.y}; }
/// Adding zero turns -0 into 0, so that equal results have equal bits.
inline float narrow(double value) { return static_cast<float>(value) + 0.0f; }
inline Vec2 narrow(Point p) { return {narrow(p.x), narrow(p.y)}; }

inline double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
inline double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
inline double length(Point p) { return std::sqrt(dot(p, p)); }
inline Point unit(Point p) { return p / length(p); }
/// Points out of an outline that is wound from +x toward +y.
inline Point outward(Point edge) { return {edge.y, -edge.x}; }
/// Positive when a, b, c turn from +x toward +y.
inline double turn(Point a, Point b, Point c) { return cross(b - a, c - a); }

/// Rounds toward minus infinity, after clamping. Cheaper than std::floor where that is a library call.
inline int floor_within(double value, int low, int high) {
  const double clamped = std::clamp<double>(value, low, high);
  const int truncated = static_cast<int>(clamped);
  return truncated - (truncated > clamped ? 1 : 0);
}
inline int ceil_within(double value, int low, int high) { return -floor_within(-value, -high, -low); }

inline float round_down(double value) {
  const auto nearest = static_cast<float>(value);
  return nearest > value ? std::nextafter(nearest, -std::numeric_limits<float>::infinity()) : nearest;
}
inline float round_up(double value) { return -round_down(-value); }

// Axis by axis.
inline Point lowest(Point a, Point b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
inline Point highest(Point a, Point b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }
inline Point magnitudes(Point p) { return {std::abs(p.x), std::abs(p.y)}; }
inline double largest(Point p) { return std::max(p.x, p.y); }

/// An AABB in double precision, of Points or Point3s. Starts empty.
template <class P>
struct RectOf {
  P min = P::all(kInfinity);
  P max = P::all(-kInfinity);

  void add(P p) { add(RectOf{p, p}); }
  void add(const RectOf& other) { min = lowest(min, other.min), max = highest(max, other.max); }
  bool empty() const { return min.x > max.x; }
  P size() const { return max - min; }
  P centre() const { return (min + max) * 0.5; }
  RectOf grown(double margin) const { return {min - P::all(margin), max + P::all(margin)}; }
  RectOf moved(P by) const { return {min + by, max + by}; }
  /// All that it covers as it moves.
  RectOf swept(P by) const { return {lowest(min, min + by), highest(max, max + by)}; }
  /// The part that lies in `other`, or if they are apart the space between them, inside out.
  RectOf within(const RectOf& other) const { return {highest(min, other.min), lowest(max, other.max)}; }
  /// On each axis, the space between the two; negative where they overlap.
  P gaps(const RectOf& other) const { return highest(min - other.max, other.min - max); }
  // These take one branch, where one for each side would be hard to predict.
  bool meets(const RectOf& other) const { return largest(gaps(other)) <= 0; }
  bool holds(const RectOf& other) const { return largest(highest(min - other.min, other.max - max)) <= 0; }
  /// The largest magnitude of a coordinate: what rounding errors scale with.
  double magnitude() const { return largest(highest(-min, max)); }
};

using Rect = RectOf<Point>;

inline Rect widen(const Bounds& bounds) { return {widen(bounds.min), widen(bounds.max)}; }
inline Bounds round_outward(const Rect& rect) {
  return {{round_down(rect.min.x), round_down(rect.min.y)}, {round_up(rect.max.x), round_up(rect.max.y)}};
}

/// An affine map, given by the images of the two axes and of the origin.
struct Frame {
  Point x_axis{1, 0};
  Point y_axis{0, 1};
  Point origin{0, 0};

  /// The pose as seen from `viewpoint`, which keeps coordinates small where the shapes are.
  static Frame of(const Pose& pose, Vec2 viewpoint = {}) {
    const double cos = pose.angle.cos(), sin = pose.angle.sin();
    return {{cos, sin}, {-sin, cos}, widen(pose.position) - widen(viewpoint)};
  }

  Point rotate(Point p) const { return x_axis * p.x + y_axis * p.y; }
  Point operator()(Point p) const { return rotate(p) + origin; }
  /// `inner` first, then this.
  Frame operator*(const Frame& inner) const {
    return {rotate(inner.x_axis), rotate(inner.y_axis), (*this)(inner.origin)};
  }
  Frame moved(Point by) const { return {x_axis, y_axis, origin + by}; }
  Frame inverse() const {
    const double scale = 1 / cross(x_axis, y_axis);
    Frame undo{Point{y_axis.y, -x_axis.y} * scale, Point{-y_axis.x, x_axis.x} * scale, {0, 0}};
    undo.origin = -undo.rotate(origin);
    return undo;
  }
  /// Bounds that hold the image of `rect`, up to rounding.
  Rect operator()(const Rect& rect) const {
    const Point centre = (*this)(rect.centre()), half = rect.size() * 0.5;
    const Point reach = magnitudes(x_axis) * half.x + magnitudes(y_axis) * half.y;
    return {centre - reach, centre + reach};
  }
};

}  // namespace carom
