// Each works on a copy of the terrain, which takes its place only once nothing more can fail.
#include "carom/destruction.hpp"
#include "destruction/grids.hpp"
#include "shapes/2d/mask/mask_builder.hpp"
#include "world/2d/world.hpp"
#include "world/3d/world.hpp"

namespace carom {
namespace {

// Afterwards, the search's patches are the piece that has those bits.
template <int N>
Result<FoundIsland> gather(IslandSearch<N>& search, const CellRange& bits, Allocator* allocator) {
  Array<FoundIsland> found(allocator);
  // An anchor with no cells holds nothing.
  if (!search.run(bits, CellRange{}, found)) return out_of_memory();
  return found[0];
}

Status empty_cell(std::initializer_list<std::int32_t> cell) {
  std::string text;
  for (const std::int32_t part : cell) text += (text.empty() ? "cell " : ", ") + std::to_string(part);
  return {ErrorCode::invalid_argument, text + " is empty, so it is in no island"};
}

// For a map and for voxels, whose cells hold ids. Patch by patch, it reads a block of each shape, moves the ids across,
// and writes both back. `Cells` gives the cell of a bit, and read() and write() of a range.
template <int N, class Cells>
Status move_ids(const IslandSearch<N>& search, const Cells& cells, Allocator* allocator) {
  Array<std::uint16_t> left(allocator), taken(allocator);
  for (const auto& patch : search.patches()) {
    CellRange range;
    const auto for_each_cell = [&](const auto& visit) {
      search.for_each_run(patch, [&](Index3 bit, int length) {
        for (; length > 0; --length, ++bit[0]) visit(cells.of(bit));
      });
    };
    for_each_cell([&](const Index3& cell) { range.add({cell, cell}); });
    const auto steps = [&](const Index3& to, std::size_t axis) {
      return static_cast<std::size_t>(to[axis] - range.first[axis]);
    };
    const std::size_t width = steps(range.last, 0) + 1, depth = steps(range.last, 2) + 1;
    const auto place = [&](const Index3& cell) {
      return (steps(cell, 1) * depth + steps(cell, 2)) * width + steps(cell, 0);
    };
    if (!left.resize(place(range.last) + 1) || !taken.resize(left.size())) return out_of_memory();
    CAROM_TRY(cells.read(range.first, width, depth, left.span(), taken.span()));
    for_each_cell([&](const Index3& cell) { taken[place(cell)] |= std::exchange(left[place(cell)], 0); });
    CAROM_TRY(cells.write(range.first, width, depth, left.span(), taken.span()));
  }
  return {};
}

using Ids = std::span<std::uint16_t>;

struct LayerCellsToMove {
  Index3 of(const Index3& bit) const { return {grid.cell_of(bit).x, grid.cell_of(bit).y, 0}; }
  Status read(const Index3& first, std::size_t width, std::size_t /*depth*/, Ids left, Ids taken) const {
    for (std::size_t i = 0; i < left.size(); ++i) {
      const Cell cell{first[0] + static_cast<int>(i % width), first[1] + static_cast<int>(i / width)};
      left[i] = rest.tile_at(layer, cell), taken[i] = island.tile_at(0, {cell.x - zero.x, cell.y - zero.y});
    }
    return {};
  }
  Status write(const Index3& first, std::size_t width, std::size_t /*depth*/, Ids left, Ids taken) const {
    CAROM_TRY(rest.set_tiles(layer, {first[0], first[1]}, width, left));
    return island.set_tiles(0, {first[0] - zero.x, first[1] - zero.y}, width, taken);
  }

  const LayerGrid& grid;
  std::size_t layer;
  TileMap &rest, &island;
  /// The terrain's cell that is the island's 0.
  Cell zero;
};

struct VoxelsToMove {
  static Index3 of(const Index3& bit) { return bit; }
  Cell3 in_island(const Index3& cell) const { return {cell[0] - zero.x, cell[1] - zero.y, cell[2] - zero.z}; }
  Status read(const Index3& first, std::size_t width, std::size_t depth, Ids left, Ids taken) const {
    CAROM_TRY(rest.read_voxels(cell_of(first), width, depth, left));
    return island.read_voxels(in_island(first), width, depth, taken);
  }
  Status write(const Index3& first, std::size_t width, std::size_t depth, Ids left, Ids taken) const {
    CAROM_TRY(rest.set_voxels(cell_of(first), width, depth, left));
    return island.set_voxels(in_island(first), width, depth, taken);
  }

