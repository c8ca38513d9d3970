#pragma once
#include "world/2d/world.hpp"

namespace carom {

/// Calls visit(body, bounds) on those that the filter admits, and whose loose bounds touch `region`. Both are relative
/// to the viewpoint. `among` is as in a Surroundings::Request.
template <class Visit>
void for_each_admitted(const Finder& finder, Point viewpoint,
                       const std::optional<std::span<const std::uint32_t>>& among, const Rect& region,
                       const Visit& visit) {
  const auto offer = [&](std::uint32_t body) {
    const Rect bounds = loose_rect(finder.bodies.extents[body]).moved(-viewpoint);
    if (bounds.meets(region) && finder.admits(body)) visit(body, bounds);
    return 1.0f;
  };
  if (!among) return finder.world.query_index.along(region.moved(viewpoint), kZero, offer);
  for (const std::uint32_t body : *among) offer(body);
}

/// One move asks several times what is near it. This asks the world once, for a region that will mostly do for all.
class NearBodies {
 public:
  NearBodies(const Finder& finder, Vec2 viewpoint, const std::optional<std::span<const std::uint32_t>>& among)
      : finder_(finder), viewpoint_(widen(viewpoint)), among_(among) {}

  /// Regions are relative to the viewpoint.
  void expect(const Rect& region) {
    count_ = 0;
    search(region, [&](std::uint32_t body, const Rect& bounds) {
      entries_[std::min(count_++, kMost)] = {bounds.min, bounds.max, body};
    });
    region_ = count_ <= kMost ? region : Rect();
  }

  /// Calls visit(body) on those that the filter admits, and whose bounds touch `region`.
  template <class Visit>
  void for_each(const Rect& region, const Visit& visit) const {
    if (!region_.holds(region)) return search_anew(region, visit);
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

  template <class Visit>
  void search(const Rect& region, const Visit& visit) const {
    for_each_admitted(finder_, viewpoint_, among_, region, visit);
  }
  CAROM_NOINLINE void search_anew(const Rect& region, FunctionRef<void(std::uint32_t)> visit) const {
    search(region, [&](std::uint32_t body, const Rect&) { visit(body); });
  }

  const Finder& finder_;
  Point viewpoint_;
  const std::optional<std::span<const std::uint32_t>>& among_;
  Rect region_;
  std::size_t count_ = 0;
  Entry entries_[kMost + 1];
};

// Whether bounds that move in a straight line touch a rectangle on the way.
inline bool sweeps_over(const Rect& start, Point by, const Rect& rect) {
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
