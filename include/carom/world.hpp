#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/collide.hpp"
#include "carom/world_in.hpp"

namespace carom {

/// A body began or ceased to touch one trigger tile of a map. Either may have been removed since.
struct TriggerEvent {
  BodyId body{};
  BodyId map{};
  std::uint64_t user_data = 0;
  TileRef tile{};
  /// Whether the body entered or left the layer as a whole: set on one event when it goes from touching none of the
  /// layer's tiles to some, or back.
  bool whole_layer = false;
};

/// A set of 2D bodies, and what touches among them. WorldIn and WorldBase have the members that World3 has too.
class World : public WorldIn<2> {
 public:
  /// An empty world. If the options are refused, status() says why.
  explicit World(const WorldOptions& options = {}) : WorldIn(options) {}

  /// Turns a body about its own origin. One that has that angle already is not woken.
  Status set_angle(BodyId id, Rotation angle);
  /// The same for many.
  Status set_angles(std::span<const BodyId> ids, std::span<const Rotation> angles);
  Status set_angles(std::span<const BodyId> ids, std::span<const float> radians);

  /// Mask::draw on a body whose shape is a mask, with `pose` in world coordinates.
  /// Other bodies that share the mask keep theirs as it was.
  Status draw_pixels(BodyId id, const Shape& brush, const Pose& pose);
  /// Likewise Mask::erase.
  Status erase_pixels(BodyId id, const Shape& brush, const Pose& pose);

  /// TileMap::set_tile on a body whose shape is a map. Copies of the map stay as they were.
  Status set_tile(BodyId id, std::size_t layer, Cell cell, TileId tile);
  /// Likewise TileMap::set_tiles.
  Status set_tiles(BodyId id, std::size_t layer, Cell first, std::size_t width, std::span<const TileId> tiles);

  /// A higher z is on top. It orders drawing; bodies pair whatever their z.
  Status set_group_z(Group group, std::int32_t z);
  /// As last set; 0 at first.
  std::int32_t group_z(Group group) const;

  /// The trigger tiles that bodies came to touch in the last detect, in order of body, map, layer, row and column.
  std::span<const TriggerEvent> enter_events() const;
  /// Likewise those that they left. Each enter has exactly one exit.
  std::span<const TriggerEvent> exit_events() const;

  // More queries, and their batches, as WorldIn describes them.

  /// Of the bodies at a point, the one that debug_draw() puts on top: the highest z, then the last in id order.
  Result<std::optional<Overlap>> find_topmost(Vec2 point, const QueryFilter& filter = {}) const;
  Status find_topmost(std::span<const Vec2> points, std::span<std::optional<Overlap>> found,
                      const QueryFilter& filter = {}) const;
  /// The cells of one layer of a map whose centres lie within `radius` of `eye` and can be seen from it, by row and
  /// then column. An opaque cell is seen if the middle of any of its sides is. Every map's opaque tiles block, and
  /// bodies as for line_of_sight().
  Result<std::size_t> field_of_view(BodyId map, std::size_t layer, Vec2 eye, float radius, std::span<Cell> out,
                                    const QueryFilter& filter = {}) const;
};

}  // namespace carom
