#include <map>
#include <optional>
#include <set>

#include "carom/carom.hpp"
#include "commands.hpp"
#include "facts.hpp"
#include "loaded_scene.hpp"
#include "map_facts.hpp"
#include "output.hpp"
#include "require.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

std::vector<Fact> mesh_counts(const io::Scene3& scene) {
  std::set<const Vec3*> meshes;
  std::size_t triangles = 0;
  for (const Body3& body : scene.bodies) {
    const auto* mesh = body.shape.as<Mesh>();
    // Copies of a mesh share their vertices.
    if (mesh != nullptr && meshes.insert(mesh->vertices().data()).second) triangles += mesh->triangle_count();
  }
  return {count_fact("meshes", meshes.size()), count_fact("triangles", triangles)};
}

template <class AnyScene>
std::vector<Fact> scene_facts(const AnyScene& scene) {
  constexpr bool kIs3D = std::is_same_v<AnyScene, io::Scene3>;
  std::map<std::string_view, std::size_t> kinds;
  std::size_t statics = 0, sensors = 0, disabled = 0;
  for (const auto& body : scene.bodies) {
    const std::string_view kind = io::shape_name(body.shape);
    // A scene's "map" is such a shape too.
    ++kinds[kind == "tilemap" ? "map" : kind];
    statics += body.is_static ? 1 : 0;
    sensors += body.sensor ? 1 : 0;
    disabled += body.enabled ? 0 : 1;
  }
  std::vector<Fact> shapes, groups;
  for (const auto& [kind, count] : kinds) shapes.push_back(count_fact(kind, count));
  for (const io::SceneGroup& group : scene.groups) groups.push_back(word_fact("", group.name));
  std::vector<Fact> facts = {word_fact("kind", "scene"),
                             count_fact("dimensions", kIs3D ? 3 : 2),
                             count_fact("bodies", scene.bodies.size()),
                             nested_fact("shapes", shapes),
                             count_fact("static", statics),
                             count_fact("sensors", sensors),
                             count_fact("disabled", disabled),
                             array_fact("groups", groups)};
  if constexpr (kIs3D) append(facts, mesh_counts(scene));
  append(facts, {bounds_fact("extent", extent_of(scene.bodies)), bounds_fact("active_region", scene.active_region),
                 count_fact("queries", scene.queries.size())});
  return facts;
}

std::vector<Fact> mark_facts(const io::Model& model) {
  std::vector<Fact> marks;
  for (std::size_t i = 0; i < model.part_names.size(); ++i) {
    const Shape3& shape = model.shape.as<Compound3>()->parts()[i].shape;
    marks.push_back(
        nested_fact("", {word_fact("name", model.part_names[i]), word_fact("shape", io::shape_name(shape))}));
  }
  return marks;
}

void print_mesh(const io::Model& model, bool json) {
  const Mesh& mesh = model.mesh;
  const Body3 whole{.shape = mesh};
  const std::span<const io::MeshTag> tags = model.tags;
  const std::vector<Fact> marks = mark_facts(model);
  std::vector<std::size_t> counts(tags.size());
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) ++counts[require(mesh.triangle(i)).tag];
  std::vector<Fact> facts = {word_fact("kind", "mesh"), count_fact("triangles", mesh.triangle_count()),
                             count_fact("vertices", mesh.vertices().size()),
                             bounds_fact("bounds", extent_of({&whole, 1})),
                             flag_fact("closed", require(mesh.closed()))};
  if (json) {
    std::vector<Fact> items;
    for (std::size_t i = 0; i < tags.size(); ++i) {
      items.push_back(nested_fact("", {word_fact("name", tags[i].name()), word_fact("object", tags[i].object),
                                       word_fact("group", tags[i].group), word_fact("material", tags[i].material),
                                       count_fact("triangles", counts[i])}));
    }
    append(facts, {array_fact("tags", items), array_fact("parts", marks)});
    return print_facts(facts, true);
  }
  print_facts(facts, false);
  if (!marks.empty()) {
    print("\n");
    print_table(marks.size() + 1, [&](std::size_t row) -> Row {
      if (row == 0) return {"part", "shape", "marked by"};
      return {std::to_string(row - 1), marks[row - 1].items[1].text(), marks[row - 1].items[0].text()};
    });
  }
  if (tags.empty() || (tags.size() == 1 && tags[0] == io::MeshTag{})) return;
  print("\n");
  print_table(tags.size() + 1, [&](std::size_t row) -> Row {
    if (row == 0) return {"tag", "triangles", "object", "group", "material"};
    const io::MeshTag& tag = tags[row - 1];
    return {std::to_string(row - 1), std::to_string(counts[row - 1]), printable(tag.object), printable(tag.group),
            printable(tag.material)};
  });
}

