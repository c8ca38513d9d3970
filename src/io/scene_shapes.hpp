// The "shape" of a scene's body, or of a part, tile or object within one, with the keys that go with it.
#pragma once
#include <cstdint>
#include <vector>

#include "carom/shapes.hpp"
#include "io/json_fields.hpp"
#include "io/map/budget.hpp"
#include "io/sprites.hpp"

namespace carom::io {

/// What the shapes of one file have in common.
struct ShapeStock {
  SpriteCache sprites;
  /// The entries of "shapes" that have been read.
  std::vector<Shape> shared{};
  /// How many shapes hold the one that is being read.
  int depth = 0;
  // A few bytes can ask for much, so each cost is charged before it is paid.
  Allowance pixels{std::uint64_t{1} << 31, "pixels in sprites given as rows", "the scene"};
  Allowance chunks{1 << 17, "blocks of 32 by 32 cells in tile maps", "the scene"};
  Allowance points_used{1 << 30, "points in shared shapes, counting each use", "the scene"};
  Allowance points_nested{1 << 25, "points in parts, tiles and objects, counting each use", "the scene"};
};

/// Reads an entry of "shapes".
Shape read_shared_shape(const Json& object, ShapeStock& stock);
/// Reads the shape, "at" and "angle" of `object`, and checks all its keys: `other_keys` are the caller's to read.
Part read_placed_shape(const Json& object, Keys other_keys, ShapeStock& stock);
/// The same for a shape within another.
Part read_nested_shape(const Json& object, Keys other_keys, ShapeStock& stock);

}  // namespace carom::io
