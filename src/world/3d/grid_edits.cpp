// Editing a body that is a height field or voxels. Only the bodies near an edit are woken.
#include "carom/world3.hpp"
#include "shapes/3d/height_field/field_data.hpp"
#include "shapes/3d/placed_grid.hpp"
#include "shapes/3d/voxels/voxel_data.hpp"
#include "world/3d/world.hpp"

namespace carom {
namespace {

// `edit` changes the shape, and if that works `reach` says where, in the shape's frame.
template <class Grid>
Status edit_grid(World3& owner, BodyId id, FunctionRef<Status(Grid&)> edit, FunctionRef<Rect3(const Grid&)> reach) {
  return with_bodies(owner, id, [&](WorldState<3>& world) -> Status {
    Bodies3& bodies = world.bodies;
    // In place: a second reference would make each edit copy its chunks.
    Grid* grid = bodies.is_plain(id.index) ? nullptr : detail::Access::editable<Grid>(bodies.shapes[id.index]);
    if (!grid) {
      return {ErrorCode::unsupported, std::is_same_v<Grid, Voxels> ? "the body's shape is not voxels"
                                                                   : "the body's shape is not a height field"};
    }
    if (!world.terrain_edits.reserve()) return out_of_memory();
    CAROM_TRY(edit(*grid));
    const Rect3 own = reach(*grid);
    if (own.empty()) return {};
    const Frame3 frame = Frame3::of(bodies.pose(id.index));
    const Rect3 region = with_room(image_of(frame.basis, own).moved(frame.origin), kEditSlack);
    bodies.grow_to_hold_shape(id.index) ? bodies.touch(id.index) : world.terrain_edits.note(bodies, id.index, region);
    return {};
  });
}

// All that is over and under a valid block of cells, or of samples with the cells round them.
Rect3 columns_of(const HeightField& field, std::size_t column, std::size_t row, std::size_t width, std::size_t count,
                 int before) {
  if (count == 0) return {};
  const FieldData& data = *data_of(field);
  return {data.point(static_cast<int>(column) - before, FieldData::kFloor, static_cast<int>(row) - before),
          data.point(static_cast<int>(column + width), kMaxCoordinate, static_cast<int>(row + count / width))};
}

}  // namespace

Status World3::set_heights(BodyId id, std::size_t column, std::size_t row, std::size_t width,
                           std::span<const float> heights) {
  return edit_grid<HeightField>(
      *this, id, [&](HeightField& field) { return field.set_heights(column, row, width, heights); },
      [&](const HeightField& field) { return columns_of(field, column, row, width, heights.size(), 1); });
}

Status World3::set_cell_tags(BodyId id, std::size_t column, std::size_t row, std::size_t width,
                             std::span<const std::uint8_t> tags) {
  return edit_grid<HeightField>(
      *this, id, [&](HeightField& field) { return field.set_cell_tags(column, row, width, tags); },
      [&](const HeightField& field) { return columns_of(field, column, row, width, tags.size(), 0); });
}

Status World3::set_voxel(BodyId id, Cell3 cell, VoxelId voxel) { return fill_voxels(id, cell, cell, voxel); }

Status World3::set_voxels(BodyId id, Cell3 first, std::size_t width, std::size_t depth,
                          std::span<const VoxelId> voxels) {
  const auto reach = [&](const Voxels& grid) {
    if (voxels.empty()) return Rect3{};
    const auto last = [](int start, std::size_t size) { return start + static_cast<int>(size) - 1; };
    return data_of(grid)->box_of(
        {index_of(first), {last(first.x, width), last(first.y, voxels.size() / width / depth), last(first.z, depth)}});
  };
  return edit_grid<Voxels>(
      *this, id, [&](Voxels& grid) { return grid.set_voxels(first, width, depth, voxels); }, reach);
}

Status World3::fill_voxels(BodyId id, Cell3 first, Cell3 last, VoxelId voxel) {
  return edit_grid<Voxels>(
      *this, id, [&](Voxels& grid) { return grid.fill_voxels(first, last, voxel); },
      [&](const Voxels& grid) {
        return data_of(grid)->box_of({index_of(first), index_of(last)});
      });
}

}  // namespace carom
