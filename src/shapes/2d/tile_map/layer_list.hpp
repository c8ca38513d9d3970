#pragma once
#include "base/math.hpp"
#include "base/memory.hpp"

namespace carom {

/// The layers of a map that play one role, in order. Most layers are only art, and in a large world most lie far off,
/// so a long list has the bounds of each run of layers ahead of it.
class LayerList {
 public:
  explicit LayerList(Allocator* memory) : entries_(memory) {}

  /// False when out of memory.
  [[nodiscard]] bool reserve(std::size_t layers) { return entries_.reserve(layers + layers / kRun); }
  void clear() { entries_.clear(), bounds_ = {}, count_ = 0; }
  void add(std::size_t layer, const Rect& bounds) {
    if (bounds.empty()) return;
    if (count_ > 0 && count_ % kRun == 0) run_ = entries_.size(), entries_.push_reserved({});
    entries_.push_reserved({bounds, static_cast<std::uint32_t>(layer)});
    if (count_++ >= kRun) entries_[run_].bounds.add(bounds), ++entries_[run_].followers;
    bounds_.add(bounds);
  }

  const Rect& bounds() const { return bounds_; }
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const Entry& entry : entries_) {
      if (entry.followers == 0) visit(std::size_t{entry.layer});
    }
  }
  /// Calls visit(layer, its bounds) on those that meet `region`, until it returns false. Returns whether it never did.
  template <class Visit>
  bool for_each_near(const Rect& region, const Visit& visit) const {
    for (const Entry* entry = entries_.begin(); entry != entries_.end(); ++entry) {
      if (!entry->bounds.meets(region)) {
        entry += entry->followers;
      } else if (entry->followers == 0 && !visit(std::size_t{entry->layer}, entry->bounds)) {
        return false;
      }
    }
    return true;
  }

 private:
  static constexpr std::size_t kRun = 16;

  /// A layer, or the head of a run.
  struct Entry {
    Rect bounds;
    std::uint32_t layer = 0, followers = 0;
  };

  Array<Entry> entries_;
  Rect bounds_;
  std::size_t count_ = 0, run_ = 0;
};

}  // namespace carom
