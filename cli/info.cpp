#include <algorithm>
#include <optional>

#include "carom/carom.hpp"
#include "commands.hpp"
#include "facts.hpp"
#include "info3.hpp"
#include "loaded_scene.hpp"
#include "map_facts.hpp"
#include "output.hpp"
#include "require.hpp"
#include "scene_facts.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

std::string_view kind_of(const Shape& shape) {
  if (shape.as<Circle>() != nullptr) return "circle";
  if (shape.as<Box>() != nullptr) return "box";
  if (shape.as<Capsule>() != nullptr) return "capsule";
  if (shape.as<Segment>() != nullptr) return "segment";
  if (shape.as<Polygon>() != nullptr) return "polygon";
  if (shape.as<Chain>() != nullptr) return "chain";
  if (shape.as<TileMap>() != nullptr) return "map";
  return shape.as<Mask>() != nullptr ? "sprite" : "compound";
}

std::optional<Bounds> extent_of(const std::vector<Body>& bodies) {
  std::optional<Bounds> extent;
  for (const Body& body : bodies) {
    const Bounds own = require(bounds_of(body.shape, {body.position, body.angle}));
    const Bounds all = extent.value_or(own);
    extent = Bounds{{std::min(all.min.x, own.min.x), std::min(all.min.y, own.min.y)},
                    {std::max(all.max.x, own.max.x), std::max(all.max.y, own.max.y)}};
  }
  return extent;
}

std::vector<Fact> scene_facts(const io::SceneFile& file) {
  const io::Scene& scene = file.scene;
  std::vector<Fact> facts = body_facts(scene, 2, kind_of);
  facts.insert(facts.end(),
               {bounds_fact("extent", extent_of(scene.bodies)), bounds_fact("active_region", scene.active_region),
                count_fact("queries", file.queries.size())});
  return facts;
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
  const io::SceneFile file = read_input(input, options.world, /*keep_document=*/true);
  if (file.is_3d()) return print_info3(file, options.json);
  if (file.kind == io::SceneFile::Kind::png) return print_facts(image_facts(file.scene), options.json);
  if (!file.scene.map) return print_facts(scene_facts(file), options.json);

  const io::Map& map = *file.scene.map;
  const bool is_scene = file.kind == io::SceneFile::Kind::scene;
  std::vector<Fact> facts = map_facts(map, *file.document);
  if (options.json) {
    facts.push_back(layers_fact(map, *file.document));
    if (!is_scene) return print_facts(facts, true);
    std::vector<Fact> whole = scene_facts(file);
    whole.push_back(nested_fact("map", facts));
    return print_facts(whole, true);
  }
  if (is_scene) {
    print_facts(scene_facts(file), false);
    print("\n");
  }
  print_facts(facts, false);
  print("\n");
  print_layers(map, *file.document);
}

}  // namespace carom::cli
