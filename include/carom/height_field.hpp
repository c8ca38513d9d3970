#pragma once
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "carom/detail/shared.hpp"
#include "carom/geometry.hpp"
#include "carom/host.hpp"
#include "carom/result.hpp"

namespace carom {

/// As a sample's height, makes holes of the cells round it.
inline constexpr float kHole = -std::numeric_limits<float>::infinity();

/// How HeightField::from_heights lays out and tags its samples.
struct HeightFieldOptions {
  /// From one sample to the next, along x and along z.
  Vec2 cell_size{1, 1};
  /// Empty, or a number of your own for each cell, row by row, which hits report. There is one column and one row
  /// fewer of cells than of samples.
  std::span<const std::uint8_t> tags{};
  /// Also serves every copy and edit.
  Allocator* allocator = nullptr;
};

/// Ground, from a grid of heights along y. Columns run toward +x and rows toward +z, from the origin. Each cell is two
/// triangles, cut from its first sample to the opposite one. All that lies under them is inside, so the rim and each
/// hole have upright walls. Copies share their samples; an edit copies only the 64 by 64 chunks that it reaches.
class HeightField {
 public:
  /// `heights` holds rows of `columns` samples, each a coordinate or kHole, and is kept exactly. Fails unless there are
  /// from 2 to kMaxFieldSide columns and rows.
  static Result<HeightField> from_heights(std::size_t columns, std::span<const float> heights,
                                          const HeightFieldOptions& options = {});

  /// The samples along x; 0 if the field was never built.
  std::size_t columns() const;
  /// The samples along z.
  std::size_t rows() const;
  /// From one sample to the next, along x and along z.
  Vec2 cell_size() const;

  /// The ground's height over a place in the field's own frame; kHole where there is no ground.
  Result<float> height_at(float x, float z) const;

  /// Copies out a block of samples from `column` and `row` on, in rows of `width`. Fails unless the span is whole rows
  /// and the block lies within the field.
  Status read_heights(std::size_t column, std::size_t row, std::size_t width, std::span<float> heights) const;
  /// Replaces a block of samples, laid out as for read_heights(). It may open and close holes.
  Status set_heights(std::size_t column, std::size_t row, std::size_t width, std::span<const float> heights);

  /// As read_heights(), for the tags of a block of cells. They are 0 until they are set.
  Status read_cell_tags(std::size_t column, std::size_t row, std::size_t width, std::span<std::uint8_t> tags) const;
  /// Replaces the tags of a block of cells.
  Status set_cell_tags(std::size_t column, std::size_t row, std::size_t width, std::span<const std::uint8_t> tags);

 private:
  friend detail::Access;
  detail::Shared data_;
};

}  // namespace carom
