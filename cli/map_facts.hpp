// A map and its layers, described.
#pragma once
#include <string>
#include <vector>

#include "carom/io/map.hpp"
#include "facts.hpp"

namespace carom::cli {

Fact properties_fact(const io::Properties& properties);
/// Its groups and its name, between slashes.
std::string path_of(const io::MapLayer& layer);

/// Of the whole map, and all that a choice of roles could name but its layers.
std::vector<Fact> map_facts(const io::Map& map);
Fact layers_fact(const io::Map& map);
/// The same as a table, with advice if nothing is solid.
void print_layers(const io::Map& map);

}  // namespace carom::cli
