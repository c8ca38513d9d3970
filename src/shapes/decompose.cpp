// Ear clipping, then the removal of every cut that leaves both sides convex (Hertel and Mehlhorn).
#include "shapes/decompose.hpp"

#include "base/checks.hpp"
#include "shapes/gap.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kNone = ~0u;
// Outlines with thousands of long spikes take quadratic time. This many tree steps take a few seconds.
constexpr std::uint64_t kMaxSteps = 400'000'000;

Status too_intricate() {
  return {ErrorCode::limit_exceeded, "the concave polygon is too intricate to cut up; split it, or use a chain"};
}

std::string text(Point p) { return "(" + number_text(narrow(p.x)) + ", " + number_text(narrow(p.y)) + ")"; }

class Decomposer {
 public:
  explicit Decomposer(Outline& outline)
      : outline_(outline),
        count_(static_cast<std::uint32_t>(outline.points.size())),
        tree_(outline.allocator),
        dents_(outline.allocator),
        ring_(outline.allocator),
        queue_(outline.allocator),
        edges_(outline.allocator) {}

  Status run() {
    CAROM_TRY(check_simple());
    if (!prepare()) return out_of_memory();
    CAROM_TRY(clip_ears());
    remove_needless_cuts();
    return collect_pieces() ? Status() : out_of_memory();
  }

 private:
  /// A corner of what is left to cut up.
  struct Corner {
    std::uint32_t previous, next;
    /// The half-edge on the far side of the edge to `next`, if that edge is a cut.
    std::uint32_t cut;
    /// How often it stands in the queue. Only its last turn counts, which keeps triangles from forming one long fan.
    std::uint32_t queued;
    bool clipped;
  };
  struct HalfEdge {
    std::uint32_t from, previous, next, twin;
  };

  Point at(std::uint32_t corner) const { return widen(outline_.points[corner]); }
  std::uint32_t after(std::uint32_t corner) const { return corner + 1 == count_ ? 0 : corner + 1; }
  Convex edge(std::uint32_t corner) const { return Convex::capsule(at(corner), at(after(corner)), 0); }

  template <class Visit>
  bool for_each_near(const Rect& region, const Visit& visit) {
    return tree_.walk([&](const Rect& rect) { return ++steps_, rect.meets(region); }, visit);
  }

  Status check_simple() {
    Array<Bounds> bounds(outline_.allocator);
    if (!bounds.resize(count_)) return out_of_memory();
    for (std::uint32_t i = 0; i < count_; ++i) bounds[i] = round_outward(edge(i).bounds());
    if (!tree_.build(bounds.span())) return out_of_memory();
    for (std::uint32_t i = 0; i < count_; ++i) {
      const Point from = at(i), to = at(after(i));
      const bool clear = for_each_near(widen(bounds[i]), [&](std::uint32_t j) {
        if (j <= i + 1 || after(j) == i) return true;
        return turn(from, to, at(j)) * turn(from, to, at(after(j))) > 0 || !touches(edge(i), edge(j));
      });
      if (!clear) {
        return {ErrorCode::invalid_shape,
                "the polygon crosses or touches itself, on the edge from " + text(from) + " to " + text(to)};
      }
      if (steps_ > kMaxSteps) return too_intricate();
    }
    return {};
  }

  // Only a dent, a corner that turns the wrong way, can be the first to lie within an ear.
  bool prepare() {
    Array<Bounds> bounds(outline_.allocator);
    if (!ring_.resize(count_) || !queue_.reserve(std::size_t{3} * count_) || !edges_.reserve(std::size_t{3} * count_)) {
      return false;
    }
    for (std::uint32_t i = 0; i < count_; ++i) {
      ring_[i] = {(i == 0 ? count_ : i) - 1, after(i), kNone, 0, false};
      if (turn(at(ring_[i].previous), at(i), at(after(i))) > 0) continue;
      if (!dents_.push(i) || !bounds.push({outline_.points[i], outline_.points[i]})) return false;
    }
    return tree_.build(bounds.span());
  }

