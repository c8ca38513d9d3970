// What stands behind a Polygon or a Chain.
#pragma once
#include "base/shared_block.hpp"
#include "carom/result.hpp"
#include "geometry/2d/convex.hpp"
#include "geometry/2d/facets.hpp"
#include "geometry/2d/hull.hpp"
#include "geometry/piece_bvh.hpp"

namespace carom {

/// Points, and the convex pieces that they make: the parts of a polygon, or the segments of a chain.
struct Outline : detail::SharedBlock {
  struct Piece {
    std::uint32_t first, count;
  };

  explicit Outline(Allocator* memory)
      : points(memory),
        hole_points(memory),
        holes(memory),
        corners(memory),
        axes(memory),
        pieces(memory),
        tree(memory),
        hull(memory) {}

  Convex piece(std::size_t i, const Frame& frame) const {
    const auto [first, count] = pieces[i];
    return Convex::polygon({corners.data() + first, count}, axes.empty() ? nullptr : &axes[first], frame,
                           axes.empty() ? first : 0);
  }

  /// Builds the tree, and the hull unless that is done, once the rest is filled in. False when out of memory.
  [[nodiscard]] bool index_pieces();

  /// Of a convex polygon; else empty.
  Facets facets;
  /// As the caller reads them back. A polygon's may touch, so only its pieces tell where its boundary is.
  Array<Vec2> points;
  Array<Vec2> hole_points;
  /// Within `hole_points`.
  Array<std::span<const Vec2>> holes;
  Array<Vec2> corners;
  /// For a polygon, the unit normal of the edge that starts at each corner.
  Array<Point> axes;
  Array<Piece> pieces;
  PieceBvh tree;
  ConvexHull hull;
};

struct Faces;

/// A test of a piece visits all its corners, so past this many the tree does better.
inline constexpr std::uint32_t kMaxPieceCorners = 16;

/// Turns triangles into an outline's convex `pieces`, their `corners` and its hull. Cuts join vertices, so nothing is
/// rounded. False when out of memory.
[[nodiscard]] bool decompose(Faces& triangles, Outline& outline);

}  // namespace carom
