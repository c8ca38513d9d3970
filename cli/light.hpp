// A scene's `visibility` queries.
#pragma once
#include <vector>

#include "carom/io/scene.hpp"
#include "facts.hpp"
#include "require.hpp"

namespace carom::cli {

inline std::vector<Vec2> corners_seen(const World& world, Vec2 eye, const VisibilityOptions& options) {
  std::vector<Vec2> corners(require(visibility_polygon(world, eye, {}, options)));
  require(visibility_polygon(world, eye, corners, options));
  return corners;
}

inline Fact visibility_fact(const World& world, const io::SceneQuery& query) {
  std::vector<Fact> points;
  for (const Vec2 corner : corners_seen(world, query.from, query.view)) points.push_back(vector_fact("", corner));
  return nested_fact("", {array_fact("points", std::move(points))});
}

}  // namespace carom::cli
