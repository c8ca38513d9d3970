#include "io/map/properties.hpp"

#include "io/files.hpp"
#include "io/json_fields.hpp"
#include "io/map/reading.hpp"

namespace carom::io {
namespace {

constexpr int kMaxClassDepth = 32;
/// Charged for each step, so that classes which hold each other many times over cannot take long.
constexpr std::size_t kStepCost = 32;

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

void add_properties(Properties& properties, const Properties& more, Budget& budget) {
  for (const auto& [name, text] : more.values) {
    budget.text.spend(name.size() + text.size() + kStepCost);
    properties.values.try_emplace(name, text);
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

void TiledProperties::add_list(Properties& properties, const Json* list) const {
  within([] { return in_quotes("properties"); }, [&] { add_list(properties, list, "", 0); });
}

void TiledProperties::add_defaults(Properties& properties, const std::string& type) const {
  within([&] { return "class " + in_quotes(type); }, [&] { add_defaults(properties, type, "", 0); });
}

Properties TiledProperties::of(const Node& owner) const {
  Properties properties;
  add_list(properties, owner.find("properties"));
  add_defaults(properties, owner.text("class"));
  return properties;
}

void TiledProperties::add_list(Properties& properties, const Json* list, const std::string& prefix, int depth) const {
  if (list == nullptr) return;
  // JSON had an object here before Tiled 1.2.
  if (const auto* members = list->as<Json::Object>()) {
    for (const JsonMember& member : *members) add_property(properties, prefix + member.key, member.value, budget_);
    return;
  }
  for (const Json& json : read_array(*list)) {
    const Node property(json);
    add_one(properties, property, prefix + property.text("name"), depth);
  }
}

void TiledProperties::add_one(Properties& properties, const Node& property, const std::string& name, int depth) const {
  budget_.text.spend(name.size() + kStepCost);
  const std::string type = property.word("type");
  const Json* value = property.find("value");
  if (type == "class") {
    // XML lists the members as properties, and JSON as an object.
    const bool has_members = value != nullptr && value->as<Json::Object>() != nullptr;
    add_list(properties, has_members ? value : property.find("properties"), name + ".", depth);
    const char* key = property.has("propertytype") ? "propertytype" : "propertyType";
    add_defaults(properties, property.text(key), name + ".", depth + 1);
  } else if (type == "list") {
    const Json::Array* items = value != nullptr ? value->as<Json::Array>() : nullptr;
    for (std::size_t i = 0; items != nullptr && i < items->size(); ++i) {
      add_one(properties, Node((*items)[i]), name + "." + std::to_string(i), depth);
    }
  } else if (value != nullptr) {
    add_property(properties, name, *value, budget_);
  }
}

void TiledProperties::add_defaults(Properties& properties, const std::string& type, const std::string& prefix,
                                   int depth) const {
  if (depth > kMaxClassDepth) fail("the class " + in_quotes(type) + " includes itself");
  if (const auto found = classes_.find(type); found != classes_.end())
    add_list(properties, found->second, prefix, depth);
}

}  // namespace carom::io
