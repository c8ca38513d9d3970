#include "io/scene3.hpp"

#include "io/scene_roster.hpp"
#include "io/scene_shapes3.hpp"

namespace carom::io {
namespace {

constexpr std::string_view kScene3Keys[] = {"version", "dimensions", "bodies", "queries",
                                            "groups",  "shapes",     "note",   "expect"};
constexpr std::string_view kSceneKeysOf2D[] = {"map", "active_region", "bounds", "gravity", "collision_budget"};

}  // namespace

void read_scene3(const Fields& root, const std::filesystem::path& folder, const ModelOptions& options,
                 SceneFile& file) {
  root.check_keys(kScene3Keys, Foreign::of_2d(kSceneKeysOf2D));
  file.kind = SceneFile::Kind::scene3;
  Scene3& scene = file.scene3;
  SceneRoster roster(scene);
  ShapeStock3 stock{folder, options};
  roster.read_groups(root, /*has_z=*/false);
  read_shared_shapes(root, stock.shared, [&](const Json& shape) { return read_shape3(shape, {}, stock); });

  std::vector<std::string_view> body_keys(std::begin(SceneRoster::kBodyKeys), std::end(SceneRoster::kBodyKeys));
  body_keys.insert(body_keys.end(), {"at", "rotation"});
  const Json::Array& bodies = list_under(root, "bodies");
  roster.read_names(bodies, /*has_map=*/false);
  roster.for_each_body(bodies, [&](const Json& object, std::size_t index) {
    TaggedShape tagged = read_shape3(object, body_keys, stock);
    Body3 body{.shape = std::move(tagged.shape)};
    const Fields fields(object);
    fields.optional("at", body.position, read_vec3);
    fields.optional("rotation", body.rotation, read_quat);
    roster.read_settings(fields, index, body);
    scene.bodies.push_back(std::move(body));
    scene.tags.push_back(std::move(tagged.tags));
  });
  file.queries3 = read_queries3(list_under(root, "queries"), roster.body_names());
}

Scene3 scene_of_model(Model model, const std::filesystem::path& file) {
  TaggedShape tagged = shape_of(std::move(model));
  return {.bodies = {{.shape = std::move(tagged.shape)}},
          .names = {to_utf8(path_text(file.stem()))},
          .tags = {std::move(tagged.tags)}};
}

const MeshTag* Scene3::tag_of(std::size_t body, std::uint32_t tag) const {
  return body < tags.size() && tags[body] && tag < tags[body]->size() ? &(*tags[body])[tag] : nullptr;
}

}  // namespace carom::io