  Voxels &rest, &island;
  Cell3 zero;
};

// In these the terrain has that pose, so that the island's is rounded only once.

Result<Part> take_at_pose(Mask& terrain, const Pose& pose, Cell cell, std::size_t layer) {
  CAROM_TRY(check_terrain(terrain, layer));
  if (!terrain.solid(cell.x, cell.y)) return empty_cell({cell.x, cell.y});
  const MaskGrid grid(terrain);
  IslandSearch<2> search(grid, grid.data.allocator);
  const Result<FoundIsland> found = gather(search, {{cell.x, cell.y, 0}, {cell.x, cell.y, 0}}, grid.data.allocator);
  if (!found) return found.status();
  const Index3 first = found.value().range.first, last = found.value().range.last;
  const Run columns{first[0], last[0] + 1}, rows{first[1], last[1] + 1};
  MaskBuilder rest(grid.data), island(columns.end - columns.begin, rows.end - rows.begin, grid.data.allocator);
  for (const auto& patch : search.patches()) {
    search.for_each_run(patch, [&](const Index3& start, int length) {
      rest.fill(start[1], {start[0], start[0] + length}, false);
      island.fill(start[1] - first[1], {start[0] - first[0], start[0] - first[0] + length}, true);
    });
  }
  const Result<Mask> left = rest.finish(rows, terrain.scale());
  if (!left) return left.status();
  const Result<Mask> taken = island.finish({0, rows.end - rows.begin}, terrain.scale());
  if (!taken) return taken.status();
  const PlacedMask placed(terrain, Frame::of(pose));
  const Vec2 position = narrow(placed.frame(placed.rect(columns, rows).centre()));
  terrain = left.value();
  return Part{taken.value(), position, pose.angle};
}

Result<Part> take_at_pose(TileMap& terrain, const Pose& pose, Cell cell, std::size_t layer) {
  CAROM_TRY(check_terrain(terrain, layer));
  if (terrain.tile_at(layer, cell) == 0) return empty_cell({cell.x, cell.y});
  const MapData& data = *block_of<MapData>(terrain);
  const LayerGrid grid(data, layer);
  IslandSearch<2> search(grid, data.allocator);
  const Result<FoundIsland> found =
      gather(search, grid.bits_in({{cell.x, cell.y, 0}, {cell.x, cell.y, 0}}), data.allocator);
  if (!found) return found.status();
  const CellRange range = grid.in_cells(found.value()).range;
  const CellGrid& cells = data.palette().layers[layer].grid;
  const int kept_bits = cells.odd_column == kZero && cells.odd_row == kZero ? ~0 : ~1;
  const Cell zero{range.first[0] & kept_bits, range.first[1] & kept_bits};

  TileLayer own = terrain.layers()[layer];
  const Point to_centre{(range.first[0] + range.last[0] + 1) / 2.0 - zero.x,
                        (range.first[1] + range.last[1] + 1) / 2.0 - zero.y};
  own.grid.origin = narrow(-cells.steps.rotate(to_centre));
  Result<TileMap> island = TileMap::create({&own, 1}, terrain.tiles(), data.allocator);
  if (!island) return island.status();
  TileMap rest = terrain;
  CAROM_TRY(move_ids(search, LayerCellsToMove{grid, layer, rest, island.value(), zero}, data.allocator));
  const Vec2 position = narrow(Frame::of(pose)(cells.corner(zero) - widen(own.grid.origin)));
  terrain = std::move(rest);
  return Part{std::move(island).value(), position, pose.angle};
}

Result<Part3> take_at_pose(Voxels& terrain, const Pose3& pose, Cell3 cell) {
  CAROM_TRY(check_terrain(terrain));
  if (terrain.voxel_at(cell) == 0) return empty_cell({cell.x, cell.y, cell.z});
  const VoxelGrid grid(terrain);
  IslandSearch<3> search(grid, grid.data.allocator);
  const Result<FoundIsland> found = gather(search, {index_of(cell), index_of(cell)}, grid.data.allocator);
  if (!found) return found.status();
  Index3 middle;
  for (std::size_t axis = 0; axis < 3; ++axis)
    middle[axis] = (found.value().range.first[axis] + found.value().range.last[axis] + 1) >> 1;
  Result<Voxels> island = Voxels::create(terrain.cell_size(), grid.data.allocator);
  if (!island) return island.status();
  Voxels rest = terrain;
  CAROM_TRY(move_ids(search, VoxelsToMove{rest, island.value(), cell_of(middle)}, grid.data.allocator));
  const Vec3 position = narrow(Frame3::of(pose)(grid.data.box_of({middle, middle}).min));
  terrain = std::move(rest);
  return Part3{std::move(island).value(), position, pose.rotation};
}

template <class Terrain, int N, class... Where>
Result<ByDimension<N, Part, Part3>> take_from_body(WorldIn<N>& world, BodyId id, Terrain terrain, Where... where) {
  auto island = take_at_pose(terrain, state_of(world)->bodies.pose(id.index), where...);
  if (island) CAROM_TRY(world.set_shape(id, terrain));
  return island;
}

}  // namespace

Result<Part> take_island(Mask& terrain, Cell cell) { return take_at_pose(terrain, {}, cell, 0); }
Result<Part> take_island(TileMap& terrain, Cell cell, std::size_t layer) {
  return take_at_pose(terrain, {}, cell, layer);
}
Result<Part3> take_island(Voxels& terrain, Cell3 cell) { return take_at_pose(terrain, {}, cell); }

Result<Part> take_island(World& world, BodyId terrain, Cell cell, std::size_t layer) {
  return with_bodies(world, terrain, [&](WorldState<2>& state) -> Result<Part> {
    Shape spare;
    const Shape& shape = state.bodies.shape(terrain.index, spare);
    if (const Mask* mask = shape.as<Mask>()) return take_from_body(world, terrain, *mask, cell, layer);
    const TileMap* map = shape.as<TileMap>();
    return map ? take_from_body(world, terrain, *map, cell, layer) : not_terrain(2);
  });
}

Result<Part3> take_island(World3& world, BodyId terrain, Cell3 cell) {
  return with_bodies(world, terrain, [&](WorldState<3>& state) -> Result<Part3> {
    Shape3 spare;
    const Voxels* voxels = state.bodies.shape(terrain.index, spare).as<Voxels>();
    return voxels ? take_from_body(world, terrain, *voxels, cell) : not_terrain(3);
  });
}

}  // namespace carom
