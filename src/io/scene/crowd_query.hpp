// The keys of a scene's move_crowd and part_crowd queries.
#pragma once
#include <algorithm>

#include "carom/io/scene.hpp"
#include "io/scene/name_index.hpp"

namespace carom::io {

inline constexpr std::string_view kMoveCrowdKeys[] = {"bodies", "by", "times", "up", "part"};
inline constexpr std::string_view kPartCrowdKeys[] = {"bodies", "by", "times", "up"};

/// Reads all but `times` and `up`. Returns about how many moves each time costs.
template <class Vec>
std::size_t read_crowd(const Fields& fields, const NameIndex& bodies, BasicSceneQuery<Vec>& query) {
  /// A small crowd is parted in many passes.
  constexpr std::size_t kLeastParted = 256;
  query.members = fields.required("bodies", [&](const Json& names) {
    return read_list(names, [&](const Json& name) { return bodies.read(name); });
  });
  const std::size_t count = query.members.size();
  const auto read_steps = [&](const Json& json) {
    const Json::Array& items = read_array(json);
    if (!items.empty() && !items[0].as<Json::Array>()) return std::vector<Vec>(count, read_vector<Vec>(json));
    if (items.size() != count)
      fail("has " + std::to_string(items.size()) + " vectors for " + std::to_string(count) + " bodies");
    return read_list(json, read_vector<Vec>);
  };
  const bool moves = query.kind == QueryKind::move_crowd;
  if (moves) query.steps = fields.required("by", read_steps);
  if (!moves) fields.optional("by", query.steps, read_steps);
  query.parts = !moves;
  fields.optional("part", query.parts, read_bool);
  return std::max<std::size_t>(1, (moves ? count : 0) + (query.parts ? std::max(count, kLeastParted) : 0));
}

}  // namespace carom::io
