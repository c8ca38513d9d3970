#include "answers.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "carom/manifold.hpp"
#include "carom/mover3.hpp"
#include "crowd_answer.hpp"
#include "light.hpp"
#include "piece_facts.hpp"
#include "text.hpp"
#include "walk.hpp"

namespace carom::cli {
namespace {

template <class Loaded, class AnyAnswer, class AnyOverlap>
class Answerer {
 public:
  using Query = io::BasicSceneQuery<decltype(AnyAnswer::from)>;

  explicit Answerer(Loaded& loaded)
      : loaded_(loaded), world_(loaded.world()), overlaps_(loaded.scene().bodies.size()) {}

  std::vector<AnyAnswer> answer_all(const std::string& file) {
    std::vector<AnyAnswer> answers;
    for (const Query& query : loaded_.scene().queries) {
      AnyAnswer answer{.kind = query.kind, .from = query.from, .to = query.to};
      within(file + ": query " + std::to_string(answers.size()), [&] { answer.fact = fact_for(query, answer); });
      answer.fact.key = io::query_name(query.kind);
      answers.push_back(std::move(answer));
    }
    return answers;
  }

 private:
  /// Also fills in what is drawn of `answer`.
  Fact fact_for(const Query& query, AnyAnswer& answer) {
    const QueryFilter filter{.skip_tags = query.skip_tags, .only_tags = query.only_tags};
    switch (query.kind) {
      case io::QueryKind::point:
        return point(answer);
      case io::QueryKind::ray:
        answer.hit = require(world_.cast_ray({query.from, query.to}, filter));
        return hit_fact(answer);
      case io::QueryKind::sweep:
        answer.from = loaded_.scene().bodies[query.body].position;
        answer.to = answer.from + query.by;
        answer.hit = require(query.turn == decltype(query.turn){}
                                 ? world_.sweep(loaded_.id_of(query.body), query.by, filter)
                                 : world_.sweep_body_turning(loaded_.id_of(query.body), query.by, query.turn, filter),
                             place_of(query.body));
        return hit_fact(answer);
      case io::QueryKind::distance:
        return distance(query, answer);
      case io::QueryKind::manifold:
        return manifold(query);
      case io::QueryKind::sight:
        return sight(filter, answer);
      case io::QueryKind::visibility:
        if constexpr (Loaded::kIs2D) return visibility_fact(world_, query);
        break;
      case io::QueryKind::nearest:
        return nearest(query, filter, answer);
      case io::QueryKind::push_out:
        return push(query, filter, answer);
      case io::QueryKind::move_crowd:
      case io::QueryKind::part_crowd:
        return crowd_fact(loaded_, query, filter);
      case io::QueryKind::move:
        return within(place_of(query.body), [&] { return walk(loaded_, query, answer.way); });
      case io::QueryKind::fits:
        return fit(query, filter);
    }
    throw std::runtime_error("is of no known kind");
  }

  Pair pair_of(const Query& query) const { return {loaded_.id_of(query.body), loaded_.id_of(query.other)}; }
  std::string place_of(std::size_t body) const { return "body " + in_quotes(loaded_.scene().names[body]); }

  std::span<const AnyOverlap> bodies_at(decltype(AnyAnswer::from) point) {
    return std::span(overlaps_).first(require(world_.find_at(point, overlaps_)));
  }

  Fact point(AnyAnswer& answer) {
    std::vector<std::string> names;
    for (const AnyOverlap& overlap : bodies_at(answer.from)) names.push_back(loaded_.name_of(overlap.body));
    answer.found = !names.empty();
    return nested_fact("", {list_fact("bodies", names)});
  }

  Fact hit_fact(const AnyAnswer& answer) const {
    if (!answer.hit) return absent_fact("");
    const auto& hit = *answer.hit;
    std::vector<Fact> facts = {word_fact("body", loaded_.name_of(hit.body)), number_fact("fraction", hit.fraction),
                               vector_fact("point", hit.point), vector_fact("normal", hit.normal)};
    if (hit.started_inside) facts.push_back(flag_fact("started_inside", true));
    append(facts, pieces_of(loaded_, hit));
    if constexpr (!Loaded::kIs2D) {
      const Vec3 weights{hit.barycentrics[0], hit.barycentrics[1], hit.barycentrics[2]};
      if (weights != Vec3{}) facts.push_back(vector_fact("barycentrics", weights));
      if (hit.back_face) facts.push_back(flag_fact("back_face", true));
    }
    return nested_fact("", std::move(facts));
  }

