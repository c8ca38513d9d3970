#include "io/map/tiled_xml.hpp"

#include <algorithm>
#include <pugixml.hpp>
#include <string>
#include <utility>

#include "io/errors.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr int kMaxDepth = 64;
constexpr std::size_t kMaxElements = 20'000'000;

void put(Json::Object& object, std::string_view key, Json value) {
  object.push_back({std::string(key), std::move(value)});
}

/// The parser passes on the bytes of a file that claims to be UTF-8 without looking at them.
Json text_value(std::string_view text) { return {checked_utf8(text)}; }

/// Joins the runs of text that comments or CDATA sections split.
std::string text_in(pugi::xml_node element) {
  std::string text;
  for (const pugi::xml_node child : element.children()) text += child.value();
  return text;
}

Json::Object attributes_of(pugi::xml_node element) {
  Json::Object object;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    put(object, attribute.name(), text_value(attribute.value()));
  }
  return object;
}

/// The text of <data> or <chunk>, or its <tile> elements as CSV.
Json cells_in(pugi::xml_node element) {
  if (!element.child("tile")) return {text_in(element)};
  std::string csv;
  for (const pugi::xml_node tile : element.children("tile")) csv.append(tile.attribute("gid").as_string("0")) += ',';
  return {std::move(csv)};
}

void put_data(Json::Object& layer, pugi::xml_node data) {
  for (JsonMember& member : attributes_of(data)) layer.push_back(std::move(member));
  Json::Array chunks;
  for (const pugi::xml_node element : data.children("chunk")) {
    Json::Object chunk = attributes_of(element);
    put(chunk, "data", cells_in(element));
    chunks.push_back({std::move(chunk)});
  }
  if (chunks.empty()) {
    put(layer, "data", cells_in(data));
  } else {
    put(layer, "chunks", {std::move(chunks)});
  }
}

void put_image(Json::Object& owner, pugi::xml_node image) {
  constexpr std::pair<const char*, const char*> kKeys[] = {
      {"source", "image"}, {"width", "imagewidth"}, {"height", "imageheight"}, {"trans", "transparentcolor"}};
  for (const auto& [in_xml, in_json] : kKeys) {
    if (const pugi::xml_attribute value = image.attribute(in_xml)) put(owner, in_json, text_value(value.value()));
  }
}

/// The array in which JSON holds such a child; empty if it holds it alone.
std::string_view list_for(std::string_view parent, std::string_view child) {
  if (parent == "map" || parent == "group") {
    if (child == "layer" || child == "objectgroup" || child == "imagelayer" || child == "group") return "layers";
    if (child == "tileset") return "tilesets";
  }
  if (parent == "tileset" && child == "tile") return "tiles";
  if (parent == "objectgroup" && child == "object") return "objects";
  if (parent == "objecttypes") return "objecttypes";
  if (parent == "objecttype") return "properties";
  return "";
}

/// An element that waits its turn, so that deep files need no more stack.
struct WaitingElement {
  pugi::xml_node element;
  /// The "type" that JSON gives it, if XML tells that by its name.
  std::string_view type;
  Json* place = nullptr;
  int depth = 0;
};
using ChildElements = std::vector<WaitingElement>;

/// Stands in for the child until it is converted: its index, which is the only kind of number in this tree.
Json later(ChildElements& children, pugi::xml_node child, std::string_view type = "") {
  children.push_back({child, type});
  return {static_cast<double>(children.size() - 1)};
}

Json list_of(pugi::xml_node parent, const char* name, ChildElements& children) {
  Json::Array items;
  for (const pugi::xml_node child : parent.children(name)) items.push_back(later(children, child));
  return {std::move(items)};
}

/// A property or a list's item, whose value may be an attribute, text, members or items.
void put_value(Json::Object& property, pugi::xml_node element, ChildElements& children) {
  if (const pugi::xml_node members = element.child("properties")) {
    put(property, "properties", list_of(members, "property", children));
  } else if (element.child("item")) {
    put(property, "value", list_of(element, "item", children));
  } else if (!element.attribute("value")) {
    put(property, "value", text_value(element.attribute("default").value() + text_in(element)));
  }
}

