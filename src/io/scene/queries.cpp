#include "io/scene/queries.hpp"

#include <algorithm>

#include "io/scene/crowd_query.hpp"

namespace carom::io {
namespace {

/// In one scene, so that a few bytes cannot ask for hours.
constexpr int kMaxMoves = 1'000'000;

/// In the order of QueryKind.
constexpr std::string_view kQueryNames[] = {"point",      "ray",        "sweep",     "distance", "sight",
                                            "move",       "manifold",   "nearest",   "push_out", "fits",
                                            "visibility", "move_crowd", "part_crowd"};
constexpr std::string_view kTagKeys[] = {"skip_tags", "only_tags"};
constexpr std::string_view kNearestKeys[] = {"at", "count", "max_distance"};
constexpr std::string_view kViewKeys[] = {"at", "radius", "direction", "cone", "arc_error"};
constexpr std::string_view kPushKeys[] = {"body"};
constexpr std::string_view kLineKeys[] = {"from", "to"};
constexpr std::string_view kSweepKeys[] = {"body", "by", "turn"};
constexpr std::string_view kMoveKeys[] = {"body",
                                          "by",
                                          "times",
                                          "up",
                                          "drop_through",
                                          "max_slope",
                                          "step_height",
                                          "snap_distance",
                                          "corner_correction",
                                          "pushed_by_solids",
                                          "pushable",
                                          "moving"};
constexpr std::string_view kFitKeys[] = {"body", "as"};

template <class Vec>
class QueryReader {
 public:
  using Query = BasicSceneQuery<Vec>;

  explicit QueryReader(const NameIndex& bodies) : bodies_(bodies) {}

  std::vector<Query> read_all(const Json::Array& queries) {
    std::vector<Query> all;
    all.reserve(queries.size());
    within([&] { return "query " + std::to_string(all.size()); },
           [&] {
             for (const Json& query : queries) all.push_back(read(query));
           });
    return all;
  }

 private:
  static constexpr bool kIs2D = std::is_same_v<Vec, Vec2>;

  /// Each is an object of one member.
  Query read(const Json& json) {
    const Keys names = kQueryNames;
    const Fields fields(json);
    fields.check_keys(names);
    const Json::Object& members = read_object(json);
    if (members.size() != 1) fail("must have exactly one of the keys " + listed({names.begin(), names.end()}));
    const auto* name = std::find(std::begin(kQueryNames), std::end(kQueryNames), members.front().key);
    Query query{.kind = static_cast<QueryKind>(name - std::begin(kQueryNames))};
    if (!kIs2D && query.kind == QueryKind::visibility) Foreign::of_2d(names).refuse(*name);
    fields.required(*name, [&](const Json& value) { read_value(value, query); });
    return query;
  }

  void read_value(const Json& json, Query& query) {
    switch (query.kind) {
      case QueryKind::point:
        query.from = query.to = read_vector<Vec>(json);
        return;
      case QueryKind::ray:
      case QueryKind::sight:
        return read_line(Fields(json), query);
      case QueryKind::sweep:
        return read_turning_sweep(Fields(json), query);
      case QueryKind::distance:
      case QueryKind::manifold:
        return read_pair(json, query);
      case QueryKind::move:
        return read_move(Fields(json), query);
      case QueryKind::visibility:
        return read_view(Fields(json), query);
      case QueryKind::nearest:
        return read_nearest(Fields(json), query);
      case QueryKind::push_out:
        return read_body(Fields(json), kPushKeys, query);
      case QueryKind::fits:
        read_body(Fields(json), kFitKeys, query);
        query.other = Fields(json).required("as", [&](const Json& name) { return bodies_.read(name); });
        return;
      case QueryKind::move_crowd:
        return read_crowd_query(Fields(json), kMoveCrowdKeys, query);
      case QueryKind::part_crowd:
        return read_crowd_query(Fields(json), kPartCrowdKeys, query);
    }
  }

  /// Checks all the keys: `own` are the caller's to read.
  static void read_filter(const Fields& fields, Keys own, Query& query) {
    std::vector<std::string_view> known(own.begin(), own.end());
    if (!kIs2D) known.insert(known.end(), std::begin(kTagKeys), std::end(kTagKeys));
    fields.check_keys(known, Foreign::of_3d(kTagKeys));
    const auto read_tags = [](const Json& json) { return read_list(json, read_bits); };
    fields.optional("skip_tags", query.skip_tags, read_tags);
    fields.optional("only_tags", query.only_tags, read_tags);
  }

