// An incremental broad phase: a cache of the pairs of the bodies that sleep.
#pragma once
#include "broadphase/key_list.hpp"
#include "world/kernels.hpp"
#include "world/resting_index.hpp"

namespace carom {

/// The keys that a search elsewhere found among the bodies as they are now.
struct FoundPairs {
  std::span<const std::uint64_t> touching{}, undecided{};
  bool too_many = false;
};

/// Finds a world's pairs that touch. While most bodies rest it keeps their last pairs, and searches only from those in
/// BodyTable::since_detect.
template <int N>
class PairTracker {
 public:
  PairTracker(Workers& workers, Isa isa, BodyTable& bodies, const IgnoredPairs& ignored);

  struct Request {
    /// Its sink gets only candidates that may pair, and gives those that touch to add_touching().
    BroadSearchIn<N> search;
    Selector select;
    std::size_t max_pairs;
    /// Leave the pairs' keys in found(), in no order. Otherwise the pairs wait for deliver(), which is quicker.
    bool as_keys;
    const FoundPairs* found = nullptr;
  };

  /// `pairs` are those of the last detect, and keep their values. Those whose bodies have not changed must still touch.
  Status run(const Request& request, Array<Pair>& pairs);
  /// On any worker. False once there are too many. Sets `next_results` as Candidates describes.
  bool add_touching(std::span<const std::uint64_t> keys, const void*& next_results);
  Array<std::uint64_t>& found() { return keys_; }
  /// Makes the same `pairs` those of the last run, which gave no keys.
  void deliver(Array<Pair>& pairs);
  /// The same for one that did, from those or any others. `pairs` must have room.
  void deliver_keys(std::span<const std::uint64_t> keys, Array<Pair>& pairs);
  /// For when `pairs` have been replaced, as by a snapshot's.
  void forget_pairs() { resting_pairs_.reset(); }

 private:
  template <class Search>
  Status collect(const Request& request, const Search& search);
  bool find_within(LayeredSet& set, const BroadSearchIn<N>& search);
  bool is_worth_tracking(std::size_t new_changes) const;
  Status search_all(const Request& request, const Array<Pair>& pairs);
  Status finish_found(const Request& request);
  Status search_from_changed(const Request& request, std::size_t new_changes, Array<Pair>& pairs);
  bool merge_kept(std::span<const Pair> pairs, std::size_t total);
  /// Counts the bodies that have changed and had not the frame before.
  std::size_t note_changes();
  bool is_kept(Pair pair) const;

  Workers& workers_;
  BodyTable& bodies_;
  const IdKernels<N>& ids_;
  FilterClasses classes_;
  BroadPhaseIn<N> broad_;
  LayerSearch<N> layers_;
  RestingIndex<N> resting_;

  bool as_keys_ = false;
  PairTally tally_;
  Array<std::uint64_t> keys_{bodies_.allocator()}, spare_keys_{bodies_.allocator()};
  Array<Pair> named_{bodies_.allocator()};
  /// One for each worker, for the pairs that a search elsewhere left undecided.
  Array<Candidates> batches_{bodies_.allocator()};

  /// The bodies that are searched from.
  Array<std::uint32_t> moving_{bodies_.allocator()};
  LayeredSet moving_set_{bodies_.allocator()};
  /// Set while that is every active body: the version of the classes that it is for.
  std::optional<std::uint64_t> everyone_version_;
  /// Of the run before. Unknown where nearly all had changed.
  SlotSet last_changed_{bodies_.allocator()};
  bool knows_last_changed_ = false;
  /// So many of the delivered pairs, from the first, have no body in last_changed_, and the others have.
  std::optional<std::size_t> resting_pairs_;
  /// Set if the last run found only the changed bodies' pairs: so many of the old ones are known to be kept.
  std::optional<std::size_t> surely_kept_;
  bool keeps_no_more_ = false;
};

}  // namespace carom
