// Tests on two shapes, with no world. They give a world's answers, allocate nothing, and are safe on any thread.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/geometry.hpp"
#include "carom/result.hpp"
#include "carom/shapes.hpp"
#include "carom/sub_shape.hpp"

namespace carom {

/// How two shapes meet. Moving b by normal * depth parts them.
struct Touch {
  /// A unit vector from a to b.
  Vec2 normal{};
  float depth = 0;
  /// A point that lies in both shapes.
  Vec2 point{};
  /// Of a compound, the part that is in deepest; else 0.
  std::uint32_t part_a = 0;
  std::uint32_t part_b = 0;
  /// Of b if it is a map, else of a: the tile that is in deepest.
  TileRef tile{};
  /// The shapes have no room to part, as a capsule that is taller than its corridor. The contact is then the shallow
  /// one, and its move leaves them touching elsewhere.
  bool wedged = false;
  /// What is in deepest, within each shape.
  SubShape sub_shape_a{};
  SubShape sub_shape_b{};
};

/// How one part of a meets one part of b, as if they were alone. A shape that is no compound is its own part 0.
struct PartTouch {
  std::uint32_t part_a = 0;
  std::uint32_t part_b = 0;
  Vec2 normal{};
  float depth = 0;
  /// Two where flat sides meet (the ends of the stretch that they share), else one.
  std::array<Vec2, 2> points{};
  std::uint32_t point_count = 0;
  /// Each tile of a map is a part. Unlike a compound's, its contact never shows a face that another tile hides.
  TileRef tile{};
  SubShape sub_shape_a{};
  SubShape sub_shape_b{};
};

/// Whether the shapes collide. Touching counts, except for masks, which must share area.
Result<bool> overlaps(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

/// The contact, which exists exactly when overlaps() says yes.
Result<std::optional<Touch>> contact(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

/// Writes the first `out.size()` touching pairs of parts, ordered by tile (layer, row, column), part_a and part_b.
/// Returns the count of all of them, so that callers can grow `out` and retry.
Result<std::size_t> contact_parts(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                                  std::span<PartTouch> out);

/// The tightest bounds, rounded outward. Those of a mask hold its solid pixels, or just its origin if it has none.
/// Those of a map hold the tiles of every role, and are the tightest only at whole quarter turns.
Result<Bounds> bounds_of(const Shape& shape, const Pose& pose);

/// The area that two masks share, in the world's units. At whole-pixel offsets and scale 1, a count of pixels.
Result<double> overlap_area(const Mask& a, const Pose& pose_a, const Mask& b, const Pose& pose_b);

/// The first solid pixel of `a` that `b` collides with: in the topmost such row, the leftmost.
Result<std::optional<Pixel>> first_overlap(const Mask& a, const Pose& pose_a, const Shape& b, const Pose& pose_b);

}  // namespace carom
