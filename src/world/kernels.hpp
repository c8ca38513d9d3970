#pragma once
#include "base/extent.hpp"
#include "broadphase/candidates.hpp"
#include "carom/body.hpp"
#include "carom/isa.hpp"
#include "registry/generations.hpp"
#include "world/discs.hpp"

namespace carom {

struct Sieve {
  const Extent* extents;
  const std::uint8_t* flags;
  /// Null if every body is plain.
  const Discs* discs;
};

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
  /// Settles the candidates that the sieve alone can. Writes the keys of those that touch to `keys`, and moves the
  /// undecided to the front, lower index in `a`.
  Sifted (*sift)(const Sieve&, Candidates&, std::uint64_t* keys);
  /// `to_fetch`, unless null, are the extents that will be moved: they come from memory alongside the rest.
  MoveCheck (*check_moves)(std::span<const BodyId>, const Vec2* positions, const Generations&, const Extent* to_fetch);
  /// As carom::name_pairs(), in any order.
  void (*name_pairs)(std::span<const std::uint64_t> keys, const Generations&, Pair* named);
};

const WorldKernels& world_kernels(Isa isa);

}  // namespace carom
