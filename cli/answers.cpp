#include "answers.hpp"

#include <cmath>
#include <set>
#include <span>
#include <variant>

#include "carom/mover.hpp"
#include "map_facts.hpp"
#include "require.hpp"

namespace carom::cli {
namespace {

class Answerer {
 public:
  explicit Answerer(LoadedScene& loaded)
      : loaded_(loaded), world_(loaded.world()), overlaps_(loaded.scene().bodies.size()) {}

  Fact operator()(const io::PointQuery& query) {
    std::vector<std::string> names;
    for (const Overlap& overlap : std::span(overlaps_).first(require(world_.find_at(query.point, overlaps_)))) {
      names.push_back(loaded_.name_of(overlap.body));
    }
    return nested_fact("point", {list_fact("bodies", names)});
  }

  Fact operator()(const io::RayQuery& query) const { return hit_fact("ray", require(world_.cast_ray(query.ray))); }

  Fact operator()(const io::SweepQuery& query) const {
    const BodyId body = loaded_.id_of(query.body);
    return hit_fact("sweep", require(world_.sweep(body, query.by), place_of(body)));
  }

  Fact operator()(const io::DistanceQuery& query) const {
    const Separation gap = require(world_.distance_between(loaded_.id_of(query.a), loaded_.id_of(query.b)));
    if (std::isinf(gap.distance)) return nested_fact("distance", {absent_fact("distance"), absent_fact("points")});
    std::vector<Fact> facts = {number_fact("distance", gap.distance),
                               array_fact("points", {vector_fact("", gap.point_a), vector_fact("", gap.point_b)})};
    if (gap.tile) facts.push_back(tile_fact(loaded_, loaded_.id_of(query.a), loaded_.id_of(query.b), gap.tile));
    return nested_fact("distance", facts);
  }

  Fact operator()(const io::SightQuery& query) const {
    return nested_fact("sight", {flag_fact("clear", require(world_.line_of_sight(query.line)))});
  }

  Fact operator()(const io::MoveQuery& query) {
    const BodyId body = loaded_.id_of(query.body);
    Move move;
    std::vector<std::string> entered;
    std::set<std::string_view> seen;
    for (int i = 0; i < query.times; ++i) {
      move = move_once(body, query, move.footing);
      for (const Overlap& overlap : std::span(overlaps_).first(move.entered_count)) {
        const std::string& name = loaded_.is_named_map(overlap.body)
                                      ? loaded_.scene().map->layers[overlap.tile.layer].name
                                      : loaded_.name_of(overlap.body);
        if (seen.insert(name).second) entered.push_back(name);
      }
      require(world_.set_position(body, move.position));
    }
    require(world_.set_position(body, loaded_.scene().bodies[query.body].position));
    return nested_fact("move", {vector_fact("at", move.position), flag_fact("on_floor", move.on_floor),
                                flag_fact("on_wall", move.on_wall), flag_fact("on_ceiling", move.on_ceiling),
                                flag_fact("crushed", move.crushed), list_fact("entered", entered)});
  }

 private:
  std::string place_of(BodyId body) const { return "body " + io::in_quotes(loaded_.name_of(body)); }

  /// Leaves all that it entered in `overlaps_`.
  Move move_once(BodyId body, const io::MoveQuery& query, const Footing& footing) {
    for (;;) {
      const Result<Move> move = move_and_slide(
          world_, body, query.by,
          {.up = query.up, .drop_through = query.drop_through, .footing = footing, .entered = overlaps_});
      if (!move) require(move.status(), place_of(body));
      if (move.value().entered_count <= overlaps_.size()) return move.value();
      overlaps_.resize(move.value().entered_count);
    }
  }

  Fact hit_fact(std::string_view kind, const std::optional<Hit>& hit) const {
    if (!hit) return absent_fact(kind);
    std::vector<Fact> facts = hit_facts(loaded_.name_of(hit->body), *hit);
    if (loaded_.is_compound(hit->body)) facts.push_back(count_fact("part", hit->part));
    if (hit->tile) facts.push_back(tile_fact(loaded_, hit->body, hit->tile));
    return nested_fact(kind, facts);
  }

  const LoadedScene& loaded_;
  World& world_;
  /// At least one for each body.
  std::vector<Overlap> overlaps_;
};

}  // namespace

std::vector<Fact> answer_queries(LoadedScene& loaded, const std::string& file) {
  return answer_each<Fact>(loaded.file().queries, Answerer(loaded), file);
}

}  // namespace carom::cli
