#pragma once
#include <cstdint>
#include <span>

#include "carom/body.hpp"
#include "carom/geometry.hpp"
#include "carom/mask.hpp"

namespace carom {

/// What a renderer needs to choose a colour.
struct DrawStyle {
  BodyId body{};
  /// The index within a compound, else 0.
  std::uint32_t part = 0;
  bool is_static = false;
  bool sensor = false;
  /// Whether the body was in a pair at the last detect.
  bool touching = false;
  /// In a map, the tile and the roles that it plays.
  TileRef tile{};
  Roles roles{};
  /// The side from which it blocks, in the world's frame; zero if from all.
  Vec2 one_way{};
};

/// Receives a world's geometry from World::debug_draw, in world coordinates. Override what you can draw.
class DebugDraw {
 public:
  virtual ~DebugDraw() = default;

  /// A filled circle; a point if the radius is 0.
  virtual void circle(Vec2 /*centre*/, float /*radius*/, const DrawStyle& /*style*/) {}
  /// All that lies within `radius` of a segment.
  virtual void capsule(Vec2 /*from*/, Vec2 /*to*/, float /*radius*/, const DrawStyle& /*style*/) {}
  /// A filled outline, which may be concave. Boxes come here too.
  virtual void polygon(std::span<const Vec2> /*points*/, const DrawStyle& /*style*/) {}
  /// Unless overridden, sends the convex pieces that it is made of to polygon().
  virtual void polygon_with_holes(const Polygon& shape, const Pose& pose, const DrawStyle& style) {
    polygon_as_pieces(shape, pose, style);
  }
  /// A segment or a chain.
  virtual void polyline(std::span<const Vec2> /*points*/, const DrawStyle& /*style*/) {}
  /// Unless overridden, sends the solid pixels to polygon() as rectangles, one for each run of a row.
  virtual void mask(const Mask& mask, const Pose& pose, const DrawStyle& style) { mask_as_runs(mask, pose, style); }
  /// One of the last detect. Those that were not measured are not sent.
  virtual void contact(const Contact& /*contact*/) {}

 private:
  void polygon_as_pieces(const Polygon& shape, const Pose& pose, const DrawStyle& style);
  void mask_as_runs(const Mask& mask, const Pose& pose, const DrawStyle& style);
};

/// As DrawStyle, in 3D.
struct DrawStyle3 {
  BodyId body{};
  std::uint32_t part = 0;
  bool is_static = false;
  bool sensor = false;
  bool touching = false;
  /// Of a mesh's triangle.
  std::uint32_t tag = 0;
  Vec3 one_way{};
};

/// Receives a world's geometry from World3::debug_draw, in world coordinates. Override what you can draw.
class DebugDraw3 {
 public:
  virtual ~DebugDraw3() = default;

  /// Each body comes here first. Unless overridden, it is broken into calls of sphere(), capsule() and polygon().
  /// Override it to draw whole shapes, such as instances of a mesh that is on the GPU already.
  virtual void shape(const Shape3& shape, const Pose3& pose, const DrawStyle3& style) { as_pieces(shape, pose, style); }
  /// A point if the radius is 0.
  virtual void sphere(Vec3 /*centre*/, float /*radius*/, const DrawStyle3& /*style*/) {}
  /// A segment if the radius is 0.
  virtual void capsule(Vec3 /*from*/, Vec3 /*to*/, float /*radius*/, const DrawStyle3& /*style*/) {}
  /// A flat convex face. Seen from outside, or from a triangle's front, its corners run anticlockwise.
  virtual void polygon(std::span<const Vec3> /*points*/, const DrawStyle3& /*style*/) {}
  /// One of the last detect. Those that were not measured are not sent.
  virtual void contact(const Contact3& /*contact*/) {}

 private:
  void as_pieces(const Shape3& shape, const Pose3& pose, const DrawStyle3& style);
};

}  // namespace carom
