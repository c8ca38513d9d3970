// What 2D and 3D scenes read alike: groups, names, and the settings of a body that have no geometry.
#pragma once
#include "carom/io/scene.hpp"
#include "io/name_index.hpp"

namespace carom::io {

/// The array under `key`, or an empty one.
const Json::Array& list_under(const Fields& fields, std::string_view key);
std::uint32_t read_bits(const Json& json);

class SceneRoster {
 public:
  /// Fills in these members of `scene`.
  template <class AnyScene>
  explicit SceneRoster(AnyScene& scene) : names_(scene.names), ignored_(scene.ignored), groups_(scene.groups) {}

  /// The keys that read_settings() takes, and "name".
  static constexpr std::string_view kBodyKeys[] = {"name",   "category", "collides_with", "static",
                                                   "sensor", "enabled",  "group",         "ignore"};

  /// Only groups that are drawn in layers have a "z".
  void read_groups(const Fields& root, bool has_z);
  /// Names come before the bodies, so that one can ignore a later one.
  void read_names(const Json::Array& bodies, bool has_map);
  const NameIndex& body_names() const { return body_names_; }

  /// Calls read(object, index) for each, and names the body in any error.
  template <class Read>
  void for_each_body(const Json::Array& bodies, const Read& read) const {
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      within([&] { return "body " + in_quotes(names_[i]); }, [&] { read(bodies[i], i); });
    }
  }

  template <class AnyBody>
  void read_settings(const Fields& fields, std::size_t index, AnyBody& body) {
    body.user_data = index;
    fields.optional("category", body.filter.category, read_bits);
    fields.optional("collides_with", body.filter.collides_with, read_bits);
    fields.optional("static", body.is_static, read_bool);
    fields.optional("sensor", body.sensor, read_bool);
    fields.optional("enabled", body.enabled, read_bool);
    fields.optional("group", body.group, [&](const Json& json) { return read_group(json); });
    fields.check("ignore", [&](const Json& json) { read_ignored(json, index); });
  }

 private:
  Group read_group(const Json& json) const;
  void read_ignored(const Json& json, std::size_t index);

  std::vector<std::string>& names_;
  std::vector<std::pair<std::size_t, std::size_t>>& ignored_;
  std::vector<SceneGroup>& groups_;
  NameIndex body_names_{"body"};
  NameIndex group_names_{"group"};
};

/// Reads the entries of "shapes" into `shared`, and names the entry in any error.
template <class Entry, class Read>
void read_shared_shapes(const Fields& root, std::vector<Entry>& shared, const Read& read) {
  for (const Json& shape : list_under(root, "shapes")) {
    within([&] { return "shape " + std::to_string(shared.size()); }, [&] { shared.push_back(read(shape)); });
  }
}

}  // namespace carom::io
