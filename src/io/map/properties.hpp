// Custom properties, from Tiled's and LDtk's forms.
#pragma once
#include <filesystem>
#include <map>
#include <string>

#include "carom/io/map.hpp"
#include "io/map/budget.hpp"
#include "io/map/node.hpp"

namespace carom::io {

// Each of these adds only the properties that are not there yet, so read the source that takes precedence first.

/// Flattens arrays and objects into names with dots.
void add_property(Properties& properties, const std::string& name, const Json& value, Budget& budget);
void add_properties(Properties& properties, const Properties& more, Budget& budget);

/// Reads Tiled's properties, and knows the defaults of a project's classes.
class TiledProperties {
 public:
  /// `project` may be empty.
  TiledProperties(const std::filesystem::path& project, Budget& budget);

  /// `list` is the value of a "properties" key, or null.
  void add_list(Properties& properties, const Json* list) const;
  void add_defaults(Properties& properties, const std::string& type) const;
  /// A map's or a layer's own properties, and those of its class.
  Properties of(const Node& owner) const;

 private:
  void add_list(Properties& properties, const Json* list, const std::string& prefix, int depth) const;
  void add_one(Properties& properties, const Node& property, const std::string& name, int depth) const;
  void add_defaults(Properties& properties, const std::string& type, const std::string& prefix, int depth) const;

  Budget& budget_;
  Json project_;
  /// Each class's members, within the project.
  std::map<std::string, const Json*> classes_;
};

}  // namespace carom::io
