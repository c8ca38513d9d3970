// Reads a scene of either dimension, or any other file as a scene of one body.
#include "io/scene/scene.hpp"

#include <limits>

#include "carom/io/file.hpp"
#include "carom/io/png.hpp"
#include "io/files.hpp"
#include "io/map/reading.hpp"
#include "io/map/tiled_world.hpp"
#include "io/mesh/model.hpp"
#include "io/scene/map.hpp"
#include "io/scene/queries.hpp"
#include "io/scene/shapes.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

// In each of these lists, the keys that only 2D has come last.
constexpr std::string_view kSceneKeys[] = {"version", "dimensions", "bodies",          "queries",       "groups",
                                           "shapes",  "note",       "expect",          "active_region", "map",
                                           "bounds",  "gravity",    "collision_budget"};
constexpr std::size_t kSceneKeysIn3D = 9;
constexpr std::string_view kBodyKeys[] = {"name",          "category", "collides_with", "static",     "sensor",
                                          "enabled",       "group",    "ignore",        "one_way",    "bullet",
                                          "stop_at_solid", "velocity", "mass",          "restitution"};
constexpr std::size_t kBodyKeysIn3D = 11;
constexpr std::string_view kGroupKeys[] = {"enabled", "z"};
constexpr std::size_t kGroupKeysIn3D = 1;

void check_version(const Json& json) {
  const std::int64_t version = read_integer(json, 1, std::numeric_limits<std::int32_t>::max());
  if (version > 1) {
    fail("format " + std::to_string(version) + " needs a newer Carom; this one reads format 1", ErrorCode::unsupported);
  }
}

Bounds read_rectangle(const Json& json) {
  const Json::Array& items = read_tuple(json, 4, "[x0, y0, x1, y1]");
  const Bounds bounds{{read_number(items[0]), read_number(items[1])}, {read_number(items[2]), read_number(items[3])}};
  if (bounds.min.x > bounds.max.x || bounds.min.y > bounds.max.y) fail("x0 and y0 must not exceed x1 and y1");
  return bounds;
}

