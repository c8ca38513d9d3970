#pragma once
#include "world/finder.hpp"

namespace carom {

/// One move asks several times what is near it. This asks the world once, for a region that will mostly do for all.
class NearBodies {
 public:
  NearBodies(const Finder& finder, Vec2 viewpoint) : finder_(finder), viewpoint_(widen(viewpoint)) {}

  /// Regions are relative to the viewpoint.
  void expect(const Rect& region) {
    count_ = 0;
    finder_.for_each_near(region.moved(viewpoint_),
                          [&](std::uint32_t body) { bodies_[std::min(count_++, kMost)] = body; });
    region_ = count_ <= kMost ? region : Rect();
  }

  /// As Finder::for_each_near.
  template <class Visit>
  void for_each(const Rect& region, const Visit& visit) const {
    if (!region_.holds(region)) return finder_.for_each_near(region.moved(viewpoint_), visit);
    for (std::size_t i = 0; i < count_; ++i) visit(bodies_[i]);
  }

 private:
  static constexpr std::size_t kMost = 8;

  const Finder& finder_;
  Point viewpoint_;
  Rect region_;
  std::size_t count_ = 0;
  std::uint32_t bodies_[kMost + 1];
};

}  // namespace carom
