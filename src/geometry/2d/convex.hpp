// The convex interface in 2D.
#pragma once
#include <cstdint>
#include <span>

#include "base/math.hpp"
#include "geometry/tolerances.hpp"

namespace carom {

inline constexpr Point kSquareAxes[4] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};

/// A convex piece, in place: a core (a point, a segment, or a polygon wound from +x toward +y) grown by a radius.
/// Every shape is a union of these. It borrows the arrays that it is given.
class Convex {
 public:
  static Convex capsule(Point from, Point to, double radius) {
    Convex convex(from == to ? 1 : 2, radius);
    convex.placed_[0] = from;
    convex.placed_[1] = to;
    return convex;
  }
  static Convex disc(Point centre, double radius) { return capsule(centre, centre, radius); }

  /// `frame` must be rigid.
  static Convex rectangle(const Rect& rect, const Frame& frame = {}) {
    if (rect.min.x == rect.max.x || rect.min.y == rect.max.y) return capsule(frame(rect.min), frame(rect.max), 0);
    Convex convex(4, 0, frame, kSquareAxes);
    convex.placed_[0] = frame(rect.min);
    convex.placed_[1] = frame(Point{rect.max.x, rect.min.y});
    convex.placed_[2] = frame(rect.max);
    convex.placed_[3] = frame(Point{rect.min.x, rect.max.y});
    return convex;
  }

  /// `axes` holds each edge's unit normal and needs a rigid frame. If it is null they are worked out when needed.
  static Convex polygon(std::span<const Vec2> points, const Point* axes, const Frame& frame, std::uint32_t name = 0) {
    Convex convex(static_cast<std::uint32_t>(points.size()), 0, frame, axes);
    convex.points_ = points.data(), convex.name_ = name;
    if (convex.count_ > kInPlace) return convex;
    for (std::uint32_t i = 0; i < convex.count_; ++i) convex.placed_[i] = frame(widen(points[i]));
    return convex;
  }

  /// `map` must be rigid.
  Convex mapped(const Frame& map) const {
    Convex convex(count_, radius_, map * frame_, axes_);
    convex.points_ = points_, convex.name_ = name_;
    if (count_ > kInPlace) return convex;
    for (std::uint32_t i = 0; i < count_; ++i) convex.placed_[i] = map(placed_[i]);
    return convex;
  }

  Convex moved(Point by) const {
    Convex convex = *this;
    convex.frame_ = frame_.moved(by);
    for (std::uint32_t i = 0; i < count_ && count_ <= kInPlace; ++i) convex.placed_[i] = placed_[i] + by;
    return convex;
  }
  Convex grown(double margin) const {
    Convex convex = *this;
    convex.radius_ += margin;
    return convex;
  }

  std::uint32_t count() const { return count_; }
  /// What SubShape::piece says of it.
  std::uint32_t name() const { return name_; }
  double radius() const { return radius_; }
  /// Whether it has no area.
  bool thin() const { return count_ < 3 && radius_ == 0; }
  Point vertex(std::uint32_t i) const { return count_ <= kInPlace ? placed_[i] : frame_(widen(points_[i])); }
  std::uint32_t next(std::uint32_t i) const { return i + 1 == count_ ? 0 : i + 1; }
  std::uint32_t previous(std::uint32_t i) const { return (i == 0 ? count_ : i) - 1; }
  /// The outward unit normal of the edge that starts at vertex i.
  Point axis(std::uint32_t i) const {
    return axes_ ? frame_.rotate(axes_[i]) : unit(outward(vertex(next(i)) - vertex(i)));
  }

  /// The first vertex that lies furthest along `direction`.
  std::uint32_t support(Point direction) const {
    std::uint32_t best = 0;
    double furthest = dot(vertex(0), direction);
    for (std::uint32_t i = 1; i < count_; ++i) {
      const double reach = dot(vertex(i), direction);
      best = reach > furthest ? i : best;
      furthest = std::max(furthest, reach);
    }
    return best;
  }

  Rect bounds() const {
    Rect rect;
    for (std::uint32_t i = 0; i < count_; ++i) rect.add(vertex(i));
    return rect.grown(radius_);
  }

 private:
  // Up to this many vertices are placed once. More are placed as they are read, which needs no memory.
  static constexpr std::uint32_t kInPlace = 8;

  Convex(std::uint32_t count, double radius, const Frame& frame = {}, const Point* axes = nullptr)
      : count_(count), radius_(radius), frame_(frame), axes_(axes) {}

  std::uint32_t count_, name_ = 0;
  double radius_;
  Frame frame_;
  const Point* axes_;
  const Vec2* points_ = nullptr;
  Point placed_[kInPlace];
};

}  // namespace carom