  bool is_ear(std::uint32_t corner) {
    const std::uint32_t previous = ring_[corner].previous, next = ring_[corner].next;
    const Point a = at(previous), b = at(corner), c = at(next);
    if (turn(a, b, c) <= 0) return false;
    Rect region;
    for (const Point p : {a, b, c}) region.add(p);
    return for_each_near(region, [&](std::uint32_t i) {
      const std::uint32_t dent = dents_[i];
      if (ring_[dent].clipped || dent == previous || dent == corner || dent == next) return true;
      const Point p = at(dent);
      return turn(a, b, p) < 0 || turn(b, c, p) < 0 || turn(c, a, p) < 0;
    });
  }

  void enqueue(std::uint32_t corner) {
    queue_.push_reserved(corner);
    ++ring_[corner].queued;
  }

  void clip(std::uint32_t corner, bool last) {
    const std::uint32_t previous = ring_[corner].previous, next = ring_[corner].next;
    const auto first = static_cast<std::uint32_t>(edges_.size());
    const std::uint32_t corners[3] = {previous, corner, next};
    for (std::uint32_t k = 0; k < 3; ++k) {
      const std::uint32_t twin = k < 2 || last ? ring_[corners[k]].cut : kNone;
      edges_.push_reserved({corners[k], first + (k + 2) % 3, first + (k + 1) % 3, twin});
      if (twin != kNone) edges_[twin].twin = first + k;
    }
    ring_[corner].clipped = true;
    ring_[previous].next = next;
    ring_[previous].cut = first + 2;
    ring_[next].previous = previous;
    enqueue(previous);
    enqueue(next);
  }

  Status clip_ears() {
    for (std::uint32_t left = count_; left > 2;) {
      const std::uint32_t before = left;
      queue_.clear();
      for (std::uint32_t i = 0; i < count_; ++i) {
        if (!ring_[i].clipped) enqueue(i);
      }
      for (std::size_t head = 0; head < queue_.size() && left > 2; ++head) {
        const std::uint32_t corner = queue_[head];
        if (--ring_[corner].queued > 0 || ring_[corner].clipped || !is_ear(corner)) continue;
        clip(corner, left-- == 3);
        if (steps_ > kMaxSteps) return too_intricate();
      }
      if (left == before) return {ErrorCode::invalid_shape, "the polygon comes too close to touching itself"};
    }
    return {};
  }

  // The turn at the start of `leaving`, coming in by `arriving`.
  double turn_between(std::uint32_t arriving, std::uint32_t leaving) const {
    return turn(at(edges_[arriving].from), at(edges_[leaving].from), at(edges_[edges_[leaving].next].from));
  }

  void remove_needless_cuts() {
    const auto join = [&](std::uint32_t arriving, std::uint32_t leaving) {
      edges_[arriving].next = leaving;
      edges_[leaving].previous = arriving;
    };
    for (std::uint32_t i = 0; i < edges_.size(); ++i) {
      if (edges_[i].twin == kNone || edges_[i].twin < i) continue;
      const HalfEdge here = edges_[i], there = edges_[here.twin];
      if (turn_between(here.previous, there.next) < 0 || turn_between(there.previous, here.next) < 0) continue;
      join(here.previous, there.next);
      join(there.previous, here.next);
      edges_[i].next = edges_[here.twin].next = kNone;
    }
  }

  bool collect_pieces() {
    Array<bool> seen(outline_.allocator);
    if (!seen.resize(edges_.size(), false)) return false;
    for (std::uint32_t start = 0; start < edges_.size(); ++start) {
      if (seen[start] || edges_[start].next == kNone) continue;
      const auto first = static_cast<std::uint32_t>(outline_.corners.size());
      for (std::uint32_t i = start; !seen[i]; i = edges_[i].next) {
        seen[i] = true;
        const bool straight = turn_between(edges_[i].previous, i) == 0;
        if (!straight && !outline_.corners.push(outline_.points[edges_[i].from])) return false;
      }
      const auto count = static_cast<std::uint32_t>(outline_.corners.size()) - first;
      if (count > 0 && !outline_.pieces.push({first, count})) return false;
    }
    return true;
  }

  Outline& outline_;
  std::uint32_t count_;
  std::uint64_t steps_ = 0;
  /// Over the edges at first, then over the dents.
  PieceTree tree_;
  Array<std::uint32_t> dents_;
  Array<Corner> ring_;
  Array<std::uint32_t> queue_;
  Array<HalfEdge> edges_;
};

}  // namespace

Status decompose(Outline& outline) { return Decomposer(outline).run(); }

}  // namespace carom
