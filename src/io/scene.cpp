#include "carom/io/scene.hpp"

#include <limits>
#include <string_view>

#include "carom/io/png.hpp"
#include "io/errors.hpp"
#include "io/files.hpp"
#include "io/json_fields.hpp"
#include "io/map/reading.hpp"
#include "io/scene_file.hpp"
#include "io/scene_map.hpp"
#include "io/scene_shapes.hpp"
#include "io/sprites.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr std::string_view kSceneKeys[] = {"version", "dimensions",    "bodies",          "map",     "queries",
                                           "groups",  "active_region", "bounds",          "gravity", "note",
                                           "expect",  "shapes",        "collision_budget"};
constexpr std::string_view kBodyKeys[] = {"name",    "category",    "collides_with", "static", "sensor",
                                          "one_way", "enabled",     "group",         "ignore", "velocity",
                                          "mass",    "restitution", "bullet"};
constexpr std::string_view kGroupKeys[] = {"z", "enabled"};

void check_version(const Json& json) {
  const std::int64_t version = read_integer(json, 1, std::numeric_limits<std::int32_t>::max());
  if (version > 1) {
    fail("format " + std::to_string(version) + " needs a newer Carom; this one reads format 1", ErrorCode::unsupported);
  }
}

void check_dimensions(const Json& json) {
  if (read_integer(json, 2, 3) == 3) fail("3D scenes are not supported by this version", ErrorCode::unsupported);
}

Bounds read_rectangle(const Json& json) {
  const Json::Array& items = read_tuple(json, 4, "[x0, y0, x1, y1]");
  const Bounds bounds{{read_number(items[0]), read_number(items[1])}, {read_number(items[2]), read_number(items[3])}};
  if (bounds.min.x > bounds.max.x || bounds.min.y > bounds.max.y) fail("x0 and y0 must not exceed x1 and y1");
  return bounds;
}

std::uint32_t read_bits(const Json& json) {
  return static_cast<std::uint32_t>(read_integer(json, 0, std::numeric_limits<std::uint32_t>::max()));
}

std::int32_t read_z(const Json& json) {
  using Limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::int32_t>(read_integer(json, Limits::min(), Limits::max()));
}

void add_map_body(Scene& scene, Map map) {
  const Body body{.shape = map.shape, .is_static = true, .user_data = scene.bodies.size()};
  scene.bodies.push_back(body);
  scene.map = std::move(map);
}

class SceneReader {
 public:
  /// Fills in `file`. If `document` is not null, it takes that of any map.
  SceneReader(const std::filesystem::path& folder, SceneFile& file, std::optional<Document>* document)
      : folder_(folder), scene_(file.scene), file_(file), document_(document), stock_{SpriteCache(folder)} {}

