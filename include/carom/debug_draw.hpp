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

  virtual void circle(Vec2 /*centre*/, float /*radius*/, const DrawStyle& /*style*/) {}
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
  virtual void contact(const Contact& /*contact*/) {}

 private:
  void polygon_as_pieces(const Polygon& shape, const Pose& pose, const DrawStyle& style);
  void mask_as_runs(const Mask& mask, const Pose& pose, const DrawStyle& style);
};

}  // namespace carom
