// The outlines of a mask's pixels, as rings of linked corners.
#pragma once
#include "shapes/2d/mask/mask_data.hpp"

namespace carom {

/// The solid side of each edge is the one toward +y of its direction. Where two pixels share only a corner, each has a
/// corner of its own there, so no ring passes from one piece to another.
struct PixelRings {
  struct Corner {
    /// In pixels from the top left of the image.
    int x, y;
    std::uint32_t next, previous;
  };
  struct Ring {
    /// Any one of its corners, and the ring that is the outside of its piece.
    std::uint32_t corner, outer;
  };

  PixelRings(const Mask& mask, Allocator* allocator)
      : data(*block_of<MaskData>(mask)),
        scale(widen(mask.scale())),
        corners(allocator),
        ring_of(allocator),
        rings(allocator),
        line_starts(allocator) {}

  Status trace();
  /// Takes corners out of the rings, as trace_outlines() describes. False when out of memory.
  [[nodiscard]] bool simplify(double max_error);

  /// In the mask's frame.
  Vec2 place_of(const Corner& corner) const {
    return narrow(Point{(corner.x - data.centre.x) * scale.x, (corner.y - data.centre.y) * scale.y});
  }

  const MaskData& data;
  Point scale;
  /// By y, then x.
  Array<Corner> corners;
  Array<std::uint32_t> ring_of;
  /// In the order of their first corners.
  Array<Ring> rings;
  /// The first corner on each line between rows, and then their count.
  Array<std::uint32_t> line_starts;
};

}  // namespace carom
