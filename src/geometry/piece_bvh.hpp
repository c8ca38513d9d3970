#pragma once
#include <cstdint>

#include "base/math3.hpp"
#include "base/memory.hpp"
#include "geometry/2d/convex.hpp"

namespace carom {

/// A fixed binary BVH, split at medians, over the pieces of one shape. Its form depends on the bounds alone, so the
/// order of visits is the same on every platform.
template <class AnyBounds>
class PieceBvhOf {
 public:
  using AnyRect = decltype(widen(AnyBounds{}));

  explicit PieceBvhOf(Allocator* allocator) : nodes_(allocator) {}

  /// False when out of memory.
  [[nodiscard]] bool build(std::span<const AnyBounds> pieces);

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
  bool for_each_near(const AnyRect& region, const Visit& visit) const {
    return walk([&](const AnyRect& rect) { return rect.meets(region); }, visit);
  }

  /// The same in 2D, less what lies beside `outline`, if that is a strip that slants across the region.
  template <class Visit>
  bool for_each_near(const AnyRect& region, const Convex& outline, const Visit& visit) const {
    if (outline.count() != 4 || outline.radius() > 0) return for_each_near(region, visit);
    const Point first = outline.vertex(1) - outline.vertex(0), second = outline.vertex(2) - outline.vertex(1);
    const Point across = outward(dot(first, first) > dot(second, second) ? first : second);
    const Point size = region.size(), spread{std::abs(across.x), std::abs(across.y)};
    double low = kInfinity, high = -kInfinity;
    for (std::uint32_t i = 0; i < 4; ++i) {
      low = std::min(low, dot(across, outline.vertex(i))), high = std::max(high, dot(across, outline.vertex(i)));
    }
    if (4 * (high - low) >= dot(spread, size)) return for_each_near(region, visit);
    const double rounding = kHair * (spread.x + spread.y) * region.magnitude();
    const auto enter = [&](const AnyRect& rect) {
      const double middle = dot(across, rect.centre()), reach = dot(spread, rect.size()) / 2 + rounding;
      return rect.meets(region) && middle + reach >= low && middle - reach <= high;
    };
    return walk(enter, visit);
  }

  /// Calls visit(piece), which returns the new limit, on those whose key(rect) is within the limit, about least first.
  /// A box's key must be no more than that of any within it. Returns the limit that it was left with.
  template <class Key, class Visit>
  double for_each_by(const Key& key, double limit, const Visit& visit) const {
    struct Pending {
      const Node* node;
      double key;
    };
    const auto pending = [&](const Node* node) { return Pending{node, key(widen(node->bounds))}; };
    // Each level halves the pieces, and leaves one node waiting.
    Pending stack[32];
    Pending* top = stack;
    for (*top++ = pending(nodes_.data()); top != stack;) {
      const auto [node, own_key] = *--top;
      if (own_key > limit) continue;
      if (node->span == 1) {
        limit = visit(node->piece);
        continue;
      }
      const Pending first = pending(node + 1), second = pending(node + 1 + node[1].span);
      *top++ = first.key <= second.key ? second : first;
      *top++ = first.key <= second.key ? first : second;
    }
    return limit;
  }

  /// In 2D, calls visit(piece, other_piece) on the pairs whose bounds may meet, with `other` placed by `frame` and
  /// grown by `margin`, until it returns false. Returns whether it never did.
  template <class Visit>
  bool for_each_pair(const PieceBvhOf& other, const Frame& frame, double margin, const Visit& visit) const {
    const auto place = [&](const Node* node) { return frame(widen(node->bounds)).grown(margin); };
    const auto descend = [&](const auto& self, const Node* own, const Node* theirs, const AnyRect& placed) -> bool {
      const AnyRect bounds = widen(own->bounds);
      if (!bounds.meets(placed)) return true;
      if (own->span + theirs->span == 2) return visit(own->piece, theirs->piece);
      const Point lead = bounds.size() - placed.size();
      if (theirs->span == 1 || (own->span > 1 && lead.x + lead.y >= 0)) {
        return self(self, own + 1, theirs, placed) && self(self, own + 1 + own[1].span, theirs, placed);
      }
      const Node *first = theirs + 1, *second = first + first->span;
      return self(self, own, first, place(first)) && self(self, own, second, place(second));
    };
    return descend(descend, nodes_.data(), other.nodes_.data(), place(other.nodes_.data()));
  }

 private:
  /// In depth-first order. `span` counts the node and all below it.
  struct Node {
    AnyBounds bounds;
    std::uint32_t span;
    std::uint32_t piece;
  };

  void add_subtree(std::span<const AnyBounds> pieces, std::span<std::uint32_t> order);

  Array<Node> nodes_;
};

using PieceBvh = PieceBvhOf<Bounds>;
using PieceBvh3 = PieceBvhOf<Bounds3>;

}  // namespace carom
