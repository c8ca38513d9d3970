#pragma once
#include "world/2d/finder.hpp"

namespace carom {

/// One move asks several times what is near it. This asks the world once, for a region that will mostly do for all.
class NearBodies {
 public:
  NearBodies(const Finder& finder, Vec2 viewpoint) : finder_(finder), viewpoint_(widen(viewpoint)) {}

  /// Regions are relative to the viewpoint.
  void expect(const Rect& region) {
    count_ = 0;
    finder_.for_each_near(region.moved(viewpoint_), [&](std::uint32_t body) {
      const Rect bounds = bounds_of(body);
      entries_[std::min(count_++, kMost)] = {bounds.min, bounds.max, body};
    });
    region_ = count_ <= kMost ? region : Rect();
  }

  /// Calls visit(body) on those whose bounds touch `region`, admitted or not.
  template <class Visit>
  void for_each(const Rect& region, const Visit& visit) const {
    if (!region_.holds(region)) {
      return finder_.for_each_near(region.moved(viewpoint_), [&](std::uint32_t body) {
        if (bounds_of(body).meets(region)) visit(body);
      });
    }
    for (const Entry& entry : std::span(entries_, count_)) {
      if (Rect{entry.min, entry.max}.meets(region)) visit(entry.body);
    }
  }

 private:
  static constexpr std::size_t kMost = 12;
  struct Entry {
    Point min, max;
    std::uint32_t body;
  };

  Rect bounds_of(std::uint32_t body) const { return loose_rect(finder_.bodies.extents[body]).moved(-viewpoint_); }

  const Finder& finder_;
  Point viewpoint_;
  Rect region_;
  std::size_t count_ = 0;
  Entry entries_[kMost + 1];
};

}  // namespace carom
