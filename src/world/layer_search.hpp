// The pairs among a set of bodies, without a look at those of layers that cannot meet.
#pragma once
#include "broadphase/slab_search.hpp"
#include "world/filter_classes.hpp"

namespace carom {

/// Rough cycles: for a body to be swept, or only indexed; to start on a set or two; and for a candidate to be dropped.
inline constexpr float kSweepCycles = 35, kIndexCycles = 25, kStartCycles = 500, kDropCycles = 8;
/// A search of all layers together also has to look up its candidates' classes.
inline constexpr float kLookUpFactor = 1.25f;
/// When one has been given up. To try again may cost as much as a whole search.
inline constexpr std::size_t kSearchesBetweenTries = 256;

/// The bodies of a set that are in one layer.
struct Layer {
  ClassSet classes = 0;
  std::size_t size = 0;
  /// In the set's order, once it is dealt.
  const std::uint32_t* first = nullptr;

  Members members() const { return {first, size}; }
};

/// A set of active bodies by layer. It borrows the members.
class LayeredSet {
 public:
  explicit LayeredSet(Allocator* allocator) : dealt_(allocator) {}

  /// Makes room for so many members. They must be given anew afterwards.
  [[nodiscard]] bool reserve(std::size_t layers, std::size_t count) { return layers <= 1 || dealt_.reserve(count); }
  /// Counts each layer's members.
  void assign(const FilterClasses& classes, Members members, bool as_one_layer = false);
  /// Lists them, unless it has already. False when out of memory.
  [[nodiscard]] bool deal(const FilterClasses& classes);

  const Layer& all() const { return all_; }
  /// As FilterClasses numbered them, so some may be empty.
  std::span<const Layer> layers() const { return {layers_, count_}; }

 private:
  Layer all_;
  Layer layers_[FilterClasses::kMostLayers];
  std::size_t count_ = 0;
  bool is_dealt_ = false;
  Array<std::uint32_t> dealt_;
};

/// A CandidateSink that passes on only the pairs that may pair, among those of two sets of classes.
class FilteringSink {
 public:
  /// It ends the search once it has dropped more than `budget`.
  FilteringSink(const FilterClasses& classes, ClassSet one, ClassSet other, CandidateSink sink,
                std::size_t budget = SIZE_MAX)
      : classes_(classes), sink_(sink), budget_(budget), is_needed_(!classes.all_meet(one, other)) {}

  bool operator()(Candidates& batch, int worker) const {
    if (is_needed_) dropped_ += classes_.drop_barred(batch);
    return !is_over_budget() && sink_(batch, worker);
  }
  std::size_t dropped() const { return dropped_; }
  bool is_over_budget() const { return dropped_ > budget_; }

 private:
  const FilterClasses& classes_;
  CandidateSink sink_;
  std::size_t budget_;
  bool is_needed_;
  mutable std::atomic<std::size_t> dropped_{0};
};

/// Sweeps each layer that meets itself, and for each two that meet streams the larger past an index of the smaller.
/// Where one sweep of them all is less work it tries that first, and gives up if it has to drop too many candidates.
template <int N>
class LayerSearch {
 public:
  using Search = BroadSearchIn<N>;

  LayerSearch(Allocator* allocator, BroadPhaseIn<N>& broad, const FilterClasses& classes)
      : broad_(broad), classes_(classes), together_(allocator), indexes_(allocator) {}

  /// Makes room for sets of so many bodies.
  [[nodiscard]] bool reserve(std::size_t count);
  /// Reports each pair that may pair. After a call of restart(), those reported so far do not count. False when out of
  /// memory.
  [[nodiscard]] bool find(LayeredSet& set, const Search& search, FunctionRef<void()> restart);

 private:
  using Index = typename BroadPhaseIn<N>::Index;

  /// Whether the second layer is streamed past the first.
  bool streams_past(const Layer& held, const Layer& streamed) const;
  float cost_by_layer(std::span<const Layer> layers) const;
  bool find_by_layer(std::span<const Layer> layers, const Search& search);

  BroadPhaseIn<N>& broad_;
  const FilterClasses& classes_;
  Index together_;
  /// One for each layer.
  Array<Index> indexes_;
  /// The searches that are left before one sweep is tried again.
  std::size_t wait_ = 0;
};

}  // namespace carom
