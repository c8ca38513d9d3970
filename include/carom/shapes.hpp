// Every shape is given in its own frame, and placed by a Pose. All are cheap to copy.
#pragma once
#include <span>
#include <utility>
#include <variant>

#include "carom/detail/shared.hpp"
#include "carom/geometry.hpp"
#include "carom/host.hpp"
#include "carom/mask.hpp"
#include "carom/result.hpp"

namespace carom {

/// Radius 0 is a point.
struct Circle {
  float radius = 0;
};

/// Centred on the origin.
struct Box {
  float width = 0;
  float height = 0;
};

struct Capsule {
  Vec2 from{};
  Vec2 to{};
  float radius = 0;
};

struct Segment {
  Vec2 from{};
  Vec2 to{};
};

/// A filled outline, convex or concave.
class Polygon {
 public:
  /// Takes either winding, and repeated and collinear points. Refuses an outline that has no area, or that crosses
  /// or touches itself.
  static Result<Polygon> from_points(std::span<const Vec2> points, Allocator* allocator = nullptr);

  /// The corners, wound from +x toward +y, without repeated or collinear points.
  std::span<const Vec2> points() const;
  bool convex() const;

 private:
  friend detail::Access;
  detail::Shared data_;
};

/// Joined segments, solid from both sides, with nothing inside. Repeat the first point to close the loop.
class Chain {
 public:
  /// Needs two points or more.
  static Result<Chain> from_points(std::span<const Vec2> points, Allocator* allocator = nullptr);

  std::span<const Vec2> points() const;

 private:
  friend detail::Access;
  detail::Shared data_;
};

struct Part;

/// Shapes at offsets that move as one, such as a character's hitboxes. Contacts name the part.
class Compound {
 public:
  /// Needs one part or more. A part cannot itself be a compound.
  static Result<Compound> from_parts(std::span<const Part> parts, Allocator* allocator = nullptr);

  std::span<const Part> parts() const;

 private:
  friend detail::Access;
  detail::Shared data_;
};

/// Any one of the shapes. Later versions may add kinds.
class Shape {
 public:
  Shape() = default;
  Shape(Circle circle) : value_(circle) {}
  Shape(Box box) : value_(box) {}
  Shape(Capsule capsule) : value_(capsule) {}
  Shape(Segment segment) : value_(segment) {}
  Shape(Polygon polygon) : value_(std::move(polygon)) {}
  Shape(Chain chain) : value_(std::move(chain)) {}
  Shape(Mask mask) : value_(std::move(mask)) {}
  Shape(Compound compound) : value_(std::move(compound)) {}

  /// The shape if it is a T, else null.
  template <class T>
  const T* as() const {
    return std::get_if<T>(&value_);
  }

 private:
  std::variant<Circle, Box, Capsule, Segment, Polygon, Chain, Mask, Compound> value_;
};

struct Part {
  Shape shape{};
  Vec2 position{};
  Rotation angle{};
};

}  // namespace carom
