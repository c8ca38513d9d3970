// Editing the cells of a body that is a map.
#include "world/state.hpp"

namespace carom {

Status World::set_tile(BodyId id, std::size_t layer, Cell cell, TileId tile) {
  return set_tiles(id, layer, cell, 1, {&tile, 1});
}

Status World::set_tiles(BodyId id, std::size_t layer, Cell first, std::size_t width, std::span<const TileId> tiles) {
  CAROM_OPEN_WORLD();
  CAROM_TRY(world.check(id));
  Bodies& bodies = world.bodies;
  if (!bodies.map(id.index)) return {ErrorCode::unsupported, "the body's shape is not a map"};
  // In place: a second reference would make each edit copy the list of chunks.
  Shape& shape = bodies.shapes[id.index];
  CAROM_TRY(detail::Access::editable<TileMap>(shape)->set_tiles(layer, first, width, tiles));
  bodies.reshape(id.index, shape, bodies.angles[id.index]);
  return {};
}

}  // namespace carom
