// A scene's "queries". Bodies are given by their indices in the scene.
#pragma once
#include <cstddef>
#include <variant>
#include <vector>

#include "carom/shapes.hpp"
#include "io/name_index.hpp"

namespace carom::io {

struct PointQuery {
  Vec2 point{};
};

struct RayQuery {
  Segment ray{};
};

struct SweepQuery {
  std::size_t body = 0;
  Vec2 by{};
};

struct DistanceQuery {
  std::size_t a = 0;
  std::size_t b = 0;
};

struct SightQuery {
  Segment line{};
};

struct MoveQuery {
  std::size_t body = 0;
  Vec2 by{};
  int times = 1;
  Vec2 up{0, -1};
  bool drop_through = false;
};

using SceneQuery = std::variant<PointQuery, RayQuery, SweepQuery, DistanceQuery, SightQuery, MoveQuery>;

std::vector<SceneQuery> read_queries(const Json::Array& queries, const NameIndex& bodies);

}  // namespace carom::io
