// The textbook pointer quadtree: each box lives in the smallest node that holds it. It is rebuilt each frame.
#include <array>
#include <deque>

#include "boxes.hpp"
#include "peers/pair_finder.hpp"

namespace carom::bench {
namespace {

class Quadtree final : public PairFinder<Bounds> {
 public:
  Quadtree(const MovingBoxes<Bounds>& start, int leaf_size)
      : leaf_size_(static_cast<std::size_t>(leaf_size)), items_(start.boxes.size()) {
    for (std::uint32_t i = 0; i < items_.size(); ++i) items_[i].index = i;
  }

  std::span<const IndexPair> find_pairs(const MovingBoxes<Bounds>& now) override {
    // The items keep the last frame's order, so that few change sides.
    Bounds all = now.boxes.front();
    for (Item& item : items_) all = around(all, item.box = now.boxes[item.index]);
    nodes_used_ = found_ = 0;
    search(*build(items_, all, 0), 0);
    return {pairs_.data(), found_};
  }

 private:
  static constexpr int kDeepest = 20;

  struct Item {
    Bounds box;
    std::uint32_t index;
  };
  struct Node {
    Bounds square;
    std::span<const Item> items;
    std::array<const Node*, 4> children;
  };

  /// Moves the items that pass to the front, and takes them off the span.
  template <class Test>
  static std::span<Item> take(std::span<Item>& items, const Test& test) {
    const std::span<Item> taken(items.begin(), std::partition(items.begin(), items.end(), test));
    items = items.subspan(taken.size());
    return taken;
  }

  const Node* build(std::span<Item> items, const Bounds& square, int depth) {
    if (items.empty()) return nullptr;
    if (nodes_used_ == pool_.size()) pool_.emplace_back();
    Node& node = pool_[nodes_used_++] = {square, items, {}};
    if (items.size() <= leaf_size_ || depth == kDeepest) return &node;
    const Vec2 min = square.min, max = square.max, mid = (min + max) * 0.5f;
    node.items = take(items, [&](const Item& item) {
      const Bounds& box = item.box;
      return (box.min.x < mid.x && box.max.x >= mid.x) || (box.min.y < mid.y && box.max.y >= mid.y);
    });
    const auto is_left = [&](const Item& item) { return item.box.max.x < mid.x; };
    std::span<Item> upper = take(items, [&](const Item& item) { return item.box.max.y < mid.y; });
    node.children[0] = build(take(upper, is_left), {min, mid}, depth + 1);
    node.children[1] = build(upper, {{mid.x, min.y}, {max.x, mid.y}}, depth + 1);
    node.children[2] = build(take(items, is_left), {{min.x, mid.y}, {mid.x, max.y}}, depth + 1);
    node.children[3] = build(items, {mid, max}, depth + 1);
    return &node;
  }

  // From `first` on, the stack holds the boxes of higher nodes that reach into this one.
  void search(const Node& node, std::size_t first) {
    for (const Item& item : node.items) {
      const std::size_t room = found_ + stack_.size() - first;
      if (pairs_.size() < room) pairs_.resize(2 * room);
      std::size_t found = found_;
      for (const Item& other : std::span(stack_).subspan(first)) {
        pairs_[found] = {item.index, other.index};
        found += touch(item.box, other.box) ? 1 : 0;
      }
      found_ = found;
      stack_.push_back(item);
    }
    const std::size_t end = stack_.size();
    for (const Node* child : node.children) {
      if (!child) continue;
      for (std::size_t i = first; i < end; ++i) {
        if (const Item item = stack_[i]; touch(item.box, child->square)) stack_.push_back(item);
      }
      search(*child, end);
    }
    stack_.resize(first);
  }

  std::size_t leaf_size_;
  std::vector<Item> items_, stack_;
  std::deque<Node> pool_;
  std::size_t nodes_used_ = 0;
  std::vector<IndexPair> pairs_;
  std::size_t found_ = 0;
};

}  // namespace

std::vector<Tuning<Bounds>> quadtree_tunings() {
  std::vector<Tuning<Bounds>> tunings;
  add_tunings<Quadtree>(tunings, "leaf", {8, 16, 32, 64});
  return tunings;
}

}  // namespace carom::bench
