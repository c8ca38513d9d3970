// Which piece of a composite shape a contact, a hit or a distance names: a part, a tile, a triangle.
#pragma once
#include <vector>

#include "facts.hpp"
#include "loaded_scene.hpp"

namespace carom::cli {

std::vector<Fact> piece_facts(const LoadedScene& loaded, BodyId body, const SubShape& sub_shape, TileRef tile);
std::vector<Fact> piece_facts(const LoadedScene3& loaded, BodyId body, const SubShape& sub_shape);
/// `tile` is of b if that is a map, else of a.
std::vector<Fact> piece_facts(const LoadedScene& loaded, Pair pair, const SubShape& in_a, const SubShape& in_b,
                              TileRef tile);
std::vector<Fact> piece_facts(const LoadedScene3& loaded, Pair pair, const SubShape& in_a, const SubShape& in_b);

/// For any result that has a `sub_shape`.
template <class Loaded, class Found>
std::vector<Fact> pieces_of(const Loaded& loaded, const Found& found) {
  if constexpr (Loaded::kIs2D) {
    return piece_facts(loaded, found.body, found.sub_shape, found.tile);
  } else {
    return piece_facts(loaded, found.body, found.sub_shape);
  }
}

/// For any result that has one for each of a pair.
template <class Loaded, class Found>
std::vector<Fact> pieces_of(const Loaded& loaded, Pair pair, const Found& found) {
  if constexpr (Loaded::kIs2D) {
    return piece_facts(loaded, pair, found.sub_shape_a, found.sub_shape_b, found.tile);
  } else {
    return piece_facts(loaded, pair, found.sub_shape_a, found.sub_shape_b);
  }
}

inline std::vector<Fact> pieces_of(const LoadedScene& loaded, Pair pair, const Contact& contact) {
  return piece_facts(loaded, pair, {.part = contact.part_a, .piece = contact.piece_a},
                     {.part = contact.part_b, .piece = contact.piece_b}, contact.tile);
}

}  // namespace carom::cli
