#pragma once
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "carom/balls.hpp"
#include "carom/body.hpp"
#include "carom/geometry.hpp"
#include "carom/io/map.hpp"
#include "carom/io/mesh.hpp"
#include "carom/limits.hpp"
#include "carom/result.hpp"
#include "carom/visibility.hpp"
#include "carom/world.hpp"
#include "carom/world3.hpp"

namespace carom::io {

/// An entry of a scene's "groups".
struct SceneGroup {
  std::string name{};
  /// What its bodies hold in Body::group. Counts from 1; bodies that name no group are in group 0.
  Group id = 0;
  std::int32_t z = 0;
  bool enabled = true;
};

/// What a scene's query asks. Later versions may add values.
enum class QueryKind : std::uint8_t {
  point,
  ray,
  sweep,
  distance,
  sight,
  move,
  manifold,
  nearest,
  push_out,
  fits,
  visibility,
  move_crowd,
  part_crowd
};

/// The query's key in a scene file, such as "ray".
std::string_view query_name(QueryKind kind);

/// A body that goes so far before each move of a query.
template <class Vec>
struct ScenePlatform {
  /// Its index.
  std::size_t body = 0;
  Vec by{};
  /// Radians, or in 3D an axis whose length is the radians.
  std::conditional_t<std::is_same_v<Vec, Vec2>, float, Vec3> turn{};
};

/// An entry of a scene's "queries". Members that its kind has no use for keep their defaults.
template <class Vec>
struct BasicSceneQuery {
  QueryKind kind = QueryKind::point;
  /// The ends of a ray or a sight line. A point is both, as is the place of a `nearest`.
  Vec from{};
  Vec to{};
  /// Indices of bodies: the one that moves, or the two of a pair. For `fits`, `other` has the new shape and pose.
  std::size_t body = 0;
  std::size_t other = 0;
  Vec by{};
  /// For a sweep: radians, or in 3D an axis whose length is the radians.
  std::conditional_t<std::is_same_v<Vec, Vec2>, float, Vec3> turn{};
  /// The next three are for a move.
  int times = 1;
  /// If unset, the mover's own default.
  std::optional<Vec> up{};
  bool drop_through = false;
  /// For `nearest`: how many bodies, and within what distance.
  std::size_t count = 1;
  float max_distance = kMaxCoordinate;
  /// For `visibility`, whose eye is `from`.
  VisibilityOptions view{};
  /// In 3D, as in a QueryFilter.
  std::vector<std::uint32_t> skip_tags{};
  std::vector<std::uint32_t> only_tags{};
  /// The next seven are for a move, and as in MoveOptions.
  std::optional<float> max_slope{};
  std::optional<float> step_height{};
  std::optional<float> snap_distance{};
  float corner_correction = 0;
  bool pushed_by_solids = true;
  std::uint32_t pushable = 0;
  std::vector<ScenePlatform<Vec>> moving{};
  /// For a crowd, with `times` and `up`: the indices of its bodies, how far each goes, and whether it is parted.
  std::vector<std::size_t> members{};
  std::vector<Vec> steps{};
  bool parts = false;
};
/// A query of a 2D scene.
using SceneQuery = BasicSceneQuery<Vec2>;
/// A query of a 3D scene.
using SceneQuery3 = BasicSceneQuery<Vec3>;

/// The keys of a body that only a BallSimulation uses.
struct BodyMotion {
  Vec2 velocity{};
  std::optional<float> mass{};
  float restitution = 1;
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
  std::vector<SceneQuery> queries{};
  BallSettings ball_settings{};
  /// One for each entry of the file's "bodies".
  std::vector<BodyMotion> motions{};
};

/// A 3D scene file's content. Members that Scene has too mean the same.
struct Scene3 {
  std::vector<Body3> bodies{};
  std::vector<std::string> names{};
  std::vector<std::pair<std::size_t, std::size_t>> ignored{};
  std::vector<SceneGroup> groups{};
  /// One for each body: the names behind its mesh's tags, or null.
  std::vector<std::shared_ptr<const std::vector<MeshTag>>> tags{};
  std::optional<Bounds3> active_region{};
  std::vector<SceneQuery3> queries{};
  /// One for each body: if it was made from a file's collision marks, Model::part_names; else null.
  std::vector<std::shared_ptr<const std::vector<std::string>>> part_names{};

  /// What a hit's tag means on the body with this index; null if it has no name.
  const MeshTag* tag_of(std::size_t body, std::uint32_t tag) const;
};

/// What a scene file calls the shape, such as "capsule".
std::string_view shape_name(const Shape& shape);
std::string_view shape_name(const Shape3& shape);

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
