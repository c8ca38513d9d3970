#include "io/scene_queries.hpp"

namespace carom::io {
namespace {

/// In one scene, so that a few bytes cannot ask for hours.
constexpr int kMaxMoves = 1'000'000;

constexpr std::string_view kKinds[] = {"point", "ray", "sweep", "distance", "sight", "move"};
constexpr std::string_view kLineKeys[] = {"from", "to"};
constexpr std::string_view kSweepKeys[] = {"body", "by"};
constexpr std::string_view kMoveKeys[] = {"body", "by", "times", "up", "drop_through"};

Segment read_line(const Json& json) {
  const Fields fields(json);
  fields.check_keys(kLineKeys);
  return {fields.required("from", read_vec2), fields.required("to", read_vec2)};
}

class QueryReader {
 public:
  explicit QueryReader(const NameIndex& bodies) : bodies_(bodies) {}

  SceneQuery read(const Json& json) {
    const Fields fields(json);
    fields.check_keys(kKinds);
    const Json::Object& members = read_object(json);
    if (members.size() != 1) {
      fail("must have exactly one of the keys " + listed({std::begin(kKinds), std::end(kKinds)}));
    }
    const std::string& kind = members.front().key;
    return fields.required(kind, [&](const Json& value) -> SceneQuery {
      if (kind == "point") return PointQuery{read_vec2(value)};
      if (kind == "ray") return RayQuery{read_line(value)};
      if (kind == "sight") return SightQuery{read_line(value)};
      if (kind == "distance") return read_distance(value);
      if (kind == "sweep") return read_sweep(Fields(value), kSweepKeys);
      return read_move(Fields(value));
    });
  }

 private:
  DistanceQuery read_distance(const Json& json) const {
    const Json::Array& names = read_tuple(json, 2, "[name, name]");
    return {bodies_.read(names[0]), bodies_.read(names[1])};
  }

  SweepQuery read_sweep(const Fields& fields, Keys keys) const {
    fields.check_keys(keys);
    return {fields.required("body", [&](const Json& name) { return bodies_.read(name); }),
            fields.required("by", read_vec2)};
  }

  MoveQuery read_move(const Fields& fields) {
    const SweepQuery sweep = read_sweep(fields, kMoveKeys);
    MoveQuery move{sweep.body, sweep.by};
    fields.optional("times", move.times,
                    [](const Json& json) { return static_cast<int>(read_integer(json, 1, kMaxMoves)); });
    fields.optional("up", move.up, read_vec2);
    fields.optional("drop_through", move.drop_through, read_bool);
    moves_ += move.times;
    if (moves_ > kMaxMoves) {
      fail("the scene asks for more moves than the limit of " + std::to_string(kMaxMoves), ErrorCode::limit_exceeded);
    }
    return move;
  }

  const NameIndex& bodies_;
  int moves_ = 0;
};

}  // namespace

std::vector<SceneQuery> read_queries(const Json::Array& queries, const NameIndex& bodies) {
  QueryReader reader(bodies);
  std::vector<SceneQuery> read;
  read.reserve(queries.size());
  within([&] { return "query " + std::to_string(read.size()); },
         [&] {
           for (const Json& query : queries) read.push_back(reader.read(query));
         });
  return read;
}

}  // namespace carom::io
