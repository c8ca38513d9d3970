#include "walk.hpp"

#include <map>
#include <set>

#include "carom/mover3.hpp"
#include "carom/vectors.hpp"
#include "piece_facts.hpp"

namespace carom::cli {
namespace {

Status set_turned(World& world, BodyId id, const Body& start, float turn) {
  const Rotation a = turn, b = start.angle;
  return world.set_angle(
      id, Rotation::from_cos_sin(a.cos() * b.cos() - a.sin() * b.sin(), a.sin() * b.cos() + a.cos() * b.sin()));
}

Status set_turned(World3& world, BodyId id, const Body3& start, Vec3 turn) {
  const Quat a = turn == Vec3{} ? Quat{} : Quat::about(turn, length(turn)), b = start.rotation;
  const Vec3 u{a.x, a.y, a.z}, v{b.x, b.y, b.z}, both = u * b.w + v * a.w + cross(u, v);
  return world.set_rotation(id, {both.x, both.y, both.z, a.w * b.w - dot(u, v)});
}

Fact turn_fact(Rotation turn) { return vector_fact("floor_turn", Vec2{turn.cos(), turn.sin()}); }
Fact turn_fact(Quat turn) {
  return array_fact("floor_turn", {number_fact("", turn.x), number_fact("", turn.y), number_fact("", turn.z),
                                   number_fact("", turn.w)});
}

template <int N>
class Walker {
 public:
  using Loaded = ByDimension<N, LoadedScene, LoadedScene3>;
  using Query = io::BasicSceneQuery<VecIn<N>>;

  Walker(Loaded& loaded, const Query& query) : loaded_(loaded), world_(loaded.world()), query_(query) {}

  Fact run(std::vector<VecIn<N>>& way) {
    constexpr int kMostPlaces = 500;
    const int stride = 1 + query_.times / kMostPlaces;
    way = {start_of(query_.body).position};
    // It has been standing there, so it feels the platforms' first moves too.
    if (!query_.moving.empty()) last_.footing = ask({}).footing;
    for (int done = 1; done <= query_.times; ++done) {
      move_platforms(done);
      move_once();
      if (done % stride == 0 || done == query_.times) way.push_back(last_.position);
    }
    return nested_fact("", facts());
  }

  void put_all_back() {
    move_platforms(0);
    put_back(query_.body);
    for (const auto& crate : crates_) put_back(crate.first);
  }

 private:
  const BodyIn<N>& start_of(std::size_t body) const { return loaded_.scene().bodies[body]; }
  void put_back(std::size_t body) { require(world_.set_position(loaded_.id_of(body), start_of(body).position)); }

  void move_platforms(int moves) {
    const auto times = static_cast<float>(moves);
    for (const auto& [body, by, turn] : query_.moving) {
      require(world_.set_position(loaded_.id_of(body), start_of(body).position + by * times));
      require(set_turned(world_, loaded_.id_of(body), start_of(body), turn * times));
    }
  }

  MoveIn<N> ask(VecIn<N> by) {
    MoveOptionsIn<N> options{.step_height = query_.step_height,
                             .snap_distance = query_.snap_distance,
                             .drop_through = query_.drop_through,
                             .footing = last_.footing,
                             .filter = {.skip_tags = query_.skip_tags, .only_tags = query_.only_tags},
                             .corner_correction = query_.corner_correction,
                             .pushed_by_solids = query_.pushed_by_solids,
                             .pushable = query_.pushable,
                             .pushed = pushed_,
                             .crushers = crushers_};
    options.up = query_.up.value_or(options.up);
    options.max_slope = query_.max_slope.value_or(options.max_slope);
    for (;;) {
      options.entered = overlaps_;
      const MoveIn<N> move = require(move_and_slide(world_, loaded_.id_of(query_.body), by, options));
      if (move.entered_count <= overlaps_.size()) return move;
      overlaps_.resize(move.entered_count);
    }
  }

  void move_once() {
    last_ = ask(query_.by);
    for (const OverlapIn<N>& overlap : std::span(overlaps_).first(last_.entered_count)) {
      if (seen_.insert(name_of(overlap)).second) entered_.push_back(name_of(overlap));
    }
    for (const auto& [crate, position] : std::span(pushed_, last_.pushed_count)) {
      require(world_.set_position(crate, crates_[loaded_.index_of(crate)] = position));
    }
    require(world_.set_position(loaded_.id_of(query_.body), last_.position));
  }

  const std::string& name_of(const OverlapIn<N>& overlap) const {
    if constexpr (N == 2) {
      if (is_named_map(loaded_, overlap.body)) return loaded_.scene().map->layers[overlap.tile.layer].name;
    }
    return loaded_.name_of(overlap.body);
  }

  std::vector<Fact> facts() const {
    std::vector<Fact> all = {vector_fact("at", last_.position),      flag_fact("on_floor", last_.on_floor),
                             flag_fact("on_wall", last_.on_wall),    flag_fact("on_ceiling", last_.on_ceiling),
                             flag_fact("crushed", last_.crushed),    list_fact("entered", entered_),
                             vector_fact("velocity", last_.velocity)};
    const auto add_hit = [&](std::string_view key, const HitIn<N>& hit) {
      std::vector<Fact> own = {word_fact("body", loaded_.name_of(hit.body)), vector_fact("point", hit.point),
                               vector_fact("normal", hit.normal)};
      append(own, pieces_of(loaded_, hit));
      all.push_back(nested_fact(key, std::move(own)));
    };
    if (last_.on_floor) add_hit("floor", last_.floor);
    if (last_.on_wall) add_hit("wall", last_.wall);
    if (last_.on_ceiling) add_hit("ceiling", last_.ceiling);
    if (last_.floor_velocity != VecIn<N>{}) all.push_back(vector_fact("floor_velocity", last_.floor_velocity));
    if (last_.floor_turn != RotationIn<N>{}) all.push_back(turn_fact(last_.floor_turn));

    std::vector<std::string> names;
    for (const BodyId crusher : std::span(crushers_, last_.crusher_count)) names.push_back(loaded_.name_of(crusher));
    if (last_.crushed) all.push_back(list_fact("crushers", names));
    std::vector<Fact> pushed;
    for (const auto& [crate, position] : crates_)
      pushed.push_back(nested_fact("", {word_fact("body", loaded_.scene().names[crate]), vector_fact("at", position)}));
    if (query_.pushable != 0) all.push_back(array_fact("pushed", std::move(pushed)));
    return all;
  }

  Loaded& loaded_;
  typename Loaded::AnyWorld& world_;
  const Query& query_;
  MoveIn<N> last_;
  std::vector<OverlapIn<N>> overlaps_;
  ShoveIn<N> pushed_[8];
  BodyId crushers_[16];
  std::vector<std::string> entered_;
  std::set<std::string_view> seen_;
  /// Where each that was pushed is now, by its place in the file.
  std::map<std::size_t, VecIn<N>> crates_;
};

template <int N>
Fact walk_and_return(Walker<N> walker, std::vector<VecIn<N>>& way) {
  try {
    Fact fact = walker.run(way);
    walker.put_all_back();
    return fact;
  } catch (const std::runtime_error&) {
    walker.put_all_back();
    throw;
  }
}

}  // namespace

Fact walk(LoadedScene& loaded, const io::SceneQuery& query, std::vector<Vec2>& way) {
  return walk_and_return<2>({loaded, query}, way);
}

Fact walk(LoadedScene3& loaded, const io::SceneQuery3& query, std::vector<Vec3>& way) {
  return walk_and_return<3>({loaded, query}, way);
}

}  // namespace carom::cli
