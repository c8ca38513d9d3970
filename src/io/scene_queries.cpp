#include "io/scene_queries.hpp"

namespace carom::io {
namespace {

/// In one scene, so that a few bytes cannot ask for hours.
constexpr int kMaxMoves = 1'000'000;

constexpr std::string_view kKinds[] = {"point", "ray", "sweep", "distance", "sight", "move"};
constexpr std::string_view kQueryKinds3[] = {"point", "ray", "sweep", "sight"};
constexpr std::string_view kLineKeys[] = {"from", "to"};
constexpr std::string_view kSweepKeys[] = {"body", "by"};
constexpr std::string_view kMoveKeys[] = {"body", "by", "times", "up", "drop_through"};

template <class Line, class ReadVector>
Line read_line(const Json& json, const ReadVector& read_vector) {
  const Fields fields(json);
  fields.check_keys(kLineKeys);
  return {fields.required("from", read_vector), fields.required("to", read_vector)};
}

template <class Query, class ReadVector>
Query read_sweep(const Fields& fields, Keys keys, const NameIndex& bodies, const ReadVector& read_vector) {
  fields.check_keys(keys);
  return {fields.required("body", [&](const Json& name) { return bodies.read(name); }),
          fields.required("by", read_vector)};
}

/// Calls read(kind, value) on each query, which is an object of one member.
template <class Query, class Read>
std::vector<Query> read_each_query(const Json::Array& queries, Keys kinds, const Read& read) {
  std::vector<Query> all;
  all.reserve(queries.size());
  within([&] { return "query " + std::to_string(all.size()); },
         [&] {
           for (const Json& query : queries) {
             const Fields fields(query);
             fields.check_keys(kinds, Foreign::of_2d(kKinds));
             const Json::Object& members = read_object(query);
             if (members.size() != 1) fail("must have exactly one of the keys " + listed({kinds.begin(), kinds.end()}));
             const std::string& kind = members.front().key;
             all.push_back(fields.required(kind, [&](const Json& value) -> Query { return read(kind, value); }));
           }
         });
  return all;
}

class QueryReader {
 public:
  explicit QueryReader(const NameIndex& bodies) : bodies_(bodies) {}

  SceneQuery read(const std::string& kind, const Json& value) {
    if (kind == "point") return PointQuery{read_vec2(value)};
    if (kind == "ray") return RayQuery{read_line<Segment>(value, read_vec2)};
    if (kind == "sight") return SightQuery{read_line<Segment>(value, read_vec2)};
    if (kind == "distance") return read_distance(value);
    if (kind == "sweep") return read_sweep<SweepQuery>(Fields(value), kSweepKeys, bodies_, read_vec2);
    return read_move(Fields(value));
  }

 private:
  DistanceQuery read_distance(const Json& json) const {
    const Json::Array& names = read_tuple(json, 2, "[name, name]");
    return {bodies_.read(names[0]), bodies_.read(names[1])};
  }

  MoveQuery read_move(const Fields& fields) {
    auto move = read_sweep<MoveQuery>(fields, kMoveKeys, bodies_, read_vec2);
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
  return read_each_query<SceneQuery>(
      queries, kKinds, [&](const std::string& kind, const Json& value) { return reader.read(kind, value); });
}

std::vector<SceneQuery3> read_queries3(const Json::Array& queries, const NameIndex& bodies) {
  const auto read = [&](const std::string& kind, const Json& value) -> SceneQuery3 {
    if (kind == "point") return PointQuery3{read_vec3(value)};
    if (kind == "ray") return RayQuery3{read_line<Segment3>(value, read_vec3)};
    if (kind == "sight") return SightQuery3{read_line<Segment3>(value, read_vec3)};
    return read_sweep<SweepQuery3>(Fields(value), kSweepKeys, bodies, read_vec3);
  };
  return read_each_query<SceneQuery3>(queries, kQueryKinds3, read);
}

}  // namespace carom::io