  void read(const Json& root) {
    const Fields fields(root);
    // First, because these explain any other fault.
    fields.check("version", check_version);
    fields.check("dimensions", check_dimensions);
    fields.check_keys(kSceneKeys);
    fields.optional("bounds", file_.ball_settings.bounds, read_rectangle);
    fields.optional("gravity", file_.ball_settings.gravity, read_vec2);
    fields.optional("collision_budget", file_.ball_settings.collision_budget,
                    [](const Json& json) { return static_cast<int>(read_integer(json, 4, 65'000)); });
    fields.optional("active_region", scene_.active_region, read_rectangle);
    fields.check("groups", [&](const Json& json) { read_groups(read_object(json)); });
    const auto list = [&](std::string_view key) {
      static const Json::Array kNone;
      const Json::Array* items = &kNone;
      fields.optional(key, items, [](const Json& json) { return &read_array(json); });
      return items;
    };
    for (const Json& shape : *list("shapes")) {
      within([&] { return "shape " + std::to_string(stock_.shared.size()); },
             [&] { stock_.shared.push_back(read_shared_shape(shape, stock_)); });
    }
    const Json::Array& bodies = *list("bodies");
    // Names come first, so that a body can ignore a later one.
    read_names(bodies, root.find("map") != nullptr);
    read_bodies(bodies);
    file_.queries = read_queries(*list("queries"), body_names_);
    fields.check("map", [&](const Json& json) { add_map_body(scene_, read_scene_map(json, folder_, document_)); });
  }

 private:
  void read_groups(const Json::Object& groups) {
    if (groups.size() > std::numeric_limits<Group>::max()) {
      fail("more than the limit of " + std::to_string(std::numeric_limits<Group>::max()), ErrorCode::limit_exceeded);
    }
    for (const JsonMember& member : groups) {
      group_names_.add(member.key);
      SceneGroup group{.name = member.key, .id = static_cast<Group>(scene_.groups.size() + 1)};
      within([&] { return in_quotes(member.key); },
             [&] {
               const Fields fields(member.value);
               fields.check_keys(kGroupKeys);
               fields.optional("z", group.z, read_z);
               fields.optional("enabled", group.enabled, read_bool);
             });
      scene_.groups.push_back(std::move(group));
    }
  }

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

  void read_bodies(const Json::Array& bodies) {
    scene_.bodies.reserve(bodies.size());
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      within([&] { return "body " + in_quotes(scene_.names[i]); }, [&] { read_body(bodies[i], i); });
    }
  }

  void read_body(const Json& object, std::size_t index) {
    Part placed = read_placed_shape(object, kBodyKeys, stock_);
    Body body{.shape = std::move(placed.shape), .position = placed.position, .angle = placed.angle, .user_data = index};
    const Fields fields(object);
    fields.optional("category", body.filter.category, read_bits);
    fields.optional("collides_with", body.filter.collides_with, read_bits);
    fields.optional("static", body.is_static, read_bool);
    fields.optional("sensor", body.sensor, read_bool);
    fields.optional("one_way", body.one_way, read_vec2);
    fields.optional("enabled", body.enabled, read_bool);
    fields.optional("bullet", body.bullet, read_bool);
    fields.optional("group", body.group, [&](const Json& json) {
      if (scene_.groups.empty()) fail(R"(the scene declares no "groups")");
      return scene_.groups[group_names_.read(json)].id;
    });
    fields.check("ignore", [&](const Json& json) {
      for (const Json& name : read_array(json)) {
        const std::size_t other = body_names_.read(name);
        if (other == index) fail("a body cannot ignore itself");
        scene_.ignored.emplace_back(index, other);
      }
    });
    BodyMotion& motion = file_.motions.emplace_back();
    fields.optional("velocity", motion.velocity, read_vec2);
    fields.optional("mass", motion.mass, read_length);
    fields.optional("restitution", motion.restitution, read_length);
    scene_.bodies.push_back(std::move(body));
  }

  std::filesystem::path folder_;
  Scene& scene_;
  SceneFile& file_;
  std::optional<Document>* document_;
  ShapeStock stock_;
  NameIndex body_names_{"body"};
  NameIndex group_names_{"group"};
};

/// The image's top left corner lies at the origin, so that coordinates are its pixels.
Scene scene_of_png(const std::string& bytes, const std::filesystem::path& file) {
  const Mask mask = value_or_fail(decode_png_mask(std::as_bytes(std::span(bytes))));
  const Vec2 size{static_cast<float>(mask.width()), static_cast<float>(mask.height())};
  return {.bodies = {{.shape = mask, .position = size * 0.5f}}, .names = {to_utf8(path_text(file.stem()))}};
}

SceneFile read_any_kind(const std::filesystem::path& path, const SceneFileOptions& options) {
  std::string bytes = read_bytes(path, kMaxTextBytes);
  if (bytes.starts_with("\x89PNG") || same_letters(path_text(path.extension()), ".png")) {
    return {SceneFile::Kind::png, scene_of_png(bytes, path)};
  }
  SceneFile file;
  std::optional<Document>* document = options.keep_document ? &file.document : nullptr;
  Json root = parse_tree(std::move(bytes));
  if (is_tiled(root) || is_ldtk(root)) {
    file.kind = SceneFile::Kind::map;
    file.scene.names.emplace_back(kMapName);
    add_map_body(file.scene, read_map(std::move(root), path, options.map, document));
  } else {
    SceneReader(path.parent_path(), file, document).read(root);
  }
  return file;
}

}  // namespace

SceneFile read_scene_file(const std::filesystem::path& file, const SceneFileOptions& options) {
  return within([&] { return path_text(file); }, [&] { return read_any_kind(file, options); });
}

void check_scene_text(std::string_view text) {
  SceneFile file;
  SceneReader({}, file, nullptr).read(parse_json(text));
}

Result<Scene> load_scene(const std::filesystem::path& file) {
  return guarded([&] { return read_scene_file(file, {}).scene; });
}

}  // namespace carom::io
