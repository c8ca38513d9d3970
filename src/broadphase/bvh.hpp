#pragma once
#include <cstdint>
#include <span>

#include "base/box_lanes.hpp"
#include "base/memory.hpp"

namespace carom {

inline constexpr std::uint32_t kNobody = 0xFFFF'FFFF;

/// A tree of boxes with eight to a node, packed in the order in which it is given its members. Its form never
/// changes, so it needs no pointers: lane i of node n leads to node 8n + i of the level below, or to that place.
template <int kAxes>
class Bvh {
 public:
  using Node = BoxLanes<kAxes>;
  using Loose = LooseBox<kAxes>;
  static constexpr int kMostLevels = 9;

  explicit Bvh(Allocator* allocator) : nodes_(allocator), members_(allocator), packed_girths_(allocator) {}

  /// After this, nothing can fail with up to so many places.
  [[nodiscard]] bool reserve(std::size_t places);
  /// Takes the members from the low halves of `keys`.
  void pack(std::span<const std::uint64_t> keys, const ExtentIn<kAxes>* extents);
  /// Leaves so many places, all vacant.
  void vacate_all(std::size_t places);

  /// Changes a place. Searches may miss it until one of the two refits.
  void put(std::uint32_t place, std::uint32_t member, const Loose& box) {
    members_[place] = member;
    nodes_[place / kTreeWidth].set(place % kTreeWidth, box);
  }
  void refit_above(std::uint32_t place);
  void refit_all();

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

 private:
  static constexpr int kLevelShift = 28;
  static constexpr std::uint32_t kIndexMask = (1u << kLevelShift) - 1;

  const Node& node(int level, std::uint32_t index) const { return nodes_[starts_[level] + index]; }
  /// How much a leaf has grown, as a share of its size when packed.
  float growth(std::uint32_t leaf, float before, float after) const { return (after - before) / packed_girths_[leaf]; }

  Array<Node> nodes_;
  Array<std::uint32_t> members_;
  Array<float> packed_girths_;
  std::uint32_t starts_[kMostLevels + 1] = {};
  int levels_ = 0;
  float stretch_ = 0;
};

}  // namespace carom
