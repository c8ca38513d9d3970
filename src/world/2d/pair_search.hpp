#pragma once
#include "carom/world.hpp"
#include "world/2d/narrow_phase.hpp"
#include "world/2d/selection.hpp"
#include "world/pair_tracker.hpp"

namespace carom {

/// The pairs of a 2D world that touch: a PairTracker, with the narrow phase and the active region.
class PairSearch {
 public:
  PairSearch(Allocator* allocator, Workers& workers, Isa isa, Bodies& bodies, const IgnoredPairs& ignored);

  struct Request {
    std::size_t max_pairs;
    std::optional<Bounds> region;
    bool as_keys;
    const FoundPairs* found;
  };

  // As PairTracker's.
  Status run(const Request& request, Array<Pair>& pairs, Profile* profile);
  Array<std::uint64_t>& found() { return tracker_.found(); }
  void deliver(Array<Pair>& pairs) { tracker_.deliver(pairs); }
  void forget_pairs() { tracker_.forget_pairs(); }

  const NarrowPhase& narrow_phase() const { return narrow_phase_; }

 private:
  /// What one worker tests pairs with.
  struct Scratch {
    Keys touching;
    TierTimes times;
  };

  Workers& workers_;
  Bodies& bodies_;
  NarrowPhase narrow_phase_;
  Selection selection_;
  PairTracker<2> tracker_;
  Array<Scratch> scratch_;
};

}  // namespace carom
