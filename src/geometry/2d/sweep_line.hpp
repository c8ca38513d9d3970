#pragma once
#include <cstdint>

#include "base/memory.hpp"

namespace carom {

/// What a sweep line crosses, from left to right: a linked list, with a treap over it for searches.
template <class Item>
class SweepLine {
 public:
  using Slot = std::uint32_t;
  /// Lies both before the first slot and after the last.
  static constexpr Slot kEnd = 0;

  explicit SweepLine(Allocator* allocator) : nodes_(allocator) {}

  /// Empties it, with room for so many items at once. False when out of memory.
  [[nodiscard]] bool reset(std::size_t most) {
    nodes_.clear();
    if (!nodes_.reserve(most + 1)) return false;
    nodes_.push_reserved({});
    free_ = kEnd;
    return true;
  }

  Item& operator[](Slot slot) { return nodes_[slot].item; }
  Slot before(Slot slot) const { return nodes_[slot].before; }
  Slot after(Slot slot) const { return nodes_[slot].after; }

  /// The last slot whose item passes, where all that pass come first.
  template <class Test>
  Slot last_where(const Test& passes) const {
    Slot found = kEnd;
    for (Slot slot = nodes_[kEnd].child[1]; slot != kEnd;) {
      const bool passed = passes(nodes_[slot].item);
      if (passed) found = slot;
      slot = nodes_[slot].child[passed];
    }
    return found;
  }

  Slot insert_after(Slot left) {
    const Slot right = after(left), slot = free_ != kEnd ? free_ : static_cast<Slot>(nodes_.size());
    if (free_ != kEnd) {
      free_ = after(slot);
    } else {
      nodes_.push_reserved({});
    }
    // Of two neighbours, one has no child on the side that faces the other.
    const bool under_left = nodes_[left].child[1] == kEnd;
    seed_ = seed_ * 1664525u + 1013904223u;
    nodes_[slot] = {.before = left, .after = right, .parent = under_left ? left : right, .priority = seed_};
    nodes_[nodes_[slot].parent].child[under_left] = nodes_[left].after = nodes_[right].before = slot;
    while (nodes_[slot].parent != kEnd && nodes_[nodes_[slot].parent].priority < seed_) rotate_up(slot);
    return slot;
  }

  void erase(Slot slot) {
    Node& node = nodes_[slot];
    while (node.child[0] != kEnd && node.child[1] != kEnd) {
      rotate_up(node.child[nodes_[node.child[1]].priority > nodes_[node.child[0]].priority]);
    }
    attach(node.parent, side_of(slot), node.child[node.child[0] == kEnd]);
    nodes_[node.before].after = node.after;
    nodes_[node.after].before = node.before;
    node.after = std::exchange(free_, slot);
  }

 private:
  /// The root is the right child of kEnd.
  struct Node {
    Slot before = kEnd, after = kEnd, parent = kEnd;
    Slot child[2] = {kEnd, kEnd};
    std::uint32_t priority = 0;
    Item item{};
  };

  bool side_of(Slot slot) const { return nodes_[nodes_[slot].parent].child[1] == slot; }

  void attach(Slot parent, bool side, Slot child) {
    nodes_[parent].child[side] = child;
    if (child != kEnd) nodes_[child].parent = parent;
  }

  void rotate_up(Slot slot) {
    const Slot parent = nodes_[slot].parent;
    const bool side = side_of(slot);
    attach(nodes_[parent].parent, side_of(parent), slot);
    attach(parent, side, nodes_[slot].child[!side]);
    attach(slot, !side, parent);
  }

  Array<Node> nodes_;
  Slot free_ = kEnd;
  std::uint32_t seed_ = 0;
};

}  // namespace carom
