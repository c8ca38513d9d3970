#include "draw/view.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "require.hpp"

namespace carom::cli {
namespace {

constexpr double kMargin = 0.05;
/// A scene that is all on one line still gets a picture of some breadth.
constexpr double kThinnest = 0.25;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct ExtentFinder final : DebugDraw {
  void circle(Vec2 centre, float radius, const DrawStyle& style) override { include(centre, radius, style); }
  void capsule(Vec2 from, Vec2 to, float radius, const DrawStyle& style) override {
    include(from, radius, style);
    include(to, radius, style);
  }
  void polygon(std::span<const Vec2> points, const DrawStyle& style) override { polyline(points, style); }
  void polyline(std::span<const Vec2> points, const DrawStyle& style) override {
    for (const Vec2 point : points) include(point, 0, style);
  }
  void mask(const Mask& mask, const Pose& pose, const DrawStyle& style) override {
    const Bounds bounds = require(bounds_of(mask, pose));
    include(bounds.min, 0, style);
    include(bounds.max, 0, style);
  }

  void include(Vec2 point, double radius, const DrawStyle& style) {
    if (std::exchange(last_body, style.body) != style.body) ++bodies;
    include(point, radius);
  }

  void include(Vec2 point, double radius) {
    min = {std::min(min.x, point.x - radius), std::min(min.y, point.y - radius)};
    max = {std::max(max.x, point.x + radius), std::max(max.y, point.y + radius)};
  }

  Point min{kInfinity, kInfinity};
  Point max{-kInfinity, -kInfinity};
  BodyId last_body{};
  std::size_t bodies = 0;
};

View fit(Point min, Point max, double margin, int size) {
  double longer = std::max(max.x - min.x, max.y - min.y);
  if (longer == 0) return {size, size, min, 1};
  const double scale = size / (longer * (1 + 2 * margin));
  const auto pixels = [&](double span) {
    return static_cast<int>(
        std::lround(std::max((span + 2 * margin * longer) * scale, margin > 0 ? kThinnest * size : 1)));
  };
  return {pixels(max.x - min.x), pixels(max.y - min.y), {(min.x + max.x) / 2, (min.y + max.y) / 2}, scale};
}

}  // namespace

View choose_view(const World& world, const std::optional<Bounds>& region, std::span<const Bounds> also_shown,
                 int size) {
  ExtentFinder extent;
  require(world.debug_draw(extent));
  for (const Bounds& bounds : also_shown) {
    extent.include(bounds.min, 0);
    extent.include(bounds.max, 0);
  }
  View view = fit({-1, -1}, {1, 1}, 0, size);
  if (region) {
    view = fit({region->min.x, region->min.y}, {region->max.x, region->max.y}, 0, size);
  } else if (extent.min.x <= extent.max.x) {
    view = fit(extent.min, extent.max, kMargin, size);
  }
  view.bodies = extent.bodies;
  return view;
}

}  // namespace carom::cli
