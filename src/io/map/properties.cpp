#include "io/map/properties.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "io/json_fields.hpp"
#include "io/map/reading.hpp"

namespace carom::io {
namespace {

/// Classes and lists within each other. Reading them recurses, and must fit a small stack.
constexpr int kMaxClassDepth = 16;
/// Charged for each step, so that classes which hold each other many times over cannot take long.
constexpr std::size_t kStepCost = 32;

bool is_too_deep(const std::string& name) { return std::count(name.begin(), name.end(), '.') > kMaxClassDepth; }

void check_depth(const std::string& name) {
  if (!is_too_deep(name)) return;
  fail("classes and lists nest deeper than the limit of " + std::to_string(kMaxClassDepth), ErrorCode::limit_exceeded);
}

}  // namespace

void add_property(Properties& properties, const std::string& name, const Json& value, Budget& budget) {
  budget.text.spend(name.size() + kStepCost);
  if (const auto* members = value.as<Json::Object>()) {
    for (const JsonMember& member : *members) add_property(properties, name + "." + member.key, member.value, budget);
  } else if (const auto* items = value.as<Json::Array>()) {
    for (std::size_t i = 0; i < items->size(); ++i) {
      add_property(properties, name + "." + std::to_string(i), (*items)[i], budget);
    }
  } else if (value.as<std::monostate>() == nullptr) {
    std::string text = map_text(value);
    budget.text.spend(text.size());
    properties.values.try_emplace(name, std::move(text));
  }
}

void PropertySet::inherit(const PropertySet& source, Budget& budget, const std::string& prefix) {
  // By a list or a plain value of that name, or of a name that it lies under.
  const auto is_hidden = [&](std::string_view name) {
    budget.text.spend(name.size() + kStepCost);
    for (std::size_t end = prefix.size(); end < name.size();) {
      end = std::min(name.find('.', end + 1), name.size());
      const std::string_view owner = name.substr(0, end);
      if (lists.contains(owner) || (flat.values.contains(owner) && source.lists.contains(owner.substr(prefix.size()))))
        return true;
    }
    return false;
  };
  for (const auto& [name, text] : source.flat.values) {
    budget.text.spend(text.size());
    if (!is_hidden(prefix + name)) flat.values.try_emplace(prefix + name, text);
  }
  for (const auto& [name, type] : source.classes) {
    if (!is_hidden(prefix + name)) classes.try_emplace(prefix + name, type);
  }
  for (const std::string& name : source.lists) {
    if (!is_hidden(prefix + name)) lists.insert(prefix + name);
  }
}

TiledProperties::TiledProperties(const std::filesystem::path& project, Budget& budget) : budget_(budget) {
  if (project.empty()) return;
  within([&] { return path_text(project); },
         [&] {
           project_ = read_tree(project);
           const Json::Array* types = project_.as<Json::Array>();
           if (types == nullptr) {
             const Node root(project_);
             if (!root.has("propertyTypes") && !root.has("folders") && root.text("type") != "objecttypes") {
               fail("is neither a Tiled project nor an object types file");
             }
             types = &root.list(root.has("objecttypes") ? "objecttypes" : "propertyTypes");
           }
           for (const Json& json : *types) {
             const Node type(json);
             classes_.emplace(type.text("name"), type.find(type.has("members") ? "members" : "properties"));
           }
         });
}

PropertySet TiledProperties::stated(const Json* list) const {
  PropertySet properties;
  within([] { return in_quotes("properties"); }, [&] { add_members(properties, list, ""); });
  return properties;
}

PropertySet TiledProperties::with_defaults(PropertySet properties, const std::string& type) const {
  if (!type.empty()) properties.classes.emplace("", type);
  // A prefix sorts before those that extend it, so what a class sets in its members comes before their own defaults.
  while (!properties.classes.empty()) {
    const auto value = properties.classes.extract(properties.classes.begin());
    const auto found = classes_.find(value.mapped());
    if (found == classes_.end()) continue;
    within([&] { return "class " + in_quotes(value.mapped()); },
           [&] {
             if (is_too_deep(value.key())) fail("it includes itself");
             properties.inherit(stated(found->second), budget_, value.key());
           });
  }
  return properties;
}

PropertySet TiledProperties::of(const Node& owner) const {
  return with_defaults(stated(owner.find("properties")), owner.text("class"));
}

void TiledProperties::add_members(PropertySet& properties, const Json* list, const std::string& prefix) const {
  if (list == nullptr) return;
  check_depth(prefix);
  // JSON has an object for the members of a class, and had one for all properties before Tiled 1.2.
  if (const auto* members = list->as<Json::Object>()) {
    for (const JsonMember& member : *members) add_value(properties, &member.value, prefix + member.key);
    return;
  }
  for (const Json& json : read_array(*list)) {
    const Node property(json);
    add_typed(properties, property, prefix + property.text("name"));
  }
}

void TiledProperties::add_typed(PropertySet& properties, const Node& property, const std::string& name) const {
  budget_.text.spend(name.size() + kStepCost);
  const std::string type = property.word("type");
  const Json* value = property.find("value");
  if (type == "class") {
    const bool has_members = value != nullptr && value->as<Json::Object>() != nullptr;
    add_members(properties, has_members ? value : property.find("properties"), name + ".");
    properties.classes.emplace(name + ".",
                               property.text(property.has("propertytype") ? "propertytype" : "propertyType"));
  } else if (type == "list" && (value == nullptr || value->as<Json::Array>() == nullptr)) {
    properties.lists.insert(name);
  } else {
    add_value(properties, value, name);
  }
}

void TiledProperties::add_value(PropertySet& properties, const Json* value, const std::string& name) const {
  if (value == nullptr) return;
  budget_.text.spend(name.size() + kStepCost);
  if (value->as<Json::Object>() != nullptr) return add_members(properties, value, name + ".");
  const auto* items = value->as<Json::Array>();
  if (items == nullptr) return add_property(properties.flat, name, *value, budget_);
  check_depth(name);
  properties.lists.insert(name);
  for (std::size_t i = 0; i < items->size(); ++i) {
    const Json& item = (*items)[i];
    if (item.find("value") != nullptr || item.find("type") != nullptr) {
      add_typed(properties, Node(item), name + "." + std::to_string(i));
    } else {
      add_value(properties, &item, name + "." + std::to_string(i));
    }
  }
}

}  // namespace carom::io
