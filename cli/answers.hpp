#pragma once
#include <optional>
#include <string>
#include <vector>

#include "facts.hpp"
#include "loaded_scene.hpp"

namespace carom::cli {

/// What one of a scene's queries found, to be printed or drawn.
template <class Vec, class AnyHit>
struct BasicAnswer {
  io::QueryKind kind{};
  /// Its key is the query's name.
  Fact fact{};
  /// The whole way that was asked about. For a sweep, that of the body's origin; for a distance or the nearest
  /// body, the shortest.
  Vec from{}, to{};
  std::optional<AnyHit> hit{};
  /// Whether a point is in any body. For the kinds that have no way of their own, whether one was found.
  bool found = false;
  /// Places that a move went through.
  std::vector<Vec> way{};

  bool is_drawn() const { return found || kind == io::QueryKind::point || from != to; }
};
using Answer = BasicAnswer<Vec2, Hit>;
using Answer3 = BasicAnswer<Vec3, Hit3>;

/// One for each of the scene's queries. Bodies that move are put back. Errors name `file`.
std::vector<Answer> answer_queries(LoadedScene& loaded, const std::string& file);
std::vector<Answer3> answer_queries(LoadedScene3& loaded, const std::string& file);

}  // namespace carom::cli
