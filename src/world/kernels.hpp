#pragma once
#include "base/extent.hpp"
#include "broadphase/candidates.hpp"
#include "carom/body.hpp"
#include "carom/isa.hpp"

namespace carom {

struct Sifted {
  std::size_t touching;
  std::size_t undecided;
};

struct MoveCheck {
  /// Whether every id is live and every position valid.
  bool valid;
  bool ascending;
};

struct WorldKernels {
  /// Settles the candidates that their extents and flags alone can. Drops those where both have one of `drop_flags`.
  /// Writes the keys of those that touch to `keys`, and moves the undecided to the front, lower index in `a`.
  Sifted (*sift)(const Extent*, const std::uint8_t* flags, std::uint8_t drop_flags, Candidates&, std::uint64_t* keys);
  MoveCheck (*check_moves)(std::span<const BodyId>, const Vec2* positions, std::span<const std::uint32_t> generations);
};

const WorldKernels& world_kernels(Isa isa);

}  // namespace carom
