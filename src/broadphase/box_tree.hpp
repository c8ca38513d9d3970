#pragma once
#include <cstdint>
#include <limits>
#include <span>

#include "base/extent.hpp"
#include "base/memory.hpp"

namespace carom {

/// Bounds that hold a body with room to spare, so that no rounding in a search can lose it. Starts empty.
struct LooseBox {
  static constexpr float kFar = std::numeric_limits<float>::infinity();

  static LooseBox of(const Extent& extent);
  bool empty() const { return min_x > max_x; }
  float girth() const { return empty() ? 0 : (max_x - min_x) + (max_y - min_y); }
  friend bool operator==(const LooseBox&, const LooseBox&) = default;

  float min_x = kFar, min_y = kFar, max_x = -kFar, max_y = -kFar;
};

/// A tree of boxes with eight to a node, packed in the order in which it is given its members. Its form never
/// changes, so it needs no pointers: lane i of node n leads to node 8n + i of the level below, or to that place.
class BoxTree {
 public:
  static constexpr std::uint32_t kWidth = 8, kNobody = 0xFFFF'FFFF;
  static constexpr int kMostLevels = 9;

  struct alignas(32) Node {
    LooseBox get(std::uint32_t lane) const { return {min_x[lane], min_y[lane], max_x[lane], max_y[lane]}; }
    void set(std::uint32_t lane, const LooseBox& box) {
      min_x[lane] = box.min_x, min_y[lane] = box.min_y, max_x[lane] = box.max_x, max_y[lane] = box.max_y;
    }
    LooseBox bounds() const;

    float min_x[kWidth], min_y[kWidth], max_x[kWidth], max_y[kWidth];
  };

  explicit BoxTree(Allocator* allocator) : nodes_(allocator), members_(allocator), packed_girths_(allocator) {}

  /// After this, nothing can fail with up to so many places.
  [[nodiscard]] bool reserve(std::size_t places);
  /// Takes the members from the low halves of `keys`.
  void pack(std::span<const std::uint64_t> keys, const Extent* extents);
  /// Leaves so many places, all vacant.
  void vacate_all(std::size_t places);

  /// Changes a place. Searches may miss it until one of the two refits.
  void put(std::uint32_t place, std::uint32_t member, const LooseBox& box) {
    members_[place] = member;
    nodes_[place / kWidth].set(place % kWidth, box);
  }
  void refit_above(std::uint32_t place);
  void refit_all();

  /// Whether `box` lies so far from what the place holds that the member would be better off elsewhere.
  bool is_leap(std::uint32_t place, const LooseBox& box) const;
  /// Whether the members have drifted so far since pack() that searches have become slow.
  bool is_stretched() const { return stretch_ > 0.6f * static_cast<float>(packed_girths_.size()) + 16; }

  std::span<const std::uint32_t> members() const { return members_.span(); }
  /// 0 if there are no places. The root is the one node of the highest level.
  int levels() const { return levels_; }
  const Node& node(int level, std::uint32_t index) const { return nodes_[starts_[level] + index]; }

 private:
  /// How much a leaf has grown, as a share of its size when packed.
  float growth(std::uint32_t leaf, float before, float after) const { return (after - before) / packed_girths_[leaf]; }

  Array<Node> nodes_;
  Array<std::uint32_t> members_;
  Array<float> packed_girths_;
  std::uint32_t starts_[kMostLevels + 1] = {};
  int levels_ = 0;
  float stretch_ = 0;
};

inline LooseBox LooseBox::of(const Extent& extent) {
  const auto padded = [](float centre, float half) {
    return half + ((centre < 0 ? half - centre : half + centre) * 0x1p-21f + 1e-18f);
  };
  const float half_x = padded(extent.x, extent.half_x), half_y = padded(extent.y, extent.half_y);
  return {extent.x - half_x, extent.y - half_y, extent.x + half_x, extent.y + half_y};
}

inline bool BoxTree::is_leap(std::uint32_t place, const LooseBox& box) const {
  const LooseBox old = nodes_[place / kWidth].get(place % kWidth);
  return std::max(std::max(box.min_x - old.max_x, old.min_x - box.max_x),
                  std::max(box.min_y - old.max_y, old.min_y - box.max_y)) > packed_girths_[place / kWidth];
}

}  // namespace carom
