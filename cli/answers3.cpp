#include "answers3.hpp"

#include "answers.hpp"

namespace carom::cli {
namespace {

class Answerer3 {
 public:
  explicit Answerer3(const LoadedScene3& loaded)
      : loaded_(loaded), world_(loaded.world()), overlaps_(loaded.scene().bodies.size()) {}

  Answer3 operator()(const io::PointQuery3& query) {
    return {Answer3::Kind::point, {query.point, query.point}, {}, bodies_at(query.point)};
  }

  Answer3 operator()(const io::RayQuery3& query) const {
    return {Answer3::Kind::ray, query.ray, require(world_.cast_ray(query.ray))};
  }

  Answer3 operator()(const io::SweepQuery3& query) const {
    const BodyId body = loaded_.id_of(query.body);
    const Vec3 from = loaded_.scene().bodies[query.body].position;
    return {Answer3::Kind::sweep,
            {from, from + query.by},
            require(world_.sweep(body, query.by), "body " + io::in_quotes(loaded_.name_of(body)))};
  }

  /// As in 2D, what holds an end does not block. Of a mesh, that is only the triangles that the end lies on.
  Answer3 operator()(const io::SightQuery3& query) {
    std::vector<BodyId> around_target = bodies_at(query.line.to);
    std::erase_if(around_target, [&](BodyId id) { return loaded_.is_mesh(id); });
    std::optional<Hit3> hit =
        require(world_.cast_ray(query.line, {.ignore = around_target, .skip_started_inside = true}));
    if (hit && hit->fraction == 1) hit.reset();
    return {Answer3::Kind::sight, query.line, hit};
  }

 private:
  std::vector<BodyId> bodies_at(Vec3 point) {
    std::vector<BodyId> bodies;
    for (const Overlap3& overlap : std::span(overlaps_).first(require(world_.find_at(point, overlaps_)))) {
      bodies.push_back(overlap.body);
    }
    return bodies;
  }

  const LoadedScene3& loaded_;
  const World3& world_;
  /// One for each body.
  std::vector<Overlap3> overlaps_;
};

Fact fact_of(const LoadedScene3& loaded, const Answer3& answer) {
  if (answer.kind == Answer3::Kind::sight) return nested_fact("sight", {flag_fact("clear", !answer.hit)});
  if (answer.kind == Answer3::Kind::point) {
    std::vector<std::string> names;
    for (const BodyId body : answer.bodies) names.push_back(loaded.name_of(body));
    return nested_fact("point", {list_fact("bodies", names)});
  }
  const std::string_view kind = answer.kind == Answer3::Kind::ray ? "ray" : "sweep";
  if (!answer.hit) return absent_fact(kind);
  const Hit3& hit = *answer.hit;
  std::vector<Fact> facts = hit_facts(loaded.name_of(hit.body), hit);
  for (Fact& fact : triangle_facts(loaded, hit.body, hit.triangle, hit.tag)) facts.push_back(std::move(fact));
  if (loaded.is_mesh(hit.body)) {
    facts.push_back(vector_fact("barycentrics", Vec3{hit.barycentrics[0], hit.barycentrics[1], hit.barycentrics[2]}));
  }
  if (hit.back_face) facts.push_back(flag_fact("back_face", true));
  return nested_fact(kind, facts);
}

}  // namespace

std::vector<Answer3> find_answers(const LoadedScene3& loaded, const std::string& file) {
  return answer_each<Answer3>(loaded.file().queries3, Answerer3(loaded), file);
}

std::vector<Fact> answer_queries(const LoadedScene3& loaded, const std::string& file) {
  std::vector<Fact> facts;
  for (const Answer3& answer : find_answers(loaded, file)) facts.push_back(fact_of(loaded, answer));
  return facts;
}

std::vector<Fact> triangle_facts(const LoadedScene3& loaded, BodyId body, std::uint32_t triangle, std::uint32_t tag) {
  if (!loaded.is_mesh(body)) return {};
  std::vector<Fact> facts = {count_fact("triangle", triangle), count_fact("tag", tag)};
  const io::MeshTag* names = loaded.scene().tag_of(loaded.index_of(body), tag);
  if (names != nullptr && *names != io::MeshTag{}) facts.push_back(word_fact("tag_name", names->name()));
  return facts;
}

}  // namespace carom::cli
