// What stands behind a BallSimulation.
#pragma once
#include "balls/flight.hpp"
#include "balls/settler.hpp"

namespace carom::detail {

struct BallState {
  explicit BallState(WorldResources& lent) : resources(lent) {}

  Status step(const World& scenery, double duration);
  Status take_part(Step& step, const Array<BallBody>& start, bool& is_unsettled);

  /// The scenery's.
  WorldResources& resources;
  BallStore store{resources.allocator};
  /// The balls and their loads during a step.
  Array<BallBody> next{resources.allocator};
  Array<Load> loads{resources.allocator};
  BoxSet neighbours{resources.allocator, resources.workers, resources.isa};
  Settler settler{resources.allocator};
  Flight flight{resources.allocator};
};

}  // namespace carom::detail
