#pragma once
#include <vector>

#include "carom/crowd.hpp"
#include "facts.hpp"
#include "loaded_scene.hpp"

namespace carom::cli {

/// The answer to a move_crowd or a part_crowd. No body of the world is moved.
template <class Loaded, class Vec, int N = Loaded::kIs2D ? 2 : 3>
Fact crowd_fact(const Loaded& loaded, const io::BasicSceneQuery<Vec>& query, const QueryFilter& filter) {
  std::vector<BodyId> ids;
  std::vector<Vec> positions;
  for (const std::size_t member : query.members)
    ids.push_back(loaded.id_of(member)), positions.push_back(loaded.scene().bodies[member].position);
  std::vector<MoveIn<N>> moves(query.kind == io::QueryKind::move_crowd ? ids.size() : 0);
  const CrowdViewIn<N> crowd{.positions = positions, .by = query.steps, .bodies = ids, .moves = moves};
  MoveOptionsIn<N> options{.filter = filter};
  options.up = query.up.value_or(options.up);
  float deepest = 0;
  for (int i = 0; i < query.times; ++i) {
    if (!moves.empty()) require(move_crowd(loaded.world(), crowd, options));
    if (query.parts) deepest = require(part_crowd(loaded.world(), crowd, options));
  }

  std::vector<Fact> members;
  for (std::size_t i = 0; i < ids.size(); ++i) {
    std::vector<Fact> facts = {word_fact("body", loaded.name_of(ids[i])), vector_fact("at", positions[i])};
    if (!moves.empty()) {
      append(facts, {flag_fact("on_floor", moves[i].on_floor), flag_fact("on_wall", moves[i].on_wall),
                     flag_fact("on_ceiling", moves[i].on_ceiling), flag_fact("crushed", moves[i].crushed)});
    }
    members.push_back(nested_fact("", std::move(facts)));
  }
  std::vector<Fact> facts = {array_fact("bodies", std::move(members))};
  if (query.parts) facts.push_back(number_fact("depth", deepest));
  return nested_fact("", std::move(facts));
}

}  // namespace carom::cli
