// Lists the cells of a field of view in reading order.
#include "world/2d/shadowcaster.hpp"

namespace carom {
namespace {

std::size_t list_by_rays(const View& view, std::span<Cell> out) {
  const Rect cells = view.cells_within();
  const auto first = [](double low) { return ceil_within(low, -kMaxCell, kMaxCell + 1); };
  const auto last = [](double high) { return floor_within(high, -kMaxCell - 1, kMaxCell); };
  std::size_t count = 0;
  for (int y = first(cells.min.y); y <= last(cells.max.y); ++y) {
    for (int x = first(cells.min.x); x <= last(cells.max.x); ++x) {
      if (!view.is_in_range({x, y}) || !view.sees({x, y})) continue;
      if (count < out.size()) out[count] = {x, y};
      ++count;
    }
  }
  return count;
}

// The rows above the eye come last first, and those that come last are the ones to keep. So `out` is a ring for them.
std::size_t list_above_eye(const View& view, const ShadowGrid& grid, std::span<Cell> out) {
  std::size_t count = 0, next = 0;
  Shadowcaster(view, grid.mirrored()).cast_half([&](int row, const CellBits& seen) {
    for (int i = seen.size() - 1; i >= 0; --i) {
      count += static_cast<std::size_t>(std::popcount(seen[i]));
      for (std::uint64_t bits = out.empty() ? 0 : seen[i]; bits != 0;) {
        const int bit = 63 - std::countl_zero(bits);
        bits ^= std::uint64_t{1} << bit;
        out[next] = {grid.left + 64 * i + bit, row};
        next = next + 1 == out.size() ? 0 : next + 1;
      }
    }
  });
  std::reverse(out.data(), out.data() + next);
  if (count >= out.size()) std::reverse(out.data() + next, out.data() + out.size());
  return count;
}

std::size_t list_by_shadows(const View& view, const ShadowGrid& grid, std::span<Cell> out) {
  std::size_t count = list_above_eye(view, grid, out);
  const auto append = [&](int row, const CellBits& seen) {
    std::size_t next = count;
    seen.for_each([&](int column) {
      if (next < out.size()) out[next] = {grid.left + column, row};
      ++next;
    });
    count = next;
  };
  Shadowcaster caster(view, grid);
  append(grid.eye_cell.y, caster.cast_eye_row());
  caster.cast_half(append);
  return count;
}

}  // namespace

Result<std::size_t> World::field_of_view(BodyId map, std::size_t layer, Vec2 eye, float radius, std::span<Cell> out,
                                         const QueryFilter& filter) const {
  return with_bodies(*this, map, [&](WorldState<2>& world) -> Result<std::size_t> {
    const TileMap* tiles = world.bodies.map(map.index);
    if (!tiles) return Status(ErrorCode::unsupported, "the body's shape is not a map");
    CAROM_TRY(tiles->corner_of(layer, {}).status());
    CAROM_TRY(check("eye", eye));
    CAROM_TRY(check_size("radius", radius));
    CAROM_TRY(prepare_query(world, filter));

    const Finder finder(world, filter);
    const View view(finder, map.index, layer, eye, radius);
    const Point size = view.cells_within().size();
    if (std::max(size.x, size.y) > kMaxViewCells + 2) {
      return Status(ErrorCode::limit_exceeded, "a radius of " + number_text(radius) + " spans more than the limit of " +
                                                   std::to_string(kMaxViewCells) + " cells");
    }
    const std::optional<ShadowGrid> grid = ShadowGrid::of(view);
    return grid ? list_by_shadows(view, *grid, out) : list_by_rays(view, out);
  });
}

}  // namespace carom
