#include "io/map/ldtk_levels.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "io/text.hpp"

namespace carom::io {
namespace {

/// A project with one world holds its levels itself.
std::vector<Node> worlds_of(const Node& project) {
  std::vector<Node> worlds;
  for (const Json& world : project.list("worlds")) worlds.emplace_back(world);
  if (worlds.empty()) worlds.push_back(project);
  return worlds;
}

/// Floors of a world lie over one another, so only the one nearest depth 0 is taken.
std::vector<PlacedLevel> lay_out(const Node& world) {
  const auto depth_of = [](const Json& level) { return Node(level).number("worldDepth", 0); };
  const Json::Array& levels = world.list("levels");
  const auto ground = std::min_element(levels.begin(), levels.end(), [&](const Json& a, const Json& b) {
    return std::abs(depth_of(a)) < std::abs(depth_of(b));
  });
  const std::string layout = world.word("worldLayout");
  std::vector<PlacedLevel> placed;
  Point next{0, 0};
  for (const Json& json : levels) {
    const Node level(json);
    if (layout == "linearhorizontal" || layout == "linearvertical") {
      placed.push_back({level, next});
      next = next + (layout == "linearhorizontal" ? Point{level.number("pxWid"), 0} : Point{0, level.number("pxHei")});
    } else if (depth_of(json) == depth_of(*ground)) {
      placed.push_back({level, {level.number("worldX", 0), level.number("worldY", 0)}});
    }
  }
  return placed;
}

}  // namespace

std::vector<PlacedLevel> choose_levels(const Node& project, const std::string& name) {
  const std::vector<Node> worlds = worlds_of(project);
  if (name.empty()) return lay_out(worlds.front());
  for (const bool exactly : {true, false}) {
    const auto is_named = [&](const Node& node) {
      return exactly ? node.text("identifier") == name || node.text("iid") == name
                     : node.word("identifier") == ascii_lower(trimmed(name));
    };
    for (const Node& world : worlds) {
      for (const Json& level : world.list("levels")) {
        if (is_named(Node(level))) return {{Node(level), {0, 0}}};
      }
      if (is_named(world)) return lay_out(world);
    }
  }
  fail("no level is called " + in_quotes(name) + "; the levels are " + listed(level_names(project)),
       ErrorCode::invalid_argument);
}

std::vector<std::string> level_names(const Node& project) {
  std::vector<std::string> names;
  for (const Node& world : worlds_of(project)) {
    for (const Json& level : world.list("levels")) names.push_back(Node(level).text("identifier"));
  }
  return names;
}

std::vector<std::string> neighbour_names(const Node& project, const Node& level) {
  // Before LDtk 1.0 a level had only a uid.
  std::map<std::string, std::string> names_by_id;
  for (const Node& world : worlds_of(project)) {
    for (const Json& json : world.list("levels")) {
      const Node other(json);
      names_by_id.emplace(other.text(other.has("iid") ? "iid" : "uid"), other.text("identifier"));
    }
  }
  std::vector<std::string> names;
  for (const Json& json : level.list("__neighbours")) {
    const Node neighbour(json);
    if (auto found = names_by_id.extract(neighbour.text(neighbour.has("levelIid") ? "levelIid" : "levelUid"))) {
      names.push_back(std::move(found.mapped()));
    }
  }
  return names;
}

}  // namespace carom::io