  Fact distance(const Query& query, AnyAnswer& answer) const {
    const auto &a = loaded_.scene().bodies[query.body], &b = loaded_.scene().bodies[query.other];
    const auto gap = require(distance_between(a.shape, pose_of(a), b.shape, pose_of(b)));
    if (std::isinf(gap.distance)) return nested_fact("", {absent_fact("distance"), absent_fact("points")});
    answer.found = true;
    answer.from = gap.point_a;
    answer.to = gap.point_b;
    std::vector<Fact> facts = {number_fact("distance", gap.distance),
                               array_fact("points", {vector_fact("", gap.point_a), vector_fact("", gap.point_b)})};
    append(facts, pieces_of(loaded_, pair_of(query), gap));
    return nested_fact("", std::move(facts));
  }

  Fact manifold(const Query& query) const {
    const auto &a = loaded_.scene().bodies[query.body], &b = loaded_.scene().bodies[query.other];
    std::vector<std::conditional_t<Loaded::kIs2D, PartTouch, PartTouch3>> touches;
    touches.resize(require(contact_parts(a.shape, pose_of(a), b.shape, pose_of(b), touches)));
    require(contact_parts(a.shape, pose_of(a), b.shape, pose_of(b), touches));
    std::vector<Fact> all;
    for (const auto& touch : touches) {
      std::vector<Fact> points, depths;
      for (std::size_t i = 0; i < touch.point_count; ++i) {
        points.push_back(vector_fact("", touch.points[i]));
        if constexpr (!Loaded::kIs2D) depths.push_back(number_fact("", touch.depths[i]));
      }
      std::vector<Fact> facts = {vector_fact("normal", touch.normal), number_fact("depth", touch.depth),
                                 array_fact("points", std::move(points))};
      if (!Loaded::kIs2D) facts.push_back(array_fact("depths", std::move(depths)));
      append(facts, pieces_of(loaded_, pair_of(query), touch));
      all.push_back(nested_fact("", std::move(facts)));
    }
    return nested_fact("", {array_fact("touches", std::move(all))});
  }

  Fact sight(QueryFilter filter, AnyAnswer& answer) const {
    const bool is_clear = require(world_.line_of_sight({answer.from, answer.to}, filter));
    // So that a picture can show where it stops.
    filter.skip_started_inside = true;
    if (!is_clear) answer.hit = require(world_.cast_ray({answer.from, answer.to}, filter));
    return nested_fact("", {flag_fact("clear", is_clear)});
  }

  Fact nearest(const Query& query, const QueryFilter& filter, AnyAnswer& answer) const {
    std::vector<std::conditional_t<Loaded::kIs2D, Neighbour, Neighbour3>> found(std::min(query.count, world_.size()));
    found.resize(require(world_.find_nearest(query.from, found, filter, query.max_distance)));
    answer.found = !found.empty();
    if (answer.found) answer.to = found[0].point;
    std::vector<Fact> all;
    for (const auto& neighbour : found) {
      std::vector<Fact> facts = {word_fact("body", loaded_.name_of(neighbour.body)),
                                 number_fact("distance", neighbour.distance), vector_fact("point", neighbour.point)};
      append(facts, pieces_of(loaded_, neighbour));
      all.push_back(nested_fact("", std::move(facts)));
    }
    return nested_fact("", {array_fact("bodies", std::move(all))});
  }

  Fact push(const Query& query, const QueryFilter& filter, AnyAnswer& answer) const {
    const auto pushed = require(push_out(world_, loaded_.id_of(query.body), filter), place_of(query.body));
    answer.from = loaded_.scene().bodies[query.body].position;
    answer.to = pushed.position;
    answer.found = true;
    return nested_fact("", {vector_fact("at", pushed.position), flag_fact("clear", pushed.is_clear)});
  }

  Fact fit(const Query& query, QueryFilter filter) const {
    const BodyId model = loaded_.id_of(query.other);
    const auto& body = loaded_.scene().bodies[query.other];
    filter.ignore = {&model, 1};
    const Result<bool> has_room = fits(world_, loaded_.id_of(query.body), body.shape, pose_of(body), filter);
    return nested_fact("", {flag_fact("fits", require(has_room, place_of(query.other)))});
  }

  Loaded& loaded_;
  typename Loaded::AnyWorld& world_;
  /// At least one for each body.
  std::vector<AnyOverlap> overlaps_;
};

}  // namespace

std::vector<Answer> answer_queries(LoadedScene& loaded, const std::string& file) {
  return Answerer<LoadedScene, Answer, Overlap>(loaded).answer_all(file);
}

std::vector<Answer3> answer_queries(LoadedScene3& loaded, const std::string& file) {
  return Answerer<LoadedScene3, Answer3, Overlap3>(loaded).answer_all(file);
}

}  // namespace carom::cli
