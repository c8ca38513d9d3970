// Which piece of a composite shape a contact, a hit or a distance names: a part, a tile, a triangle.
#pragma once
#include <vector>

#include "facts.hpp"
#include "loaded_scene.hpp"

namespace carom::cli {

std::vector<Fact> piece_facts(const LoadedScene& loaded, const Contact& contact);
std::vector<Fact> piece_facts(const LoadedScene& loaded, const Hit& hit);
std::vector<Fact> piece_facts(const LoadedScene& loaded, BodyId a, BodyId b, const Separation& gap);
std::vector<Fact> piece_facts(const LoadedScene3& loaded, const Contact3& contact);
std::vector<Fact> piece_facts(const LoadedScene3& loaded, const Hit3& hit);

}  // namespace carom::cli
