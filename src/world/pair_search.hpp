#pragma once
#include "broadphase/key_list.hpp"
#include "carom/world.hpp"
#include "registry/kernels.hpp"
#include "world/pair_judge.hpp"
#include "world/resting_index.hpp"

namespace carom {

/// The keys that a search elsewhere found among the bodies as they are now.
struct FoundPairs {
  std::span<const std::uint64_t> touching{}, undecided{};
  bool too_many = false;
};

/// Finds the pairs that touch. While most bodies rest it keeps their last pairs, and searches only from the others.
class PairSearch {
 public:
  PairSearch(Allocator* allocator, Workers& workers, Isa isa, Bodies& bodies, const IgnoredPairs& ignored);

  struct Request {
    std::size_t max_pairs;
    std::optional<Bounds> region;
    /// Leave the pairs' keys in found(), in no order. Otherwise the pairs wait for deliver(), which is quicker.
    bool as_keys;
    const FoundPairs* found;
  };

  /// `pairs` are those of the last detect, and keep their values. Those whose bodies have not changed must still touch.
  Status run(const Request& request, Array<Pair>& pairs, Profile* profile);
  Array<std::uint64_t>& found() { return keys_; }
  /// Makes the same `pairs` those of the last run, which gave no keys.
  void deliver(Array<Pair>& pairs);
  const PairJudge& judge() const { return judge_; }

 private:
  template <class Search>
  Status collect(const Search& search);
  Status search_all(const Array<Pair>& pairs);
  Status finish_found(const FoundPairs& found);
  Status search_from_changed(Array<Pair>& pairs);
  /// Counts the bodies that have changed and had not the frame before.
  std::size_t note_changes();
  bool is_kept(Pair pair) const;
  bool judge_batch(Candidates& batch, int worker);
  /// False once there are too many. Sets `next_results` as Candidates describes.
  bool add_touching(std::span<const std::uint64_t> keys, const void*& next_results);

  Workers& workers_;
  Bodies& bodies_;
  PairJudge judge_;
  const IdKernels& ids_;
  BroadPhase broad_;
  Selection selection_;
  Request request_{};
  PairTally tally_;
  Array<std::uint64_t> keys_;
  Array<Pair> named_;
  /// One for each worker while profiling.
  Array<TierTimes> times_;

  BroadIndex moving_index_;
  Array<std::uint32_t> moving_;
  RestingIndex resting_;
  /// Of the run before. Unknown where nearly all had changed.
  SlotSet last_changed_;
  bool knows_last_changed_ = false;
  /// So many of the delivered pairs, from the first, have no body in last_changed_, and the others have.
  std::optional<std::size_t> resting_pairs_;
  /// Set if the last run found only the changed bodies' pairs: so many of the old ones are known to be kept.
  std::optional<std::size_t> surely_kept_;
  bool keeps_no_more_ = false;
};

}  // namespace carom
