#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "carom/balls.hpp"
#include "carom/body.hpp"
#include "carom/geometry.hpp"
#include "carom/io/map.hpp"
#include "carom/io/mesh.hpp"
#include "carom/result.hpp"
#include "carom/world.hpp"
#include "carom/world3.hpp"

namespace carom::io {

struct SceneGroup {
  std::string name{};
  /// What its bodies hold in Body::group. Counts from 1; bodies that name no group are in group 0.
  Group id = 0;
  std::int32_t z = 0;
  bool enabled = true;
};

/// A scene file's content. Later versions may add members.
struct Scene {
  /// In the file's order. Each one's user_data is its index here.
  std::vector<Body> bodies{};
  /// One for each body: UTF-8, and all different.
  std::vector<std::string> names{};
  /// Indices of bodies that never pair.
  std::vector<std::pair<std::size_t, std::size_t>> ignored{};
  std::vector<SceneGroup> groups{};
  std::optional<Bounds> active_region{};
  /// If there is one, it is also the last of the bodies: a static one called "map".
  std::optional<Map> map{};
};

/// A 3D scene file's content. Members that Scene has too mean the same.
struct Scene3 {
  std::vector<Body3> bodies{};
  std::vector<std::string> names{};
  std::vector<std::pair<std::size_t, std::size_t>> ignored{};
  std::vector<SceneGroup> groups{};
  /// One for each body: the names behind its mesh's tags, or null.
  std::vector<std::shared_ptr<const std::vector<MeshTag>>> tags{};

  /// What a hit's tag means on the body with this index; null if it has no name.
  const MeshTag* tag_of(std::size_t body, std::uint32_t tag) const;
};

/// Reads a scene with its images and its map. A map or a PNG is read as a scene of one body. An error names the file,
/// the body, the key and the cause.
Result<Scene> load_scene(const std::filesystem::path& file);
/// The same for a scene whose "dimensions" is 3. A mesh file is read as a scene of one body.
Result<Scene3> load_scene3(const std::filesystem::path& file, const ModelOptions& options = {});

/// Adds the bodies and ignored pairs, and applies the groups and any active region, or on an error does none of it.
/// Returns each body's id.
Result<std::vector<BodyId>> add_scene(World& world, const Scene& scene);
Result<std::vector<BodyId>> add_scene(World3& world, const Scene3& scene);

/// Writes one scene file that needs no other, whole or not at all. Loaded into a new world, it gives the same contacts
/// bit for bit. Each body is named by its id's index. User data and where bullets came from are left out.
Status save_scene(const World& world, const std::filesystem::path& file);
/// The same in 3D, where hits too come back bit for bit. Tags are saved as numbers.
Status save_scene(const World3& world, const std::filesystem::path& file);
/// The same for `carom simulate`, with all the scenery marked static.
Status save_scene(const BallSimulation& simulation, const std::filesystem::path& file);

}  // namespace carom::io
