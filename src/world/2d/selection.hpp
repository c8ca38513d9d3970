// Which bodies a pair search takes, and what the broad phase may know of their shapes.
#pragma once
#include <optional>

#include "broadphase/kernels.hpp"
#include "world/2d/bodies.hpp"

namespace carom {

/// Whether the body's bounds_of() touch `region`.
bool is_in_region(const Bodies& bodies, std::uint32_t index, const Bounds& region);

/// The bodies that are active and within the active region.
struct Selection {
  /// Narrows `members`, which must be active, to the region. They may be in `storage`. False when out of memory.
  [[nodiscard]] bool cut_to_region(Members& members, Array<std::uint32_t>& storage) const;

  Bodies& bodies;
  const BroadKernels& kernels;
  std::optional<Bounds> region;
};

Interiors interiors_of(const Bodies& bodies);

}  // namespace carom
