#include "io/scene_roster.hpp"

#include <limits>

#include "io/scene_map.hpp"

namespace carom::io {
namespace {

constexpr std::string_view kGroupKeys[] = {"enabled", "z"};

std::int32_t read_z(const Json& json) {
  using Limits = std::numeric_limits<std::int32_t>;
  return static_cast<std::int32_t>(read_integer(json, Limits::min(), Limits::max()));
}

void read_group_keys(const Fields& fields, bool has_z, SceneGroup& group) {
  fields.check_keys(Keys(kGroupKeys).first(has_z ? 2 : 1), Foreign::of_2d(kGroupKeys));
  fields.optional("z", group.z, read_z);
  fields.optional("enabled", group.enabled, read_bool);
}

}  // namespace

const Json::Array& list_under(const Fields& fields, std::string_view key) {
  static const Json::Array kNone;
  const Json::Array* items = &kNone;
  fields.optional(key, items, [](const Json& json) { return &read_array(json); });
  return *items;
}

std::uint32_t read_bits(const Json& json) {
  return static_cast<std::uint32_t>(read_integer(json, 0, std::numeric_limits<std::uint32_t>::max()));
}

void SceneRoster::read_groups(const Fields& root, bool has_z) {
  root.check("groups", [&](const Json& json) {
    if (read_object(json).size() > std::numeric_limits<Group>::max()) {
      fail("more than the limit of " + std::to_string(std::numeric_limits<Group>::max()), ErrorCode::limit_exceeded);
    }
    for (const JsonMember& member : read_object(json)) {
      group_names_.add(member.key);
      SceneGroup group{.name = member.key, .id = static_cast<Group>(groups_.size() + 1)};
      within([&] { return in_quotes(member.key); }, [&] { read_group_keys(Fields(member.value), has_z, group); });
      groups_.push_back(std::move(group));
    }
  });
}

void SceneRoster::read_names(const Json::Array& bodies, bool has_map) {
  for (const Json& body : bodies) {
    std::string name = std::to_string(names_.size());
    within([&] { return "body " + name; }, [&] { Fields(body).optional("name", name, read_string); });
    if (has_map && name == kMapName) fail("body " + in_quotes(name) + ": that name is taken by the scene's map");
    names_.push_back(std::move(name));
  }
  if (has_map) names_.emplace_back(kMapName);
  for (const std::string& name : names_) body_names_.add(name);
}

Group SceneRoster::read_group(const Json& json) const {
  if (groups_.empty()) fail(R"(the scene declares no "groups")");
  return groups_[group_names_.read(json)].id;
}

void SceneRoster::read_ignored(const Json& json, std::size_t index) {
  for (const Json& name : read_array(json)) {
    const std::size_t other = body_names_.read(name);
    if (other == index) fail("a body cannot ignore itself");
    ignored_.emplace_back(index, other);
  }
}

}  // namespace carom::io
