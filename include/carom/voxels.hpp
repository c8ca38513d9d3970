#pragma once
#include <cstddef>
#include <cstdint>
#include <span>

#include "carom/detail/shared.hpp"
#include "carom/geometry3.hpp"
#include "carom/host.hpp"
#include "carom/result.hpp"
#include "carom/sub_shape.hpp"

namespace carom {

/// 0 is an empty cell. Any other number is solid, and is the tag that hits report.
using VoxelId = std::uint16_t;

/// The cells along each side of a chunk of voxels.
inline constexpr int kVoxelChunkSide = 16;

/// A grid of solid and empty cells, as one shape, with no set size. The corner of cell 0, 0, 0 is the origin. No face
/// between two solid cells ever shows. Copies share their cells; an edit copies only the chunks that it reaches.
class Voxels {
 public:
  /// With every cell empty. Fails unless each side of a cell is above 0. The allocator also serves every copy and edit.
  static Result<Voxels> create(Vec3 cell_size, Allocator* allocator = nullptr);

  /// The sides of a cell; zero if the voxels were never built.
  Vec3 cell_size() const;
  /// How many cells are solid.
  std::uint64_t solid_count() const;
  /// The least x, y and z of any solid cell; 0 if there is none.
  Cell3 first_cell() const;
  /// The greatest x, y and z of any solid cell; -1 if there is none.
  Cell3 last_cell() const;
  /// Writes the first cell of each chunk that has a solid one, as far as there is room, and returns how many there are.
  /// The order depends only on which chunks they are.
  std::size_t chunks(std::span<Cell3> first_cells) const;

  /// 0 for any cell that is not solid.
  VoxelId voxel_at(Cell3 cell) const;
  /// Copies out a block from `first` on: rows of `width` toward +x, `depth` rows toward +z to a layer, and layers
  /// toward +y. Fails unless the span is whole layers and no cell lies past kMaxCell.
  Status read_voxels(Cell3 first, std::size_t width, std::size_t depth, std::span<VoxelId> voxels) const;

  /// Fails if the cell lies past kMaxCell, or its place past kMaxCoordinate.
  Status set_voxel(Cell3 cell, VoxelId voxel);
  /// Replaces a block, laid out as for read_voxels(). It may reach at most kMaxEditChunks chunks.
  Status set_voxels(Cell3 first, std::size_t width, std::size_t depth, std::span<const VoxelId> voxels);
  /// Sets every cell from `first` to `last`, both included. Unless `voxel` is 0, that may reach at most kMaxEditChunks
  /// chunks.
  Status fill_voxels(Cell3 first, Cell3 last, VoxelId voxel);

  /// A cell's least corner, in the shape's own frame.
  Result<Vec3> corner_of(Cell3 cell) const;
  /// The cell that holds a point of the shape's own frame. A point on a face belongs to the greater cell.
  Result<Cell3> cell_at(Vec3 point) const;

 private:
  friend detail::Access;
  detail::Shared data_;
};

}  // namespace carom
