// Which bodies a pair search takes, and which of those it can settle by their bounds.
#pragma once
#include <optional>

#include "broadphase/kernels.hpp"
#include "world/bodies.hpp"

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

/// Bounds settle most pairs of boxes, or of circles, or of roundish shapes, that nothing filters. To mark those pays
/// only where they are common, which is guessed from a few. If the guess is wrong only speed suffers.
Doubts doubts_among(const Bodies& bodies, Members members);
/// Probes settle only boxes.
Doubts doubts_for_probing(const Bodies& bodies);

}  // namespace carom
