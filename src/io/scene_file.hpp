// All that a scene's file holds. The tool needs more of it than load_scene() gives. Errors here are thrown.
#pragma once
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/io/scene.hpp"
#include "io/map/document.hpp"
#include "io/scene_queries.hpp"

namespace carom::io {

/// The keys of a body that only a simulation uses.
struct BodyMotion {
  Vec2 velocity{};
  std::optional<float> mass{};
  float restitution = 1;
};

struct SceneFile {
  enum class Kind : std::uint8_t { scene, map, png, scene3, mesh };

  bool is_3d() const { return kind == Kind::scene3 || kind == Kind::mesh; }

  Kind kind = Kind::scene;
  Scene scene{};
  std::vector<SceneQuery> queries{};
  BallSettings ball_settings{};
  /// One for each entry of "bodies".
  std::vector<BodyMotion> motions{};
  /// The map as its editor saved it, with its art and the tiles that play no role. Only if it was asked for.
  std::optional<Document> document{};
  /// A 3D file has only these.
  Scene3 scene3{};
  std::vector<SceneQuery3> queries3{};
};

struct SceneFileOptions {
  /// For a file that is itself a map.
  MapOptions map{};
  bool keep_document = false;
  ModelOptions model{};
};

SceneFile read_scene_file(const std::filesystem::path& file, const SceneFileOptions& options);

/// Fails as reading a file of this text would.
void check_scene_text(std::string_view text);

}  // namespace carom::io
