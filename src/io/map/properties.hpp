// Custom properties, from Tiled's and LDtk's forms.
#pragma once
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "carom/io/map.hpp"
#include "io/map/budget.hpp"
#include "io/map/node.hpp"

namespace carom::io {

/// Flattens arrays and objects into names with dots. Keeps what is there already.
void add_property(Properties& properties, const std::string& name, const Json& value, Budget& budget);

/// Properties, and what inheritance must know of the structure that their flat names have lost.
struct PropertySet {
  /// Takes what it lacks from a source of lower precedence, under `prefix`. It takes a list whole or not at all.
  void inherit(const PropertySet& source, Budget& budget, const std::string& prefix = "");

  Properties flat{};
  std::set<std::string, std::less<>> lists{};
  /// For each value of a class whose defaults are yet to be added: the prefix of its members, and the class.
  std::map<std::string, std::string> classes{};
};

/// Reads Tiled's properties, and knows the defaults of a project's classes.
class TiledProperties {
 public:
  /// `project` may be empty.
  TiledProperties(const std::filesystem::path& project, Budget& budget);

  /// `list` is the value of a "properties" key, or null.
  PropertySet stated(const Json* list) const;
  /// Adds the defaults of the owner's class, and then those of the values that are of a class.
  PropertySet with_defaults(PropertySet properties, const std::string& type) const;
  /// A map's or a layer's own properties, and those of its class.
  PropertySet of(const Node& owner) const;

 private:
  void add_members(PropertySet& properties, const Json* list, const std::string& prefix) const;
  void add_typed(PropertySet& properties, const Node& property, const std::string& name) const;
  void add_value(PropertySet& properties, const Json* value, const std::string& name) const;

  Budget& budget_;
  Json project_;
  /// Each class's members, within the project.
  std::map<std::string, const Json*> classes_;
};

}  // namespace carom::io
