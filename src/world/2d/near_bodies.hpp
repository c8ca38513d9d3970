#pragma once
#include "world/2d/world.hpp"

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

// Whether bounds that move in a straight line touch a rectangle on the way.
bool sweeps_over(const Rect& start, Point by, const Rect& rect) {
  const Point half = (start.size() + rect.size()) * 0.5;
  return start.swept(by).meets(rect) &&
         std::abs(cross(by, rect.centre() - start.centre())) <= std::abs(by.y) * half.x + std::abs(by.x) * half.y;
}

// Calls visit(body) once on each body whose bounds lie along the path of `start`, which is in the world.
template <class Visit>
void for_each_along(const Finder& finder, const Rect& start, std::span<const Point> path, const Visit& visit) {
  for (std::size_t leg = 1; leg < path.size(); ++leg) {
    if (path[leg] == path[leg - 1]) continue;
    finder.world.query_index.along({start.moved(path[leg - 1]), path[leg] - path[leg - 1]}, [&](std::uint32_t body) {
      const Rect bounds = loose_rect(finder.bodies.extents[body]);
      const auto is_on = [&](std::size_t i) {
        return path[i] != path[i - 1] && sweeps_over(start.moved(path[i - 1]), path[i] - path[i - 1], bounds);
      };
      std::size_t first = 1;
      while (first <= leg && !is_on(first)) ++first;
      if (first == leg) visit(body);
      return 1.0f;
    });
  }
}

}  // namespace carom
