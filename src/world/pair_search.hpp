#pragma once
#include "carom/world.hpp"
#include "registry/pair_tracker.hpp"
#include "world/pair_judge.hpp"
#include "world/selection.hpp"

namespace carom {

/// The pairs of a 2D world that touch: a PairTracker, with the judge and the active region.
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

  const PairJudge& judge() const { return judge_; }

 private:
  /// What one worker judges with.
  struct Scratch {
    Keys touching;
    TierTimes times;
  };

  Workers& workers_;
  Bodies& bodies_;
  PairJudge judge_;
  Selection selection_;
  PairTracker<2> tracker_;
  Array<Scratch> scratch_;
};

}  // namespace carom