std::vector<Fact> image_facts(const io::Scene& scene) {
  const Mask& mask = *scene.bodies.front().shape.as<Mask>();
  const std::optional<Bounds> extent = mask.solid_count() > 0 ? extent_of(scene.bodies) : std::nullopt;
  return {word_fact("kind", "png"), count_fact("width", mask.width()), count_fact("height", mask.height()),
          count_fact("solid_pixels", mask.solid_count()), bounds_fact("extent", extent)};
}

}  // namespace

void info(const CommonOptions& options) {
  const World world(options.world);
  require(world.status());
  std::vector<std::string> isas;
  for (const Isa isa : supported_isas()) isas.emplace_back(isa_name(isa));
  const std::vector<Fact> limits = {number_fact("coordinate", kMaxCoordinate),
                                    count_fact("bodies", kMaxBodies),
                                    count_fact("pairs", options.world.max_pairs),
                                    count_fact("points", kMaxPoints),
                                    count_fact("compound_parts", kMaxCompoundParts),
                                    count_fact("mask_side", kMaxMaskSide),
                                    count_fact("map_tiles", kMaxTiles),
                                    count_fact("map_layers", kMaxLayers),
                                    count_fact("map_cell", kMaxCell),
                                    count_fact("mesh_triangles", kMaxTriangles),
                                    count_fact("hull_points", kMaxHullPoints),
                                    count_fact("compound_depth", kMaxCompoundDepth),
                                    count_fact("field_side", kMaxFieldSide),
                                    count_fact("threads", kMaxThreads)};
  std::vector<Fact> facts = {word_fact("version", version()), list_fact("isas", isas),
                             word_fact("isa", isa_name(world.isa())), count_fact("threads", world.threads()),
                             gpus_fact()};
  if (options.json) facts.push_back(nested_fact("limits", limits));
  print_facts(facts, options.json);
  if (!options.json) {
    print("\nLimits\n");
    print_facts(limits, false);
  }
}

void info(const Input& input, const CommonOptions& options) {
  const io::SceneFile file = read_input(input, options.world, /*keep_art=*/false);
  if (file.model) return print_mesh(*file.model, options.json);
  if (file.is_3d()) return print_facts(scene_facts(file.scene3), options.json);
  if (file.kind == io::SceneFile::Kind::png) return print_facts(image_facts(file.scene), options.json);
  if (!file.scene.map) return print_facts(scene_facts(file.scene), options.json);

  const io::Map& map = *file.scene.map;
  const bool is_scene = file.kind == io::SceneFile::Kind::scene;
  std::vector<Fact> facts = map_facts(map);
  if (options.json) {
    facts.push_back(layers_fact(map));
    if (!is_scene) return print_facts(facts, true);
    std::vector<Fact> whole = scene_facts(file.scene);
    whole.push_back(nested_fact("map", facts));
    return print_facts(whole, true);
  }
  if (is_scene) {
    print_facts(scene_facts(file.scene), false);
    print("\n");
  }
  print_facts(facts, false);
  print("\n");
  print_layers(map);
}

}  // namespace carom::cli
