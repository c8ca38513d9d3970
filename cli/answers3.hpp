#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "facts.hpp"
#include "loaded_scene.hpp"

namespace carom::cli {

/// What one of a 3D scene's queries found, to be printed or drawn.
struct Answer3 {
  enum class Kind : std::uint8_t { point, ray, sweep, sight };

  Kind kind = Kind::point;
  /// The whole way that was asked about. For a sweep, that of the body's origin.
  Segment3 way{};
  std::optional<Hit3> hit{};
  /// Those at a point.
  std::vector<BodyId> bodies{};
};

/// Errors name `file`.
std::vector<Answer3> find_answers(const LoadedScene3& loaded, const std::string& file);
/// The same, each with its kind for a key.
std::vector<Fact> answer_queries(const LoadedScene3& loaded, const std::string& file);

/// The triangle, its tag and any name of that. None if the body is no mesh.
std::vector<Fact> triangle_facts(const LoadedScene3& loaded, BodyId body, std::uint32_t triangle, std::uint32_t tag);

}  // namespace carom::cli
