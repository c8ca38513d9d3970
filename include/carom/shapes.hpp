// Every shape is given in its own frame, and placed by a Pose. All are cheap to copy.
#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <variant>

#include "carom/detail/shared.hpp"
#include "carom/geometry.hpp"
#include "carom/host.hpp"
#include "carom/mask.hpp"
#include "carom/result.hpp"
#include "carom/tile_map.hpp"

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

/// Every point within `radius` of a segment.
struct Capsule {
  Vec2 from{};
  Vec2 to{};
  float radius = 0;
};

/// The straight line between two points, with both ends. It is also the path of a ray.
struct Segment {
  Vec2 from{};
  Vec2 to{};
};

/// A filled outline, convex or concave, which may have holes.
class Polygon {
 public:
  /// Takes either winding, repeated and collinear points, and an outline that touches itself, as at a pinch or a slit.
  /// What has no width, such as a spike, is no part of the shape. Refuses an outline that has no area or crosses
  /// itself.
  static Result<Polygon> from_points(std::span<const Vec2> points, Allocator* allocator = nullptr);
  /// Each hole is such an outline too. Holes lie within `points`, and may touch it and each other but not overlap.
  static Result<Polygon> from_points(std::span<const Vec2> points, std::span<const std::span<const Vec2>> holes,
                                     Allocator* allocator = nullptr);

  /// The corners, wound from +x toward +y, without spikes and collinear points.
  std::span<const Vec2> points() const;
  /// Likewise, wound the other way.
  std::span<const std::span<const Vec2>> holes() const;
  /// Whether it has no holes and no corner that turns inward.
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

  /// In the order given. Empty if it was never built.
  std::span<const Vec2> points() const;

 private:
  friend detail::Access;
  detail::Shared data_;
};

struct Part;

/// Shapes at offsets that move as one, such as a character's hitboxes. Contacts name the part.
class Compound {
 public:
  /// Needs one part or more. A part cannot be a compound or a map.
  static Result<Compound> from_parts(std::span<const Part> parts, Allocator* allocator = nullptr);

  /// As given. Empty if it was never built.
  std::span<const Part> parts() const;

 private:
  friend detail::Access;
  detail::Shared data_;
};

/// Any one of the shapes. Later versions may add kinds.
class Shape {
 public:
  /// The types that it can hold.
  using Kinds = std::variant<Circle, Box, Capsule, Segment, Polygon, Chain, Mask, Compound, TileMap>;

  Shape() = default;
  Shape(Circle circle) : value_(circle) {}
  Shape(Box box) : value_(box) {}
  Shape(Capsule capsule) : value_(capsule) {}
  Shape(Segment segment) : value_(segment) {}
  Shape(Polygon polygon) : value_(std::move(polygon)) {}
  Shape(Chain chain) : value_(std::move(chain)) {}
  Shape(Mask mask) : value_(std::move(mask)) {}
  Shape(Compound compound) : value_(std::move(compound)) {}
  Shape(TileMap map) : value_(std::move(map)) {}

  /// The shape if it is a T, else null.
  template <class T>
  const T* as() const {
    return std::get_if<T>(&value_);
  }
  /// Calls `visitor` with the shape as its own type, and returns what that does. A visitor that lacks a kind does not
  /// compile, so give yours an `auto` case if it must build with later versions.
  template <class Visitor>
  decltype(auto) visit(Visitor&& visitor) const {
    return std::visit(std::forward<Visitor>(visitor), value_);
  }
  /// The index of its type among Kinds, which may change between versions.
  std::size_t kind() const { return value_.index(); }

 private:
  friend detail::Access;
  Kinds value_;
};

/// One shape of a Compound, turned about its own origin and then moved.
struct Part {
  Shape shape{};
  Vec2 position{};
  Rotation angle{};
};

/// What a cell of a TileMap can hold.
struct Tile {
  /// Any shape but a map, placed from the cell's corner. It may overhang. With none, the tile is the whole cell.
  std::optional<Shape> shape{};
  Vec2 position{};
  Rotation angle{};
  /// As Body::one_way.
  Vec2 one_way{};
  /// It plays those of its layer's roles that are also here.
  Roles roles{true, true, true};
  std::uint64_t user_data = 0;
};

/// A shape that stands anywhere in a TileMap. Its roles, one-way direction and user data are those of `tile`.
struct MapObject {
  Shape shape{};
  Vec2 position{};
  Rotation angle{};
  TileId tile = 1;
};

/// One grid of cells in a map, or one set of objects.
struct TileLayer {
  Grid grid{};
  Roles roles{.solid = true};
  /// Free-standing shapes, relative to the grid's origin. A layer that has any has no cells.
  std::span<const MapObject> objects{};
};

}  // namespace carom
