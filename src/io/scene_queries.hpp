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

struct PointQuery3 {
  Vec3 point{};
};

struct RayQuery3 {
  Segment3 ray{};
};

struct SweepQuery3 {
  std::size_t body = 0;
  Vec3 by{};
};

struct SightQuery3 {
  Segment3 line{};
};

using SceneQuery3 = std::variant<PointQuery3, RayQuery3, SweepQuery3, SightQuery3>;

std::vector<SceneQuery> read_queries(const Json::Array& queries, const NameIndex& bodies);
std::vector<SceneQuery3> read_queries3(const Json::Array& queries, const NameIndex& bodies);

}  // namespace carom::io
