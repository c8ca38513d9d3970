#include "io/map/ldtk_levels.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "io/map/budget.hpp"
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

/// Floors of a world lie over one another, so only the one nearest depth 0 is taken unless all are asked for.
std::vector<PlacedLevel> lay_out(const Node& world, bool every_floor = false) {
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
    } else if (every_floor || depth_of(json) == depth_of(*ground)) {
      placed.push_back({level, {level.number("worldX", 0), level.number("worldY", 0)}});
    }
  }
  return placed;
}

using NamesById = std::map<std::string, std::string>;

NamesById names_by_id(const Node& project) {
  NamesById names;
  for (const Node& world : worlds_of(project)) {
    for (const Json& json : world.list("levels")) {
      const Node level(json);
      // Before LDtk 1.0 a level had only a uid.
      names.emplace(level.text(level.has("iid") ? "iid" : "uid"), level.text("identifier"));
    }
  }
  return names;
}

std::vector<std::string> neighbours_among(const NamesById& known, const Node& level) {
  std::vector<std::string> names;
  std::set<std::string> seen;
  for (const Json& json : level.list("__neighbours")) {
    const Node neighbour(json);
    const auto found = known.find(neighbour.text(neighbour.has("levelIid") ? "levelIid" : "levelUid"));
    if (found != known.end() && seen.insert(found->first).second) names.push_back(found->second);
  }
  return names;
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
  return neighbours_among(names_by_id(project), level);
}

std::vector<MapLevel> ldtk_levels(const Node& project, const std::string& world_name) {
  const std::vector<Node> worlds = worlds_of(project);
  const auto world = std::find_if(worlds.begin(), worlds.end(), [&](const Node& it) {
    return world_name.empty() || it.text("iid") == world_name ||
           it.word("identifier") == ascii_lower(trimmed(world_name));
  });
  if (world == worlds.end()) {
    std::vector<std::string> names;
    for (const Json& json : project.list("worlds")) names.push_back(Node(json).text("identifier"));
    fail("no world is called " + in_quotes(world_name) + "; the worlds are " + listed(names),
         ErrorCode::invalid_argument);
  }
  const NamesById names = names_by_id(project);
  const bool is_linear = world->word("worldLayout").starts_with("linear");
  Budget budget;
  std::vector<MapLevel> levels;
  for (const PlacedLevel& placed : lay_out(*world, /*every_floor=*/true)) {
    const Point size{static_cast<double>(placed.level.count("pxWid")),
                     static_cast<double>(placed.level.count("pxHei"))};
    MapLevel level{placed.level.text("identifier"), narrow(placed.corner),
                   round_outward(Rect{placed.corner, placed.corner + size}), neighbours_among(names, placed.level),
                   static_cast<int>(placed.level.number("worldDepth", 0))};
    // LDtk lists none for levels that lie in a line.
    if (is_linear && !levels.empty() && placed.level.list("__neighbours").empty()) {
      level.neighbours.push_back(levels.back().name);
      std::vector<std::string>& before = levels.back().neighbours;
      if (std::find(before.begin(), before.end(), level.name) == before.end()) before.push_back(level.name);
    }
    for (const std::string& name : level.neighbours) budget.text.spend(name.size());
    levels.push_back(std::move(level));
  }
  return levels;
}

}  // namespace carom::io