Bounds3 read_region3(const Json& json) {
  read_tuple(json, 6, "[x0, y0, z0, x1, y1, z1]");
  const std::vector<float> n = read_list(json, read_number);
  if (n[0] > n[3] || n[1] > n[4] || n[2] > n[5]) fail("x0, y0 and z0 must not exceed x1, y1 and z1");
  return {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
}

std::int32_t read_z(const Json& json) {
  using Limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::int32_t>(read_integer(json, Limits::min(), Limits::max()));
}

/// The array under `key`, or an empty one.
const Json::Array& list_under(const Fields& fields, std::string_view key) {
  static const Json::Array kNone;
  const Json::Array* items = &kNone;
  fields.optional(key, items, [](const Json& json) { return &read_array(json); });
  return *items;
}

void add_map_body(Scene& scene, Map map) {
  const Body body{.shape = map.shape, .is_static = true, .user_data = scene.bodies.size()};
  scene.bodies.push_back(body);
  scene.map = std::move(map);
}

template <class AnyScene>
class SceneReader {
 public:
  SceneReader(const std::filesystem::path& folder, const SceneFileOptions& options, AnyScene& scene)
      : folder_(folder), options_(options), scene_(scene), stock_(folder, options.model) {}

  void read(const Fields& fields) {
    fields.check_keys(own_keys(kSceneKeys, kSceneKeysIn3D), Foreign::of_2d(kSceneKeys));
    read_settings(fields);
    fields.check("groups", [&](const Json& json) { read_groups(read_object(json)); });
    MissingFiles missing;
    for (const Json& shape : list_under(fields, "shapes")) {
      const auto add = [&] { stock_.shared.push_back(read_shape(shape, {}, stock_)); };
      if (!missing.attempt([&] { within([&] { return "shape " + std::to_string(stock_.shared.size()); }, add); }))
        stock_.shared.emplace_back();
    }
    const Json::Array& bodies = list_under(fields, "bodies");
    read_names(bodies, fields.has("map"));
    scene_.bodies.reserve(bodies.size());
    for (const Json& body : bodies) {
      const auto place = [&] { return "body " + in_quotes(scene_.names[scene_.bodies.size()]); };
      if (!missing.attempt([&] { within(place, [&] { read_body(body); }); })) scene_.bodies.emplace_back();
    }
    scene_.queries = read_queries<Vec>(list_under(fields, "queries"), body_names_);
    if constexpr (kIs2D) {
      const auto add = [&](const Json& json) {
        add_map_body(scene_, read_scene_map(json, folder_, options_.map.keep_art));
      };
      missing.attempt([&] { fields.check("map", add); });
    }
    missing.check();
  }

 private:
  static constexpr bool kIs2D = std::is_same_v<AnyScene, Scene>;
  using Vec = std::conditional_t<kIs2D, Vec2, Vec3>;

  static Keys own_keys(Keys keys, std::size_t in_3d) { return kIs2D ? keys : keys.first(in_3d); }

  void read_settings(const Fields& fields) {
    if constexpr (kIs2D) {
      fields.optional("bounds", scene_.ball_settings.bounds, read_rectangle);
      fields.optional("gravity", scene_.ball_settings.gravity, read_vec2);
      fields.optional("collision_budget", scene_.ball_settings.collision_budget,
                      [](const Json& json) { return static_cast<int>(read_integer(json, 4, 65'000)); });
      fields.optional("active_region", scene_.active_region, read_rectangle);
    } else {
      fields.optional("active_region", scene_.active_region, read_region3);
    }
  }

  void read_groups(const Json::Object& members) {
    if (members.size() > std::numeric_limits<Group>::max()) {
      fail("more than the limit of " + std::to_string(std::numeric_limits<Group>::max()), ErrorCode::limit_exceeded);
    }
    for (const JsonMember& member : members) {
      group_names_.add(member.key);
      SceneGroup group{.name = member.key, .id = static_cast<Group>(scene_.groups.size() + 1)};
      within([&] { return in_quotes(member.key); },
             [&] {
               const Fields fields(member.value);
               fields.check_keys(own_keys(kGroupKeys, kGroupKeysIn3D), Foreign::of_2d(kGroupKeys));
               fields.optional("z", group.z, read_z);
               fields.optional("enabled", group.enabled, read_bool);
             });
      scene_.groups.push_back(std::move(group));
    }
  }

  /// Names come before the bodies, so that one can ignore a later one.
  void read_names(const Json::Array& bodies, bool has_map) {
    for (const Json& body : bodies) {
      std::string name = std::to_string(scene_.names.size());
      within([&] { return "body " + name; }, [&] { Fields(body).optional("name", name, read_string); });
      if (has_map && name == kMapName) fail("body " + in_quotes(name) + ": that name is taken by the scene's map");
      scene_.names.push_back(std::move(name));
    }
    if (has_map) scene_.names.emplace_back(kMapName);
    for (const std::string& name : scene_.names) body_names_.add(name);
  }

  void read_body(const Json& object) {
    auto body = read_placed_shape(object, own_keys(kBodyKeys, kBodyKeysIn3D), stock_, scene_);
    const Fields fields(object);
    body.user_data = scene_.bodies.size();
    fields.optional("category", body.filter.category, read_bits);
    fields.optional("collides_with", body.filter.collides_with, read_bits);
    fields.optional("static", body.is_static, read_bool);
    fields.optional("sensor", body.sensor, read_bool);
    fields.optional("enabled", body.enabled, read_bool);
    fields.optional("group", body.group, [&](const Json& json) { return read_group(json); });
    fields.check("ignore", [&](const Json& json) { read_ignored(json); });
    fields.optional("one_way", body.one_way, read_vector<Vec>);
    fields.optional("bullet", body.bullet, read_bool);
    fields.optional("stop_at_solid", body.stop_at_solid, read_bool);
    if constexpr (kIs2D) {
      BodyMotion& motion = scene_.motions.emplace_back();
      fields.optional("velocity", motion.velocity, read_vec2);
      fields.optional("mass", motion.mass, read_length);
      fields.optional("restitution", motion.restitution, read_length);
    }
    scene_.bodies.push_back(std::move(body));
  }

  Group read_group(const Json& json) const {
    if (scene_.groups.empty()) fail(R"(the scene declares no "groups")");
    return scene_.groups[group_names_.read(json)].id;
  }

  void read_ignored(const Json& json) {
    for (const Json& name : read_array(json)) {
      const std::size_t other = body_names_.read(name);
      if (other == scene_.bodies.size()) fail("a body cannot ignore itself");
      scene_.ignored.emplace_back(scene_.bodies.size(), other);
    }
  }

  const std::filesystem::path& folder_;
  const SceneFileOptions& options_;
  AnyScene& scene_;
  std::conditional_t<kIs2D, ShapeStock, ShapeStock3> stock_;
  NameIndex body_names_{"body"};
  NameIndex group_names_{"group"};
};

void read_scene(const Json& root, const std::filesystem::path& folder, const SceneFileOptions& options,
                SceneFile& file) {
  const Fields fields(root);
  // First, because these explain any other fault.
  fields.check("version", check_version);
  std::int64_t dimensions = 2;
  fields.optional("dimensions", dimensions, [](const Json& json) { return read_integer(json, 2, 3); });
  if (dimensions == 2) return SceneReader(folder, options, file.scene).read(fields);
  file.kind = SceneFile::Kind::scene3;
  SceneReader(folder, options, file.scene3).read(fields);
}

std::string name_after(const std::filesystem::path& file) { return mended_utf8(path_text(file.stem())); }

/// The image's top left corner lies at the origin, so that coordinates are its pixels.
void add_png_body(const std::string& bytes, const std::filesystem::path& path, SceneFile& file) {
  const Mask mask = value_or_fail(decode_png_mask(std::as_bytes(std::span(bytes))));
  const Vec2 size{static_cast<float>(mask.width()), static_cast<float>(mask.height())};
  file.kind = SceneFile::Kind::png;
  file.scene.bodies.push_back({.shape = mask, .position = size * 0.5f});
  file.scene.names.push_back(name_after(path));
}

void add_model_body(Model model, const std::filesystem::path& path, SceneFile& file) {
  file.kind = SceneFile::Kind::mesh;
  file.scene3.bodies.push_back({.shape = model.shape});
  file.scene3.names.push_back(name_after(path));
  file.scene3.tags.push_back(shared_unless_empty(model.tags));
  file.scene3.part_names.push_back(shared_unless_empty(model.part_names));
  file.model = std::move(model);
}

void read_any_kind(const std::filesystem::path& path, const SceneFileOptions& options, SceneFile& file) {
  if (has_mesh_extension(path)) return add_model_body(read_model(path, options.model), path, file);
  std::string bytes = read_bytes(path, kMaxTextBytes);
  if (bytes.starts_with("\x89PNG") || same_letters(path_text(path.extension()), ".png")) {
    return add_png_body(bytes, path, file);
  }
  if (looks_like_mesh(bytes)) return add_model_body(read_model(bytes, path, options.model), path, file);
  Json root = parse_tree(std::exchange(bytes, {}));
  if (root.find("asset") != nullptr && root.find("bodies") == nullptr) {
    return add_model_body(read_gltf_model(root, path, options.model), path, file);
  }
  if (!is_tiled(root) && !is_ldtk(root) && !is_tiled_world(root))
    return read_scene(root, path.parent_path(), options, file);
  file.kind = SceneFile::Kind::map;
  file.scene.names.emplace_back(kMapName);
  add_map_body(file.scene, read_map(std::move(root), path, options.map));
}

SceneFile read_scene_file(const std::filesystem::path& path, const SceneFileOptions& options) {
  const LoadScope scope;
  SceneFile file;
  within([&] { return path_text(path); }, [&] { read_any_kind(path, options, file); });
  return file;
}

}  // namespace

void check_scene_text(std::string_view text) {
  const LoadScope scope;
  SceneFile file;
  read_scene(parse_json(text), {}, {}, file);
}

Result<SceneFile> load_any(const std::filesystem::path& file, const SceneFileOptions& options) {
  return guarded([&] { return read_scene_file(file, options); });
}

Result<Scene> load_scene(const std::filesystem::path& file) {
  return guarded([&] {
    SceneFile read = read_scene_file(file, {});
    if (read.is_3d()) fail(path_text(file) + ": is 3D; read it with load_scene3", ErrorCode::unsupported);
    return std::move(read.scene);
  });
}

Result<Scene3> load_scene3(const std::filesystem::path& file, const ModelOptions& options) {
  return guarded([&] {
    SceneFile read = read_scene_file(file, {.model = options});
    if (read.is_3d()) return std::move(read.scene3);
    fail(path_text(file) + R"(: is 2D; read it with load_scene, or give it "dimensions": 3)", ErrorCode::unsupported);
  });
}

const MeshTag* Scene3::tag_of(std::size_t body, std::uint32_t tag) const {
  return body < tags.size() && tags[body] && tag < tags[body]->size() ? &(*tags[body])[tag] : nullptr;
}

}  // namespace carom::io
