#pragma once
#include <cstdint>
#include "base/extent.hpp"
#include "broadphase/candidates.hpp"
#include "carom/isa.hpp"
#include "carom/shapes.hpp"

namespace carom {

// Two discs about a body's centre, one within its shape and one around it. Most pairs of any shapes are settled by
// these two bytes, without a look at the shapes, which are seldom in the cache.

/// Radii, in steps of kStep * (half_x + half_y). The defaults hold for any shape.
struct alignas(2) Discs {
  static constexpr float kStep = 1.0f / 254;

  /// For an extent that is centred on the shape's origin.
  static Discs of(const Shape& shape, const Extent& extent);

  /// 0 if there is none.
  std::uint8_t inner = 0;
  std::uint8_t outer = 255;
};

struct CullInput {
  const Extent* extents;
  const std::uint8_t* flags;
  /// Null if every body is plain.
  const Discs* discs;
};

struct Culled {
  std::size_t touching;
  std::size_t undecided;
};

/// From a body's place to one axis of a bitmap, whose cells run from 0 to `most`.
struct BitmapAxis {
  Vec2 per;
  /// Each of these is pushed outward by `rounding`.
  float to_first, to_last;
  float rounding, most;
};

/// A bit for each cell of a grid, in rows of `stride` words.
struct Bitmap {
  /// So many are looked up at once.
  static constexpr std::size_t kBodies = 64;

  const std::uint32_t* words;
  int stride;
  BitmapAxis axes[2];
};

/// A bit for each of Bitmap::kBodies extents.
struct NearBits {
  /// Set at least if it reaches a cell whose own bit is.
  std::uint64_t near;
  /// Set only if it does, on an upright grid.
  std::uint64_t sure;
};

struct WorldKernels {
  /// Settles the candidates that culling alone can. Writes the keys of those that touch to `keys`, and moves the
  /// undecided to the front, lower index in `a`.
  Culled (*cull)(const CullInput&, Candidates&, std::uint64_t* keys);
  NearBits (*near_bits)(const Extent* extents, const Bitmap& bitmap);
};

const WorldKernels& world_kernels(Isa isa);

}  // namespace carom
