#include "io/map/tiled_object.hpp"

#include <algorithm>
#include <numbers>

#include "io/json_fields.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr std::size_t kMaxTemplateDepth = 16;

/// From XML's "x,y x,y".
std::vector<Point> points_in(std::string_view text) {
  std::vector<Point> points;
  while (!(text = trimmed(text)).empty()) {
    const std::size_t comma = text.find(',');
    if (comma == std::string_view::npos) fail("expected x,y but found " + in_quotes(text));
    const double x = map_number({std::string(text.substr(0, comma))});
    text = trimmed(text.substr(comma + 1));
    const std::string_view y = text.substr(0, text.find_first_of(kSpaces));
    points.push_back({x, map_number({std::string(y)})});
    text.remove_prefix(y.size());
  }
  return points;
}

std::vector<Point> read_points(const Node& object, std::string_view key) {
  const Json& json = object.required(key);
  const auto read_point = [](const Json& point) { return Point{Node(point).number("x"), Node(point).number("y")}; };
  return within(
      [&] { return in_quotes(key); },
      [&] { return json.as<std::string>() != nullptr ? points_in(read_string(json)) : read_list(json, read_point); });
}

/// Nothing if this object or template leaves the shape open.
std::optional<Figure> stated_figure(const Node& object, Point size) {
  using Kind = Figure::Kind;
  if (object.has("polygon")) return Figure{.kind = Kind::polygon, .points = read_points(object, "polygon")};
  if (object.has("polyline")) return Figure{.kind = Kind::polyline, .points = read_points(object, "polyline")};
  if (object.has("text")) return Figure{Kind::none, size};
  if (object.flag("point", false)) return Figure{Kind::rectangle};
  if (object.flag("ellipse", false)) return Figure{Kind::ellipse, size};
  if (object.flag("capsule", false)) return Figure{Kind::capsule, size};
  return std::nullopt;
}

}  // namespace

TiledObject::TiledObject(const Source& object, TiledFiles& files) : layers_{{object.node, nullptr}} {
  while (layers_.back().node.has("template")) {
    const Layer last = layers_.back();
    const std::string written = last.node.text("template");
    const TiledFiles::File& file =
        files.open(last.file != nullptr ? last.file->path.parent_path() : object.folder, written, "template");
    if (std::any_of(layers_.begin(), layers_.end(), [&](const Layer& layer) { return layer.file == &file; })) {
      fail("template " + in_quotes(written) + " includes itself");
    }
    if (layers_.size() > kMaxTemplateDepth) {
      fail("templates nest deeper than the limit of " + std::to_string(kMaxTemplateDepth), ErrorCode::limit_exceeded);
    }
    within([&] { return "template " + in_quotes(written); },
           [&] {
             layers_.push_back({Node(Node(file.tree).required("object")), &file});
           });
  }
}

const TiledObject::Layer& TiledObject::layer_with(std::string_view key) const {
  const auto found =
      std::find_if(layers_.begin(), layers_.end(), [&](const Layer& layer) { return layer.node.has(key); });
  return found != layers_.end() ? *found : layers_.front();
}

std::string TiledObject::type() const {
  for (const Layer& layer : layers_) {
    if (std::string type = class_of(layer.node); !type.empty()) return type;
  }
  return "";
}

Point TiledObject::size() const { return {with("width").number("width", 0), with("height").number("height", 0)}; }

Frame TiledObject::anchor(const Frame& projection) const {
  const Node& object = layers_.front().node;
  return turned_by(with("rotation").number("rotation", 0))
      .moved(projection(Point{object.number("x", 0), object.number("y", 0)}));
}

Figure TiledObject::figure(const Frame& projection, Budget& budget) const {
  std::optional<Figure> stated;
  for (auto layer = layers_.begin(); !stated && layer != layers_.end(); ++layer) {
    stated = stated_figure(layer->node, size());
  }
  Figure figure = std::move(stated).value_or(Figure{Figure::Kind::rectangle, size()});
  budget.points.spend(figure.points.size() + 1);
  figure.frame = anchor(projection) * Frame{projection.x_axis, projection.y_axis};
  return figure;
}

PropertySet TiledObject::stated_properties(const TiledProperties& reader, Budget& budget) const {
  PropertySet properties;
  for (const Layer& layer : layers_) properties.inherit(reader.stated(layer.node.find("properties")), budget);
  return properties;
}

std::string object_label(const Json& object, std::size_t index) {
  const auto text_of = [&](std::string_view key) {
    const Json* value = object.find(key);
    return value != nullptr && (value->as<std::string>() != nullptr || value->as<double>() != nullptr)
               ? map_text(*value)
               : "";
  };
  if (!text_of("name").empty()) return "object " + in_quotes(text_of("name"));
  return text_of("id").empty() ? "the object at index " + std::to_string(index) : "object " + in_quotes(text_of("id"));
}

std::string class_of(const Node& tile_or_object) {
  std::string type = tile_or_object.text("class");
  return type.empty() ? tile_or_object.text("type") : type;
}

Frame turned_by(double degrees) {
  return Frame::of({.angle = narrow(std::fmod(degrees, 360) * (std::numbers::pi / 180))});
}

}  // namespace carom::io
