#pragma once
#include <optional>

#include "broadphase/broad_phase.hpp"
#include "carom/world.hpp"
#include "world/pair_judge.hpp"

namespace carom {

/// Finds the pairs that touch. While most bodies rest it sets them aside, with an index and their pairs, and searches
/// only from those that are awake.
class PairSearch {
 public:
  PairSearch(Allocator* allocator, Workers& workers, Isa isa, Bodies& bodies, const IgnoredPairs& ignored);

  /// Leaves the pairs' keys in found(), in no order.
  Status run(std::size_t max_pairs, const std::optional<Bounds>& region, Profile* profile);
  Array<std::uint64_t>& found() { return found_.keys; }
  const PairJudge& judge() const { return judge_; }
  /// Wakes all that was set aside.
  void forget_settled();

 private:
  bool search_all();
  bool search_from_awake();
  bool should_settle_anew() const;
  bool settle();
  bool wake_changed();
  bool find_among(BroadIndex& index, Members members, bool keep);
  bool judge_batch(Candidates& batch, std::uint8_t drop_flags, int worker);
  /// Drops the members outside the region.
  bool cut_to_region(Members& members, Array<std::uint32_t>& storage) const;

  Workers& workers_;
  Bodies& bodies_;
  PairJudge judge_;
  BroadPhase broad_;
  KeyList found_;
  std::optional<Bounds> region_;
  /// One for each worker while profiling.
  Array<TierTimes> times_;

  BroadIndex moving_index_;
  Array<std::uint32_t> moving_;

  bool is_settled_ = false;
  BroadIndex settled_index_;
  Array<std::uint32_t> settled_;
  Array<std::uint64_t> settled_pairs_;
  /// The slots with flag::kAwake.
  Array<std::uint32_t> awake_;
  /// Searches made from awake bodies that had not changed.
  std::size_t wasted_ = 0;
};

/// Whether the body's bounds_of() touch `region`.
bool is_in_region(const Bodies& bodies, std::uint32_t index, const Bounds& region);

}  // namespace carom