void put_children(Json::Object& object, pugi::xml_node element, ChildElements& children) {
  std::vector<std::pair<std::string_view, Json::Array>> lists;
  for (const pugi::xml_node child : element.children()) {
    if (child.type() != pugi::node_element) continue;
    const std::string_view name = child.name();
    if (const std::string_view key = list_for(element.name(), name); !key.empty()) {
      auto list = std::find_if(lists.begin(), lists.end(), [&](const auto& entry) { return entry.first == key; });
      if (list == lists.end()) list = lists.emplace(list, key, Json::Array{});
      const std::string_view kind = name == "layer" ? "tilelayer" : name;
      list->second.push_back(later(children, child, key == "layers" ? kind : ""));
    } else if (name == "properties") {
      put(object, name, list_of(child, "property", children));
    } else if (name == "animation") {
      put(object, name, list_of(child, "frame", children));
    } else if (name == "data") {
      put_data(object, child);
    } else if (name == "image") {
      put_image(object, child);
    } else if (name == "ellipse" || name == "capsule" || name == "point") {
      put(object, name, {true});
    } else if (name == "polygon" || name == "polyline") {
      put(object, name, text_value(child.attribute("points").value()));
    } else if (name != "wangsets") {
      put(object, name, later(children, child));
    }
  }
  for (auto& [key, items] : lists) put(object, key, {std::move(items)});
}

Json::Object members_of(pugi::xml_node element, std::string_view type, ChildElements& children) {
  Json::Object object = attributes_of(element);
  if (!type.empty()) object.insert(object.begin(), {"type", text_value(type)});
  const std::string_view name = element.name();
  if (name == "property" || name == "item") {
    put_value(object, element, children);
  } else {
    put_children(object, element, children);
  }
  return object;
}

Json convert(pugi::xml_node root) {
  Json tree;
  std::vector<WaitingElement> waiting{{root, root.name(), &tree}};
  ChildElements children;
  while (!waiting.empty()) {
    const WaitingElement next = waiting.back();
    waiting.pop_back();
    if (next.depth > kMaxDepth) {
      fail("nested deeper than the limit of " + std::to_string(kMaxDepth) + " levels", ErrorCode::limit_exceeded);
    }
    children.clear();
    const auto wait_if_child = [&](Json& value) {
      if (const auto* index = value.as<double>()) {
        const WaitingElement& child = children[static_cast<std::size_t>(*index)];
        waiting.push_back({child.element, child.type, &value, next.depth + 1});
      }
    };
    for (JsonMember& member : next.place->value.emplace<Json::Object>(members_of(next.element, next.type, children))) {
      wait_if_child(member.value);
      if (auto* items = std::get_if<Json::Array>(&member.value.value))
        std::for_each(items->begin(), items->end(), wait_if_child);
    }
  }
  return tree;
}

[[noreturn]] void fail_to_parse(std::string_view text, const pugi::xml_parse_result& result) {
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  // The offset counts bytes of UTF-8, so it tells no place in a file of another encoding.
  if (result.encoding != pugi::encoding_utf8) fail("not valid XML: " + ascii_lower(result.description()));
  const std::string_view before = text.substr(0, static_cast<std::size_t>(result.offset));
  const bool at_end = text.find('<', before.size() + 1) == std::string_view::npos && !trimmed(text).ends_with("</map>");
  fail("line " + std::to_string(std::count(before.begin(), before.end(), '\n') + 1) +
       ": not valid XML: " + (at_end ? "the file is cut off" : ascii_lower(result.description())));
}

}  // namespace

Json parse_tiled_xml(std::string_view text) {
  if (static_cast<std::size_t>(std::count(text.begin(), text.end(), '<')) > kMaxElements) {
    fail("more XML tags than the limit of " + std::to_string(kMaxElements), ErrorCode::limit_exceeded);
  }
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size(), pugi::parse_default);
  if (!result) fail_to_parse(text, result);
  return convert(document.document_element());
}

}  // namespace carom::io
