// All that the broad phase offers to a layer that keeps boxes of its own, as the balls do.
#pragma once
#include "base/sort.hpp"
#include "broadphase/broad_phase.hpp"
#include "broadphase/key_list.hpp"

namespace carom {

/// Boxes by slot, and which of them touch.
class BoxSet {
 public:
  BoxSet(Allocator* allocator, Workers& workers, Isa isa)
      : broad_(allocator, workers, isa), index_(allocator), members_(allocator), boxes_(allocator), found_(allocator) {}

  /// Makes room for so many slots, of which `count` are in use. The caller then lists those in members(). False when
  /// out of memory.
  [[nodiscard]] bool resize(std::size_t slots, std::size_t count) {
    return members_.resize(count) && boxes_.resize(slots + 1);
  }
  std::span<std::uint32_t> members() { return members_.span(); }
  std::span<const std::uint32_t> members() const { return members_.span(); }

  void set_box(std::uint32_t slot, const Rect& rect) { boxes_[slot] = extent_of(rect); }
  void expect(std::uint32_t slot) const { prefetch(&boxes_[slot]); }
  /// Whether `rect` lies within `margin` of the slot's box.
  bool holds(std::uint32_t slot, const Rect& rect, double margin) const {
    const Extent& box = boxes_[slot];
    return std::max(box.x - rect.min.x, rect.max.x - box.x) <= box.half_x + margin &&
           std::max(box.y - rect.min.y, rect.max.y - box.y) <= box.half_y + margin;
  }

  /// Lists in keys(), in no order, the pairs whose boxes touch and that `wanted` takes. It is called on any thread, and
  /// on pairs whose boxes are just apart. It will read `records`, by slot. `more` may add keys of its own.
  template <class Records, class Wanted, class More>
  Status find_pairs(const Records& records, std::size_t max_pairs, const Wanted& wanted, const More& more) {
    const auto sink = [&](Candidates& batch, int) {
      constexpr std::size_t kLookAhead = 12;
      std::uint64_t keys[256];
      std::size_t kept = 0;
      for (std::size_t i = 0; i < batch.count; ++i) {
        const std::size_t ahead = std::min(i + kLookAhead, batch.count - 1);
        prefetch(&records[batch.a[ahead]]), prefetch(&records[batch.b[ahead]]);
        const std::uint32_t a = std::min(batch.a[i], batch.b[i]), b = std::max(batch.a[i], batch.b[i]);
        keys[kept] = pair_key(a, b);
        kept += wanted(a, b) ? 1 : 0;
        if (kept == std::size(keys) && !found_.add({keys, std::exchange(kept, 0)})) return false;
      }
      return found_.add({keys, kept});
    };
    return found_.collect(max_pairs, [&] {
      more(found_);
      return broad_.build(index_, members(), {.pairs = true, .keep = true}, {boxes_.data(), sink});
    });
  }
  Array<std::uint64_t>& keys() { return found_.keys; }

  /// After find_pairs(), calls visit(slots) on at least those whose boxes touch `rect`.
  void for_each_near(const Rect& rect, FunctionRef<void(std::span<const std::uint32_t>)> visit);

 private:
  static Extent extent_of(const Rect& rect) {
    const Point centre = rect.centre(), half = rect.size() * 0.5;
    // Room for the rounding to floats.
    const double spare = 0x1p-22 * (std::abs(centre.x) + std::abs(centre.y) + half.x + half.y);
    const auto within_range = [](double value) { return static_cast<float>(std::clamp(value, -4e18, 4e18)); };
    return {within_range(centre.x), within_range(centre.y), within_range(half.x + spare), within_range(half.y + spare)};
  }

  BroadPhase broad_;
  BroadIndex index_;
  Array<std::uint32_t> members_;
  /// The last is that of for_each_near().
  Array<Extent> boxes_;
  KeyList found_;
  Candidates near_;
};

}  // namespace carom
