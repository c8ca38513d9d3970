// Seeded height fields and voxels, each with the same solid as a plain list of prisms or boxes.
#pragma once
#include <functional>

#include "oracle3.hpp"

namespace carom::test {

enum class GroundKind { field, voxels };

inline constexpr GroundKind kGroundKinds[] = {GroundKind::field, GroundKind::voxels};

/// With so many samples each way.
HeightField field_of(int columns, int rows, Vec2 cell_size, const std::function<float(int, int)>& height);
/// Cells of size 1, all solid from `first` to `last`.
Voxels block_of_voxels(Cell3 first, Cell3 last);

struct Ground {
  /// About 8 units across, round the setting's centre. Half are a patch of a far larger grid, across its chunks,
  /// and some are a compound's part.
  Ground(RandomSolids& random, const Setting3& setting, GroundKind kind);

  /// As signed_gap(), but any gap wider than so many units may be given as only over that.
  double gap(const Cloud& other, double exact_within = 1) const;
  /// The same for only the pieces of the cell that a result names; infinite if that is not solid or has another tag.
  double gap(const Cloud& other, const SubShape& named, std::uint32_t tag) const;

  Posed3 posed;
  Clouds pieces;
  /// Of each piece.
  std::vector<Cell3> cells;
  std::vector<std::uint32_t> tags;
  Exact3 up{0, 1, 0};

 private:
  void make_field(RandomSolids& random, bool on_grid, int first);
  void make_voxels(RandomSolids& random, int first);

  float unit_;
};

}  // namespace carom::test
