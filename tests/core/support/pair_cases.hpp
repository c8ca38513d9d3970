// Two shapes at random, for every pair of kinds.
#pragma once
#include <cmath>
#include <functional>

#include "carom/collide.hpp"
#include "oracle.hpp"
#include "random_shapes.hpp"

namespace carom::test {

inline constexpr Setting kUsual{}, kGrid{.on_grid = true};
inline constexpr Setting kSettings[] = {kUsual,
                                        kGrid,
                                        {.unit = 1e-12f},
                                        {.unit = 1e15f},
                                        {.centre = {1e5f, -3e5f}},
                                        {.centre = {-4e6f, 1e6f}, .on_grid = true}};

struct Case {
  Posed a, b;
  Setting setting;
  bool convex;
  /// A move that may well take a through b.
  Vec2 by{};

  bool overlap() const { return overlaps(a.shape, a.pose, b.shape, b.pose).value(); }
  std::optional<Touch> touch() const { return contact(a.shape, a.pose, b.shape, b.pose).value(); }
  Case swapped() const { return {b, a, setting, convex, -by}; }
  bool has_map() const { return a.shape.as<TileMap>() || b.shape.as<TileMap>(); }
  Figure figure_a() const { return {a.shape, a.pose}; }
  Figure figure_b() const { return {b.shape, b.pose}; }
  double tolerance() const { return 2e-5 * setting.unit; }
  /// For results in the world's coordinates, which are rounded to floats.
  double world_tolerance() const { return tolerance() + 1.2e-7 * std::hypot(setting.centre.x, setting.centre.y); }
};

/// So many cases for each pair of kinds, or until the running test has failed a dozen times.
void for_each_case(const Setting& setting, int each, const std::function<void(const Case&)>& check);

inline Figure moved_along(const Figure& figure, Vec2 way, double times) {
  return figure.moved(way.x * times, way.y * times);
}
inline Figure swept_along(const Figure& figure, Vec2 way, double times) {
  return figure.swept(way.x * times, way.y * times);
}

}  // namespace carom::test
