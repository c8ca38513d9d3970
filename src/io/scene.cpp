#include "carom/io/scene.hpp"

#include <limits>
#include <string_view>

#include "carom/io/png.hpp"
#include "io/errors.hpp"
#include "io/files.hpp"
#include "io/json_fields.hpp"
#include "io/map/reading.hpp"
#include "io/mesh/model.hpp"
#include "io/scene3.hpp"
#include "io/scene_file.hpp"
#include "io/scene_map.hpp"
#include "io/scene_roster.hpp"
#include "io/scene_shapes.hpp"
#include "io/sprites.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr std::string_view kSceneKeys[] = {"version", "dimensions",    "bodies",          "map",     "queries",
                                           "groups",  "active_region", "bounds",          "gravity", "note",
                                           "expect",  "shapes",        "collision_budget"};
constexpr std::string_view kMoreBodyKeys[] = {"one_way", "velocity", "mass", "restitution", "bullet", "stop_at_solid"};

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

void add_map_body(Scene& scene, Map map) {
  const Body body{.shape = map.shape, .is_static = true, .user_data = scene.bodies.size()};
  scene.bodies.push_back(body);
  scene.map = std::move(map);
}

class SceneReader {
 public:
  /// Fills in `file`. If `document` is not null, it takes that of any map.
  SceneReader(const std::filesystem::path& folder, SceneFile& file, std::optional<Document>* document)
      : folder_(folder),
        scene_(file.scene),
        file_(file),
        document_(document),
        stock_{SpriteCache(folder)},
        roster_(scene_) {
    body_keys_.insert(body_keys_.end(), std::begin(kMoreBodyKeys), std::end(kMoreBodyKeys));
  }

  void read(const Fields& fields) {
    fields.check_keys(kSceneKeys);
    fields.optional("bounds", file_.ball_settings.bounds, read_rectangle);
    fields.optional("gravity", file_.ball_settings.gravity, read_vec2);
    fields.optional("collision_budget", file_.ball_settings.collision_budget,
                    [](const Json& json) { return static_cast<int>(read_integer(json, 4, 65'000)); });
    fields.optional("active_region", scene_.active_region, read_rectangle);
    roster_.read_groups(fields, /*has_z=*/true);
    read_shared_shapes(fields, stock_.shared, [&](const Json& shape) { return read_shared_shape(shape, stock_); });
    const Json::Array& bodies = list_under(fields, "bodies");
    roster_.read_names(bodies, fields.has("map"));
    scene_.bodies.reserve(bodies.size());
    roster_.for_each_body(bodies, [&](const Json& object, std::size_t index) { read_body(object, index); });
    file_.queries = read_queries(list_under(fields, "queries"), roster_.body_names());
    fields.check("map", [&](const Json& json) { add_map_body(scene_, read_scene_map(json, folder_, document_)); });
  }

 private:
  void read_body(const Json& object, std::size_t index) {
    Part placed = read_placed_shape(object, body_keys_, stock_);
    Body body{.shape = std::move(placed.shape), .position = placed.position, .angle = placed.angle};
    const Fields fields(object);
    roster_.read_settings(fields, index, body);
    fields.optional("one_way", body.one_way, read_vec2);
    fields.optional("bullet", body.bullet, read_bool);
    fields.optional("stop_at_solid", body.stop_at_solid, read_bool);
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
  SceneRoster roster_;
  std::vector<std::string_view> body_keys_{std::begin(SceneRoster::kBodyKeys), std::end(SceneRoster::kBodyKeys)};
};

void read_scene(const Json& root, const std::filesystem::path& folder, const SceneFileOptions& options,
                SceneFile& file) {
  const Fields fields(root);
  // First, because these explain any other fault.
  fields.check("version", check_version);
  std::int64_t dimensions = 2;
  fields.optional("dimensions", dimensions, [](const Json& json) { return read_integer(json, 2, 3); });
  if (dimensions == 3) return read_scene3(fields, folder, options.model, file);
  SceneReader(folder, file, options.keep_document ? &file.document : nullptr).read(fields);
}

/// The image's top left corner lies at the origin, so that coordinates are its pixels.
Scene scene_of_png(const std::string& bytes, const std::filesystem::path& file) {
  const Mask mask = value_or_fail(decode_png_mask(std::as_bytes(std::span(bytes))));
  const Vec2 size{static_cast<float>(mask.width()), static_cast<float>(mask.height())};
  return {.bodies = {{.shape = mask, .position = size * 0.5f}}, .names = {to_utf8(path_text(file.stem()))}};
}

SceneFile read_any_kind(const std::filesystem::path& path, const SceneFileOptions& options) {
  const auto of_model = [&](Model model) {
    return SceneFile{.kind = SceneFile::Kind::mesh, .scene3 = scene_of_model(std::move(model), path)};
  };
  if (has_mesh_extension(path)) return of_model(read_model(path, options.model));
  std::string bytes = read_bytes(path, kMaxTextBytes);
  if (bytes.starts_with("\x89PNG") || same_letters(path_text(path.extension()), ".png")) {
    return {SceneFile::Kind::png, scene_of_png(bytes, path)};
  }
  if (looks_like_mesh(bytes)) return of_model(read_model(bytes, path, options.model));
  Json root = parse_tree(std::move(bytes));
  if (root.find("asset") != nullptr && root.find("bodies") == nullptr)
    return of_model(read_gltf_model(root, path, options.model));
  SceneFile file;
  if (is_tiled(root) || is_ldtk(root)) {
    file.kind = SceneFile::Kind::map;
    file.scene.names.emplace_back(kMapName);
    add_map_body(file.scene,
                 read_map(std::move(root), path, options.map, options.keep_document ? &file.document : nullptr));
  } else {
    read_scene(root, path.parent_path(), options, file);
  }
  return file;
}

}  // namespace

SceneFile read_scene_file(const std::filesystem::path& file, const SceneFileOptions& options) {
  return within([&] { return path_text(file); }, [&] { return read_any_kind(file, options); });
}

void check_scene_text(std::string_view text) {
  SceneFile file;
  read_scene(parse_json(text), {}, {}, file);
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

}  // namespace carom::io
