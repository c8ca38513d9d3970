#pragma once
#include "base/extent.hpp"
#include "broadphase/candidates.hpp"
#include "carom/isa.hpp"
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

struct WorldKernels {
  /// Settles the candidates that the sieve alone can. Writes the keys of those that touch to `keys`, and moves the
  /// undecided to the front, lower index in `a`.
  Sifted (*sift)(const Sieve&, Candidates&, std::uint64_t* keys);
};

const WorldKernels& world_kernels(Isa isa);

}  // namespace carom
