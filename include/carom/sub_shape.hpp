#pragma once
#include <compare>
#include <cstdint>

namespace carom {

/// A place in a grid of three dimensions. Any of its numbers may be negative.
struct Cell3 {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;

  friend constexpr auto operator<=>(const Cell3&, const Cell3&) = default;
};

/// Names what a result met within a shape, in the same way for every kind of shape and in both dimensions. A member
/// that does not apply is 0, so all are for a convex shape, a polygon or a mask.
struct SubShape {
  /// The index in a compound's parts(). In a tile map, that of the compound which the tile holds.
  std::uint32_t part = 0;
  /// If that part is a compound too, which of its parts. Those of still deeper compounds are counted in their place.
  std::uint32_t inner_part = 0;
  /// A tile's column, row and layer; a height field's column, 0 and row; or a voxel's x, y and z.
  Cell3 cell{};
  /// A mesh's triangle; a chain's segment, by the index of its first point; or a triangle of a height field's cell.
  std::uint32_t piece = 0;

  friend constexpr auto operator<=>(const SubShape&, const SubShape&) = default;
};

}  // namespace carom
