// For terrain that can be broken: the pieces that come loose, and outlines to draw or to simulate them with.
#pragma once
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/voxels.hpp"
#include "carom/world.hpp"
#include "carom/world3.hpp"

namespace carom {

/// Solid pixels, or filled cells of one layer, that are joined by their sides to each other and to no others.
struct Island {
  /// Names it to take_island(). It is its first cell by row and then column, with staggered columns where they lie.
  Cell cell{};
  /// The least and the greatest column and row of its cells.
  Cell first{};
  Cell last{};
  /// How many cells it has.
  std::uint64_t size = 0;
};

/// The same for voxels, which are joined by their faces.
struct Island3 {
  /// Its first cell by y, then z, then x.
  Cell3 cell{};
  Cell3 first{};
  Cell3 last{};
  std::uint64_t size = 0;
};

/// Where to look for islands, and what holds the rest. Both regions are in the shape's own frame, or for a body in the
/// world's. Each stands for the smallest block of cells that covers it.
struct IslandOptions {
  /// The bounds of an edit. Only pieces with a cell in it or next to it are looked at; without it, all are.
  std::optional<Bounds> region{};
  /// The pieces with a cell here are held, and the others are islands. Without it, of the pieces that are looked at the
  /// largest is held, or the first of those that tie.
  std::optional<Bounds> anchor{};
  /// Of a map.
  std::size_t layer = 0;
};

/// The same for voxels.
struct Island3Options {
  std::optional<Bounds3> region{};
  std::optional<Bounds3> anchor{};
};

/// The pieces of a mask, of a map's layer or of voxels that nothing holds. Writes the first that fit, in the order of
/// their `cell`, and returns the count of all. The search spreads from the region only until every piece there is known
/// to be held or loose. Any other kind of shape gives ErrorCode::unsupported.
Result<std::size_t> find_islands(const Shape& terrain, std::span<Island> out, const IslandOptions& options = {});
Result<std::size_t> find_islands(const Shape3& terrain, std::span<Island3> out, const Island3Options& options = {});
/// The same for a body's shape.
Result<std::size_t> find_islands(const World& world, BodyId terrain, std::span<Island> out,
                                 const IslandOptions& options = {});
Result<std::size_t> find_islands(const World3& world, BodyId terrain, std::span<Island3> out,
                                 const Island3Options& options = {});

/// Empties the piece that holds a solid cell, and returns it as a shape of its own, with the pose at which it lies
/// where it was. The new mask has the same scale, and its pixel 0, 0 is the island's `first`.
Result<Part> take_island(Mask& terrain, Cell cell);
/// The new map has the same tiles and one layer, centred on the island. Its cell 0, 0 is the island's `first`, rounded
/// down to even numbers on a staggered grid.
Result<Part> take_island(TileMap& terrain, Cell cell, std::size_t layer = 0);
/// The new voxels have the same ids. Their cell 0, 0, 0 is the one halfway from the island's `first` to its `last`.
Result<Part3> take_island(Voxels& terrain, Cell3 cell);
/// The same for a body's shape, with the pose in the world. Other bodies that share the shape keep theirs as it was.
Result<Part> take_island(World& world, BodyId terrain, Cell cell, std::size_t layer = 0);
Result<Part3> take_island(World3& world, BodyId terrain, Cell3 cell);

/// The corners of the pixels' outlines that trace_outlines() takes.
inline constexpr std::size_t kMaxTracedCorners = std::size_t{1} << 24;

/// A polygon, with its holes, for each piece of a mask whose pixels are joined by their sides, in the mask's own frame.
/// Writes the first that fit, in the order of their first pixels, and returns the count of all.
///
/// With a `max_error` of 0 they cover the solid pixels exactly. Otherwise corners are left out, but no point of an
/// outline lies further than so many pixels from the true one, or the reverse. Whatever the error, no piece or hole is
/// lost, and no outline crosses another. Fails past kMaxTracedCorners, or if a polygon would pass kMaxPoints.
Result<std::size_t> trace_outlines(const Mask& mask, std::span<Polygon> out, float max_error = 0);

}  // namespace carom
