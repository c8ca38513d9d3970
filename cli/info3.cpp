#include "info3.hpp"

#include <set>

#include "extent3.hpp"
#include "output.hpp"
#include "require.hpp"
#include "scene_facts.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

std::string_view kind_of3(const Shape3& shape) {
  if (shape.as<Sphere>() != nullptr) return "sphere";
  if (shape.as<Box3>() != nullptr) return "box";
  return shape.as<Capsule3>() != nullptr ? "capsule" : "mesh";
}

void print_scene3(const io::SceneFile& file, bool json) {
  std::set<const Vec3*> meshes;
  std::size_t triangles = 0;
  for (const Body3& body : file.scene3.bodies) {
    const auto* mesh = body.shape.as<Mesh>();
    // Copies of a mesh share their vertices.
    if (mesh != nullptr && meshes.insert(mesh->vertices().data()).second) triangles += mesh->triangle_count();
  }
  std::vector<Fact> facts = body_facts(file.scene3, 3, kind_of3);
  facts.insert(facts.end(),
               {count_fact("meshes", meshes.size()), count_fact("triangles", triangles),
                bounds_fact("extent", extent_of3(file.scene3.bodies)), count_fact("queries", file.queries3.size())});
  print_facts(facts, json);
}

void print_mesh(const io::Scene3& scene, bool json) {
  const Mesh& mesh = *scene.bodies.front().shape.as<Mesh>();
  const std::span<const io::MeshTag> tags = scene.tags.front() ? *scene.tags.front() : std::span<const io::MeshTag>();
  std::vector<std::size_t> counts(tags.size());
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) ++counts[require(mesh.triangle(i)).tag];
  std::vector<Fact> facts = {word_fact("kind", "mesh"), count_fact("triangles", mesh.triangle_count()),
                             count_fact("vertices", mesh.vertices().size()),
                             bounds_fact("bounds", extent_of3(scene.bodies)),
                             flag_fact("closed", require(mesh.closed()))};
  if (json) {
    std::vector<Fact> items;
    for (std::size_t i = 0; i < tags.size(); ++i) {
      items.push_back(nested_fact("", {word_fact("name", tags[i].name()), word_fact("object", tags[i].object),
                                       word_fact("group", tags[i].group), word_fact("material", tags[i].material),
                                       count_fact("triangles", counts[i])}));
    }
    facts.push_back(array_fact("tags", items));
    return print_facts(facts, true);
  }
  print_facts(facts, false);
  if (tags.empty() || (tags.size() == 1 && tags[0] == io::MeshTag{})) return;
  print("\n");
  print_table(tags.size() + 1, [&](std::size_t row) -> Row {
    if (row == 0) return {"tag", "triangles", "object", "group", "material"};
    const io::MeshTag& tag = tags[row - 1];
    return {std::to_string(row - 1), std::to_string(counts[row - 1]), printable(tag.object), printable(tag.group),
            printable(tag.material)};
  });
}

}  // namespace

void print_info3(const io::SceneFile& file, bool json) {
  if (file.kind == io::SceneFile::Kind::mesh) return print_mesh(file.scene3, json);
  print_scene3(file, json);
}

}  // namespace carom::cli
