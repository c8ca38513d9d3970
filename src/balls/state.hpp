// What stands behind a BallSimulation.
#pragma once
#include "balls/flight.hpp"
#include "balls/settler.hpp"

namespace carom::detail {

struct BallState {
  explicit BallState(WorldState& world)
      : scenery(world),
        store(world.allocator),
        next(world.allocator),
        loads(world.allocator),
        neighbours(world.allocator, world.workers, world.isa),
        settler(world.allocator),
        flight(world.allocator) {}

  Status step(double duration);
  Status take_part(Step& step, const Array<BallBody>& start, bool& is_unsettled);

  WorldState& scenery;
  BallStore store;
  /// The balls and their loads during a step.
  Array<BallBody> next;
  Array<Load> loads;
  Neighbours neighbours;
  Settler settler;
  Flight flight;
};

}  // namespace carom::detail
