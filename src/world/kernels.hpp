// The loops over many ids.
#pragma once
#include "base/extent.hpp"
#include "carom/body.hpp"
#include "carom/isa.hpp"
#include "world/generations.hpp"

namespace carom {

struct MoveCheck {
  /// Whether every id is live and every position valid.
  bool valid;
  bool ascending;
};

struct IdKernels {
  /// `to_fetch`, unless null, are the extents that will be moved: they come from memory alongside the rest.
  MoveCheck (*check_moves)(std::span<const BodyId>, const Vec2* positions, const Generations&, const Extent* to_fetch);
  MoveCheck (*check_moves3)(std::span<const BodyId>, const Vec3* positions, const Generations&,
                            const Extent3* to_fetch);
  /// As carom::name_pairs(), in any order.
  void (*name_pairs)(std::span<const std::uint64_t> keys, const Generations&, Pair* named);
};

const IdKernels& id_kernels(Isa isa);

}  // namespace carom
