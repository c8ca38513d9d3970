#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <system_error>

#include "carom/carom.hpp"
#include "carom/io.hpp"
#include "commands.hpp"
#include "output.hpp"
#include "require.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

/// One line of a summary, in both of its forms.
struct Fact {
  std::string_view key;
  std::string text;
  std::string json;
};

template <class Integer>
Fact count_fact(std::string_view key, Integer count) {
  return {key, std::to_string(count), std::to_string(count)};
}

Fact word_fact(std::string_view key, const std::string& word) { return {key, word, json_string(word)}; }

Fact list_fact(std::string_view key, const std::vector<std::string>& words) {
  std::string text;
  std::string json;
  for (const std::string& word : words) {
    const char* separator = json.empty() ? "" : ", ";
    text += separator + printable(word);
    json += separator + json_string(word);
  }
  return {key, words.empty() ? "none" : text, "[" + json + "]"};
}

Fact nested_fact(std::string_view key, const std::vector<Fact>& facts) {
  std::string text;
  std::vector<std::pair<std::string_view, std::string>> members;
  for (const Fact& fact : facts) {
    text += (text.empty() ? "" : ", ") + std::string(fact.key) + " " + fact.text;
    members.emplace_back(fact.key, fact.json);
  }
  return {key, facts.empty() ? "none" : text, json_object(members)};
}

Fact bounds_fact(std::string_view key, const std::optional<Bounds>& bounds) {
  if (!bounds) return {key, "none", "null"};
  const std::string corners = "[" + exact_text(bounds->min.x) + ", " + exact_text(bounds->min.y) + ", " +
                              exact_text(bounds->max.x) + ", " + exact_text(bounds->max.y) + "]";
  return {key, corners, corners};
}

void print_facts(const std::vector<Fact>& facts, bool json) {
  if (json) {
    print(nested_fact("", facts).json + "\n");
  } else {
    print_table(facts.size(), [&](std::size_t i) { return Row{std::string(facts[i].key), facts[i].text}; });
  }
}

std::string_view kind_of(const Shape& shape) {
  if (shape.as<Circle>() != nullptr) return "circle";
  if (shape.as<Box>() != nullptr) return "box";
  if (shape.as<Capsule>() != nullptr) return "capsule";
  if (shape.as<Segment>() != nullptr) return "segment";
  if (shape.as<Polygon>() != nullptr) return "polygon";
  if (shape.as<Chain>() != nullptr) return "chain";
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

std::vector<Fact> scene_facts(const io::Scene& scene) {
  std::map<std::string_view, std::size_t> kinds;
  for (const Body& body : scene.bodies) ++kinds[kind_of(body.shape)];
  std::vector<Fact> shapes;
  shapes.reserve(kinds.size());
  for (const auto& [kind, count] : kinds) shapes.push_back(count_fact(kind, count));
  std::vector<std::string> groups;
  groups.reserve(scene.groups.size());
  for (const io::SceneGroup& group : scene.groups) groups.push_back(group.name);
  const auto bodies_where = [&](bool Body::*flag, bool value) {
    return std::count_if(scene.bodies.begin(), scene.bodies.end(),
                         [&](const Body& body) { return body.*flag == value; });
  };
  return {word_fact("kind", "scene"),
          count_fact("bodies", scene.bodies.size()),
          nested_fact("shapes", shapes),
          count_fact("static", bodies_where(&Body::is_static, true)),
          count_fact("sensors", bodies_where(&Body::sensor, true)),
          count_fact("disabled", bodies_where(&Body::enabled, false)),
          list_fact("groups", groups),
          bounds_fact("extent", extent_of(scene.bodies)),
          bounds_fact("active_region", scene.active_region)};
}

std::vector<Fact> image_facts(const Mask& mask) {
  // This pose puts the image's top left corner at the origin.
  const Pose pose{.position = {static_cast<float>(mask.width()) / 2, static_cast<float>(mask.height()) / 2}};
  std::optional<Bounds> extent;
  if (mask.solid_count() > 0) extent = require(bounds_of(mask, pose));
  return {word_fact("kind", "png"), count_fact("width", mask.width()), count_fact("height", mask.height()),
          count_fact("solid_pixels", mask.solid_count()), bounds_fact("extent", extent)};
}

bool is_png(const std::filesystem::path& file) {
  // A pipe cannot be read twice, so only a regular file is sniffed.
  std::error_code ignored;
  std::array<char, 4> start{};
  if (std::filesystem::is_regular_file(file, ignored)) std::ifstream(file, std::ios::binary).read(start.data(), 4);
  return std::string_view(start.data(), start.size()) == "\x89PNG" || file.extension() == ".png";
}

}  // namespace

void info(const CommonOptions& options) {
  const World world(options.world);
  require(world.status());
  std::vector<std::string> isas;
  for (const Isa isa : supported_isas()) isas.emplace_back(isa_name(isa));
  const std::vector<Fact> limits = {{"coordinate", exact_text(kMaxCoordinate), exact_text(kMaxCoordinate)},
                                    count_fact("bodies", kMaxBodies),
                                    count_fact("pairs", options.world.max_pairs),
                                    count_fact("points", kMaxPoints),
                                    count_fact("compound_parts", kMaxCompoundParts),
                                    count_fact("mask_side", kMaxMaskSide),
                                    count_fact("threads", kMaxThreads)};
  std::vector<Fact> facts = {word_fact("version", version()), list_fact("isas", isas),
                             word_fact("isa", isa_name(world.isa())), count_fact("threads", world.threads())};
  if (options.json) facts.push_back(nested_fact("limits", limits));
  print_facts(facts, options.json);
  if (!options.json) {
    print("\nLimits\n");
    print_facts(limits, false);
  }
}

void info(const std::string& file, const CommonOptions& options) {
  print_facts(is_png(file) ? image_facts(require(io::load_png_mask(file))) : scene_facts(require(io::load_scene(file))),
              options.json);
}

}  // namespace carom::cli