  static void read_nearest(const Fields& fields, Query& query) {
    read_filter(fields, kNearestKeys, query);
    query.from = query.to = fields.required("at", read_vector<Vec>);
    fields.optional("count", query.count,
                    [](const Json& json) { return static_cast<std::size_t>(read_integer(json, 1, kMaxBodies)); });
    fields.optional("max_distance", query.max_distance, read_length);
  }

  static void read_view(const Fields& fields, Query& query) {
    fields.check_keys(kViewKeys);
    query.from = query.to = fields.required("at", read_vector<Vec>);
    fields.optional("radius", query.view.radius, read_length);
    fields.optional("direction", query.view.direction, read_vector<Vec2>);
    fields.optional("cone", query.view.cone, read_length);
    fields.optional("arc_error", query.view.arc_error, read_length);
  }

  static void read_line(const Fields& fields, Query& query) {
    read_filter(fields, kLineKeys, query);
    query.from = fields.required("from", read_vector<Vec>);
    query.to = fields.required("to", read_vector<Vec>);
  }

  void read_pair(const Json& json, Query& query) const {
    const Json::Array& names = read_tuple(json, 2, "[name, name]");
    query.body = bodies_.read(names[0]);
    query.other = bodies_.read(names[1]);
  }

  void read_body(const Fields& fields, Keys keys, Query& query) const {
    read_filter(fields, keys, query);
    query.body = fields.required("body", [&](const Json& name) { return bodies_.read(name); });
  }

  void read_sweep(const Fields& fields, Keys keys, Query& query) const {
    read_body(fields, keys, query);
    query.by = fields.required("by", read_vector<Vec>);
  }

  static auto read_turn(const Json& json) {
    if constexpr (kIs2D) {
      return read_number(json);
    } else {
      return read_vector<Vec3>(json);
    }
  }

  void read_turning_sweep(const Fields& fields, Query& query) const {
    read_sweep(fields, kSweepKeys, query);
    fields.optional("turn", query.turn, read_turn);
  }

  ScenePlatform<Vec> read_platform(const Fields& fields) const {
    fields.check_keys(kSweepKeys);
    ScenePlatform<Vec> platform{fields.required("body", [&](const Json& name) { return bodies_.read(name); })};
    fields.optional("by", platform.by, read_vector<Vec>);
    fields.optional("turn", platform.turn, read_turn);
    return platform;
  }

  void read_move(const Fields& fields, Query& query) {
    read_sweep(fields, kMoveKeys, query);
    fields.optional("drop_through", query.drop_through, read_bool);
    fields.optional("max_slope", query.max_slope, read_length);
    fields.optional("step_height", query.step_height, read_length);
    fields.optional("snap_distance", query.snap_distance, read_length);
    fields.optional("corner_correction", query.corner_correction, read_length);
    fields.optional("pushed_by_solids", query.pushed_by_solids, read_bool);
    fields.optional("pushable", query.pushable, read_bits);
    fields.optional("moving", query.moving, [&](const Json& list) {
      return read_list(list, [&](const Json& item) {
        const ScenePlatform<Vec> platform = read_platform(Fields(item));
        if (platform.body == query.body) fail("names the character itself");
        return platform;
      });
    });
    read_times(fields, 1 + query.moving.size(), query);
  }

  void read_crowd_query(const Fields& fields, Keys keys, Query& query) {
    read_filter(fields, keys, query);
    read_times(fields, read_crowd(fields, bodies_, query), query);
  }

  void read_times(const Fields& fields, std::size_t moves_each, Query& query) {
    fields.optional("times", query.times,
                    [](const Json& json) { return static_cast<int>(read_integer(json, 1, kMaxMoves)); });
    fields.optional("up", query.up, read_vector<Vec>);
    moves_ += query.times * static_cast<std::int64_t>(moves_each);
    if (moves_ > kMaxMoves) {
      fail("the scene asks for more moves than the limit of " + std::to_string(kMaxMoves), ErrorCode::limit_exceeded);
    }
  }

  const NameIndex& bodies_;
  std::int64_t moves_ = 0;
};

}  // namespace

std::string_view query_name(QueryKind kind) { return kQueryNames[static_cast<std::size_t>(kind)]; }

template <class Vec>
std::vector<BasicSceneQuery<Vec>> read_queries(const Json::Array& queries, const NameIndex& bodies) {
  return QueryReader<Vec>(bodies).read_all(queries);
}

template std::vector<SceneQuery> read_queries(const Json::Array&, const NameIndex&);
template std::vector<SceneQuery3> read_queries(const Json::Array&, const NameIndex&);

}  // namespace carom::io
