// Editing the cells of a body that is a map, and the pixels of one that is a mask.
#include "collide/2d/paint.hpp"
#include "world/2d/world.hpp"

namespace carom {
namespace {

/// In pixels. The contact of a smaller mask may come from its whole outline, and few bodies touch one.
constexpr int kLeastTerrainSide = 257;

// In the map's frame, the bounds of the old and new tiles of the cells that would change. Nothing need be valid.
Rect bounds_of_changes(const TileMap& map, std::size_t layer, Cell first, std::size_t width,
                       std::span<const TileId> tiles) {
  const Palette& palette = block_of<MapData>(map)->palette();
  Rect bounds;
  for (std::size_t k = 0; layer < palette.layers.size() && width > 0 && k < tiles.size(); ++k) {
    const std::int64_t x = first.x + static_cast<std::int64_t>(k % width);
    const std::int64_t y = first.y + static_cast<std::int64_t>(k / width);
    if (std::max(std::abs(x), std::abs(y)) > kMaxCell || tiles[k] > palette.tiles.size()) break;
    const Cell cell{static_cast<int>(x), static_cast<int>(y)};
    const TileId old = map.tile_at(layer, cell);
    if (old == tiles[k]) continue;
    const Point corner = palette.layers[layer].grid.corner(cell);
    bounds.add({corner, corner});
    for (const TileId tile : {old, tiles[k]}) {
      if (tile != 0) bounds.add(palette.figure(layer, tile).bounds.moved(corner));
    }
  }
  return bounds;
}

Status paint_body(WorldState<2>& world, BodyId id, const Shape& brush, const Pose& pose, bool solid) {
  Bodies& bodies = world.bodies;
  Shape spare;
  const Mask* mask = bodies.shape(id.index, spare).as<Mask>();
  if (!mask) return {ErrorCode::unsupported, "the body's shape is not a mask"};
  const Result<Mask> result = painted(*mask, bodies.pose(id.index), brush, pose, solid);
  if (!result) return result.status();
  if (!world.terrain_edits.reserve()) return out_of_memory();
  const auto hull = [](const Mask& of) { return block_of<MaskData>(of)->hull.corners.span(); };
  const auto before = hull(*mask), after = hull(result.value());
  const bool is_local = std::max(mask->width(), mask->height()) >= kLeastTerrainSide &&
                        std::equal(before.begin(), before.end(), after.begin(), after.end());
  // A pixel that the brush touches changes as a whole.
  const Rect region = safe_bounds({brush, Frame::of(pose)}).grown(double{mask->scale().x} + mask->scale().y);
  world.terrain_edits.store(bodies, id.index, result.value(), region, is_local);
  return {};
}

}  // namespace

Status World::set_tile(BodyId id, std::size_t layer, Cell cell, TileId tile) {
  return set_tiles(id, layer, cell, 1, {&tile, 1});
}

Status World::set_tiles(BodyId id, std::size_t layer, Cell first, std::size_t width, std::span<const TileId> tiles) {
  return with_bodies(*this, id, [&](WorldState<2>& world) -> Status {
    Bodies& bodies = world.bodies;
    if (!bodies.map(id.index)) return {ErrorCode::unsupported, "the body's shape is not a map"};
    if (!world.terrain_edits.reserve()) return out_of_memory();
    // In place: a second reference would make each edit copy the list of chunks.
    Shape& shape = bodies.shapes[id.index];
    TileMap& map = *detail::Access::editable<TileMap>(shape);
    const Rect changed = bounds_of_changes(map, layer, first, width, tiles), solid = map_of(shape)->bounds(Role::solid);
    CAROM_TRY(map.set_tiles(layer, first, width, tiles));
    if (changed.empty()) return {};
    const Rect after = map_of(shape)->bounds(Role::solid);
    world.terrain_edits.store(bodies, id.index, shape, Frame::of(bodies.pose(id.index))(changed),
                              solid.min == after.min && solid.max == after.max);
    return {};
  });
}

Status World::draw_pixels(BodyId id, const Shape& brush, const Pose& pose) {
  return with_bodies(*this, id, [&](WorldState<2>& world) { return paint_body(world, id, brush, pose, true); });
}

Status World::erase_pixels(BodyId id, const Shape& brush, const Pose& pose) {
  return with_bodies(*this, id, [&](WorldState<2>& world) { return paint_body(world, id, brush, pose, false); });
}

}  // namespace carom
