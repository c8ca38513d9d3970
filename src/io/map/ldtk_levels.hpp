// Which of an LDtk project's levels are loaded, and where they lie.
#pragma once
#include <string>
#include <vector>

#include "base/math.hpp"
#include "carom/io/map.hpp"
#include "io/map/node.hpp"

namespace carom::io {

struct PlacedLevel {
  Node level;
  Point corner;
};

/// The level called `name`, at the origin; or else the levels of the world so called, or with no name of the first.
std::vector<PlacedLevel> choose_levels(const Node& project, const std::string& name);
std::vector<std::string> level_names(const Node& project);
std::vector<std::string> neighbour_names(const Node& project, const Node& level);
/// As list_levels().
std::vector<MapLevel> ldtk_levels(const Node& project, const std::string& world_name);

}  // namespace carom::io
