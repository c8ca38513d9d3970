#pragma once
#include <cstdint>

#include "base/math.hpp"
#include "base/memory.hpp"

namespace carom {

/// A fixed tree of bounds over the pieces of one shape. Its form depends on the bounds alone, so the order of visits
/// is the same on every platform.
class PieceTree {
 public:
  explicit PieceTree(Allocator* allocator) : nodes_(allocator) {}

  /// False when out of memory.
  [[nodiscard]] bool build(std::span<const Bounds> pieces);

  /// Descends where enter(rect) holds, and calls visit(piece) until it returns false. Returns whether it never did.
  template <class Enter, class Visit>
  bool walk(const Enter& enter, const Visit& visit) const {
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      const bool entered = enter(widen(node.bounds));
      if (entered && node.span == 1 && !visit(node.piece)) return false;
      i += entered ? 1 : node.span;
    }
    return true;
  }

  template <class Visit>
  bool for_each_near(const Rect& region, const Visit& visit) const {
    return walk([&](const Rect& rect) { return rect.meets(region); }, visit);
  }

 private:
  /// In depth-first order. `span` counts the node and all below it.
  struct Node {
    Bounds bounds;
    std::uint32_t span;
    std::uint32_t piece;
  };

  void add_subtree(std::span<const Bounds> pieces, std::span<std::uint32_t> order);

  Array<Node> nodes_;
};

}  // namespace carom
