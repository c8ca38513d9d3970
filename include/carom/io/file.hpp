// For tools and editors: opening a file of any kind, and writing one safely.
#pragma once
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "carom/io/scene.hpp"
#include "carom/result.hpp"

namespace carom::io {

/// A file of any kind, as a scene. Only the scene of its dimension is filled in.
struct SceneFile {
  /// What the file turned out to be.
  enum class Kind : std::uint8_t { scene, map, png, scene3, mesh };

  /// Whether its content is in `scene3`.
  bool is_3d() const { return kind == Kind::scene3 || kind == Kind::mesh; }

  Kind kind = Kind::scene;
  Scene scene{};
  Scene3 scene3{};
  /// Of a mesh file: all that load_mesh() gives.
  std::optional<Model> model{};
};

/// What load_any() hands to the reader that the file needs.
struct SceneFileOptions {
  /// For a file that is itself a map. Only `keep_art` also applies to a scene's map.
  MapOptions map{};
  /// What chooses nodes and marks applies only to a file that is itself a mesh. A scene has keys for that.
  ModelOptions model{};
};

/// Reads what load_scene() or load_scene3() would, whichever dimension it has, and fails as they do.
Result<SceneFile> load_any(const std::filesystem::path& file, const SceneFileOptions& options = {});

/// Writes beside `file` and then renames, so that a failure leaves an old file whole and no other behind. It keeps a
/// link and the old file's permissions. An error names the file.
Status replace_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace carom::io
