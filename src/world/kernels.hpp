// The loops over many ids.
#pragma once
#include "base/axes.hpp"
#include "base/slot_pool.hpp"
#include "carom/isa.hpp"

namespace carom {

struct MoveCheck {
  /// Whether every id is live and every position valid.
  bool valid;
  bool ascending;
};

template <int N>
struct IdKernels {
  /// `to_fetch`, unless null, are the extents that will be moved: they come from memory alongside the rest.
  MoveCheck (*check_moves)(std::span<const BodyId>, const VecIn<N>* positions, const Generations&,
                           const ExtentIn<N>* to_fetch);
  /// Gives the pair of each key its bodies' generations.
  void (*name_pairs)(std::span<const std::uint64_t> keys, const Generations&, Pair* named);
};

template <int N>
const IdKernels<N>& id_kernels(Isa isa);

}  // namespace carom
