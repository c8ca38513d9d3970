#include "carom/destruction.hpp"
#include "destruction/grids.hpp"
#include "world/2d/world.hpp"
#include "world/3d/world.hpp"

namespace carom {
namespace {

// The cells that cover a region, which is measured in cells, and `margin` more on each side.
template <int N, class AnyRect>
CellRange cells_over(const AnyRect& region, int margin) {
  CellRange cells{{}, {}};
  for (std::size_t axis = 0; axis < N; ++axis) {
    const int first = floor_within(region.min[static_cast<int>(axis)], -kMaxCell - 2, kMaxCell + 2);
    const int last = ceil_within(region.max[static_cast<int>(axis)], -kMaxCell - 2, kMaxCell + 2) - 1;
    cells.first[axis] = first - margin, cells.last[axis] = std::max(first, last) + margin;
  }
  return cells;
}

// cells_of(bounds, margin) gives the grid's cells, and island_of() makes an answer of a FoundIsland.
template <int N, class Options, class Answer, class CellsOf, class IslandOf>
Result<std::size_t> find_in(const BitGrid<N>& grid, Allocator* allocator, const Options& options, std::span<Answer> out,
                            const CellsOf& cells_of, const IslandOf& island_of) {
  if (options.region) CAROM_TRY(check("region", *options.region));
  if (options.anchor) CAROM_TRY(check("anchor", *options.anchor));
  // Two bits may stand for one cell.
  constexpr int kAll = 2 * kMaxCell + 2, kAllDeep = N == 3 ? kAll : 0;
  const CellRange everywhere{{-kAll, -kAll, -kAllDeep}, {kAll, kAll, kAllDeep}};
  IslandSearch<N> search(grid, allocator);
  Array<FoundIsland> found(allocator);
  if (!search.run(options.region ? cells_of(widen(*options.region), 1) : everywhere,
                  options.anchor ? std::optional(cells_of(widen(*options.anchor), 0)) : std::nullopt, found)) {
    return out_of_memory();
  }
  for (std::size_t i = 0; i < std::min(found.size(), out.size()); ++i) out[i] = island_of(found[i]);
  return found.size();
}

Island flat_island(const FoundIsland& found) {
  const auto flat = [](const Index3& cell) { return Cell{cell[0], cell[1]}; };
  return {flat(found.cell), flat(found.range.first), flat(found.range.last), found.size};
}

// In each of these the options' regions lie in the frame in which the shape has that pose. They go to cells by
// division, so that one which ends on a cell's edge is never rounded into the next.

Result<std::size_t> find_in_mask(const Mask& mask, const Pose& pose, std::span<Island> out,
                                 const IslandOptions& options) {
  CAROM_TRY(check_terrain(mask, options.layer));
  const PlacedMask placed(mask, Frame::of(pose));
  const auto cells_of = [&](const Rect& region, int margin) {
    const Rect own = placed.frame.inverse()(region);
    const auto in_pixels = [&](Point p) { return Point{p.x / placed.pixel.x, p.y / placed.pixel.y}; };
    return cells_over<2>(Rect{in_pixels(own.min), in_pixels(own.max)}, margin);
  };
  return find_in(MaskGrid(mask), placed.data.allocator, options, out, cells_of, flat_island);
}

Result<std::size_t> find_in_map(const TileMap& map, const Pose& pose, std::span<Island> out,
                                const IslandOptions& options) {
  CAROM_TRY(check_terrain(map, options.layer));
  const MapData& data = *block_of<MapData>(map);
  const CellGrid& cells = data.palette().layers[options.layer].grid;
  const LayerGrid grid(data, options.layer);
  const auto cells_of = [&](const Rect& region, int margin) {
    const Rect own = Frame::of(pose).inverse()(region).moved(-cells.steps.origin);
    const Point across = cells.steps.x_axis, down = cells.steps.y_axis;
    Rect covered;
    for (const Point shift : {kZero, cells.odd_column, cells.odd_row}) {
      for (const Point corner : {own.min, own.max, Point{own.min.x, own.max.y}, Point{own.max.x, own.min.y}})
        covered.add(Point{cross(corner - shift, down), cross(across, corner - shift)} / cross(across, down));
    }
    return grid.bits_in(cells_over<2>(covered, margin));
  };
  return find_in(grid, data.allocator, options, out, cells_of,
                 [&](const FoundIsland& found) { return flat_island(grid.in_cells(found)); });
}

Result<std::size_t> find_at_pose(const Shape& terrain, const Pose& pose, std::span<Island> out,
                                 const IslandOptions& options) {
  if (const Mask* mask = terrain.as<Mask>()) return find_in_mask(*mask, pose, out, options);
  const TileMap* map = terrain.as<TileMap>();
  return map ? find_in_map(*map, pose, out, options) : not_terrain(2);
}

Result<std::size_t> find_at_pose(const Shape3& terrain, const Pose3& pose, std::span<Island3> out,
                                 const Island3Options& options) {
  const Voxels* voxels = terrain.as<Voxels>();
  if (!voxels) return not_terrain(3);
  CAROM_TRY(check_terrain(*voxels));
  const VoxelGrid grid(*voxels);
  const auto cells_of = [&](const Rect3& region, int margin) {
    const Rect3 own = Basis::of(pose.rotation).inverse()(region.moved(-widen(pose.position)));
    const Point3 size = grid.data.cell_size;
    const auto in_cells = [&](Point3 p) { return Point3{p.x / size.x, p.y / size.y, p.z / size.z}; };
    return cells_over<3>(Rect3{in_cells(own.min), in_cells(own.max)}, margin);
  };
  return find_in(grid, grid.data.allocator, options, out, cells_of, [](const FoundIsland& found) {
    return Island3{cell_of(found.cell), cell_of(found.range.first), cell_of(found.range.last), found.size};
  });
}

template <int N, class Answer, class Options>
Result<std::size_t> find_in_body(const WorldIn<N>& world, BodyId id, std::span<Answer> out, const Options& options) {
  return with_bodies(world, id, [&](WorldState<N>& state) {
    // The shape may have the world's allocator, which is never called from two threads at once.
    const std::lock_guard lock(state.upkeep);
    ShapeIn<N> spare;
    return find_at_pose(state.bodies.shape(id.index, spare), state.bodies.pose(id.index), out, options);
  });
}

}  // namespace

Result<std::size_t> find_islands(const Shape& terrain, std::span<Island> out, const IslandOptions& options) {
  return find_at_pose(terrain, {}, out, options);
}

Result<std::size_t> find_islands(const Shape3& terrain, std::span<Island3> out, const Island3Options& options) {
  return find_at_pose(terrain, {}, out, options);
}

Result<std::size_t> find_islands(const World& world, BodyId terrain, std::span<Island> out,
                                 const IslandOptions& options) {
  return find_in_body(world, terrain, out, options);
}

Result<std::size_t> find_islands(const World3& world, BodyId terrain, std::span<Island3> out,
                                 const Island3Options& options) {
  return find_in_body(world, terrain, out, options);
}

}  // namespace carom
