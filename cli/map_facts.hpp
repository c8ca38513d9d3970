// A map, its layers and its tiles, described.
#pragma once
#include <vector>

#include "facts.hpp"
#include "io/map/document.hpp"
#include "loaded_scene.hpp"

namespace carom::cli {

/// Of the whole map, and all that a choice of roles could name but its layers.
std::vector<Fact> map_facts(const io::Map& map, const io::Document& document);
Fact layers_fact(const io::Map& map, const io::Document& document);
/// The same as a table, with advice if nothing is solid.
void print_layers(const io::Map& map, const io::Document& document);

/// The tile or the object that a contact or a hit names.
Fact tile_fact(const LoadedScene& loaded, BodyId body, TileRef tile);
/// Of `b` if it is a map, else of `a`.
Fact tile_fact(const LoadedScene& loaded, BodyId a, BodyId b, TileRef tile);

}  // namespace carom::cli
