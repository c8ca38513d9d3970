// All that a scene's file holds. The tool needs more of it than load_scene() gives. Errors here are thrown.
#pragma once
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "carom/io/scene.hpp"
#include "io/map/document.hpp"
#include "io/scene_queries.hpp"

namespace carom::io {

struct SceneFile {
  enum class Kind : std::uint8_t { scene, map, png };

  Kind kind = Kind::scene;
  Scene scene{};
  std::vector<SceneQuery> queries{};
  /// The map as its editor saved it, with its art and the tiles that play no role. Only if it was asked for.
  std::optional<Document> document{};
};

struct SceneFileOptions {
  /// For a file that is itself a map.
  MapOptions map{};
  bool keep_document = false;
};

SceneFile read_scene_file(const std::filesystem::path& file, const SceneFileOptions& options);

}  // namespace carom::io
