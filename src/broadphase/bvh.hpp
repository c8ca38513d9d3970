// A BVH with eight boxes to a node, packed in one go and then refitted.
#pragma once
#include <cstdint>
#include <span>

#include "base/box_lanes.hpp"
#include "base/memory.hpp"
#include "carom/body.hpp"

namespace carom {

inline constexpr std::uint32_t kNobody = 0xFFFF'FFFF;

/// Reorders keys, whose low halves index `extents`, so that neighbours in the list are near in space and alike in
/// size. It overwrites the high halves, and as many of `spare`.
void sort_by_place(std::span<std::uint64_t> keys, std::uint64_t* spare, const Extent* extents);
void sort_by_place(std::span<std::uint64_t> keys, std::uint64_t* spare, const Extent3* extents);

/// For each lane of a node, the union of the filters below it. With these a search passes over a crowd that it cannot
/// meet.
struct alignas(32) FilterLanes {
  Filter get(std::uint32_t lane) const { return {categories[lane], collides_with[lane]}; }
  void set(std::uint32_t lane, Filter filter) {
    categories[lane] = filter.category, collides_with[lane] = filter.collides_with;
  }
  Filter all() const {
    Filter filter{0, 0};
    for (const std::uint32_t bits : categories) filter.category |= bits;
    for (const std::uint32_t bits : collides_with) filter.collides_with |= bits;
    return filter;
  }

  std::uint32_t categories[kTreeWidth], collides_with[kTreeWidth];
};

/// Its form never changes, so it needs no pointers: lane i of node n leads to node 8n + i of the level below, or to
/// that place.
template <int N>
class Bvh {
 public:
  using Node = BoxLanes<N>;
  using Loose = LooseBox<N>;
  static constexpr int kMostLevels = 9;

  explicit Bvh(Allocator* allocator)
      : nodes_(allocator), filters_(allocator), members_(allocator), packed_girths_(allocator) {}

  /// After this, nothing can fail with up to so many places.
  [[nodiscard]] bool reserve(std::size_t places, bool with_filters);
  /// Takes the members from the low halves of `keys`, after sort_by_place().
  void pack(std::span<std::uint64_t> keys, std::uint64_t* spare, const ExtentIn<N>* extents);
  /// Leaves so many places, all vacant.
  void vacate_all(std::size_t places);

  /// Changes a place. Searches may miss it until one of the two refits.
  void put(std::uint32_t place, std::uint32_t member, const Loose& box) {
    members_[place] = member;
    nodes_[place / kTreeWidth].set(place % kTreeWidth, box);
  }
  void refit_above(std::uint32_t place);
  void refit_all();
  /// Gives each member filter_of(member). To pack or to vacate undoes it.
  void build_filters(FunctionRef<Filter(std::uint32_t)> filter_of);
  void put_filter(std::uint32_t place, Filter filter);

  /// Whether `box` lies so far from what the place holds that the member would be better off elsewhere.
  bool is_leap(std::uint32_t place, const Loose& box) const {
    return nodes_[place / kTreeWidth].get(place % kTreeWidth).gap_to(box) > packed_girths_[place / kTreeWidth];
  }
  /// Whether the members have drifted so far since pack() that searches have become slow.
  bool is_stretched() const { return stretch_ > 0.6f * static_cast<float>(packed_girths_.size()) + 16; }

  std::span<const std::uint32_t> members() const { return members_.span(); }
  /// 0 if there are no places. The root is the one node of the highest level.
  int levels() const { return levels_; }

  // For searches. A link is a node's index with its level plus one in the top four bits, or a bare place.
  std::uint32_t root() const { return static_cast<std::uint32_t>(levels_) << kLevelShift; }
  static bool is_leaf(std::uint32_t link) { return link >> kLevelShift == 0; }
  static std::uint32_t child(std::uint32_t link, std::uint32_t lane) {
    return (link & ~kIndexMask) - (1u << kLevelShift) + (link & kIndexMask) * kTreeWidth + lane;
  }
  const Node& node(std::uint32_t link) const {
    return node(static_cast<int>(link >> kLevelShift) - 1, link & kIndexMask);
  }
  const FilterLanes& filters_of(const Node& node) const { return filters_.data()[&node - nodes_.data()]; }

 private:
  static constexpr int kLevelShift = 28;
  static constexpr std::uint32_t kIndexMask = (1u << kLevelShift) - 1;

  const Node& node(int level, std::uint32_t index) const { return nodes_[starts_[level] + index]; }
  /// How much a leaf has grown, as a share of its size when packed.
  float growth(std::uint32_t leaf, float before, float after) const { return (after - before) / packed_girths_[leaf]; }

  /// Level by level, from the leaves.
  Array<Node> nodes_;
  Array<FilterLanes> filters_;
  Array<std::uint32_t> members_;
  Array<float> packed_girths_;
  std::uint32_t starts_[kMostLevels + 1] = {};
  int levels_ = 0;
  float stretch_ = 0;
};

}  // namespace carom
