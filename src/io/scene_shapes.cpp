#include "io/scene_shapes.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

#include "carom/collide.hpp"
#include "carom/limits.hpp"
#include "io/mask_rows.hpp"
#include "io/scene_tile_map.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr std::string_view kUnsupportedKeys[] = {"rotation"};
constexpr std::string_view kUnsupportedShapes[] = {"sphere", "mesh"};

Rotation read_angle(const Json& json) {
  if (json.as<Json::Array>() != nullptr) {
    const Json::Array& items = read_tuple(json, 2, "radians or [cosine, sine]");
    const Rotation angle = Rotation::from_cos_sin(read_number(items[0]), read_number(items[1]));
    if (!bounds_of(Circle{}, {.angle = angle})) fail("the squares of a cosine and a sine must sum to 1");
    return angle;
  }
  const float radians = read_number(json);
  if (std::abs(radians) > 1e9f) fail_expecting("radians from -1e9 to 1e9", json);
  return radians;
}

Shape read_circle(const Fields& fields, ShapeStock& /*stock*/) {
  return Circle{fields.required("radius", read_length)};
}

Shape read_box(const Fields& fields, ShapeStock& /*stock*/) {
  return fields.required("size", [](const Json& json) {
    const Json::Array& size = read_tuple(json, 2, "[width, height]");
    return Box{read_length(size[0]), read_length(size[1])};
  });
}

Shape read_capsule(const Fields& fields, ShapeStock& /*stock*/) {
  return Capsule{fields.required("from", read_vec2), fields.required("to", read_vec2),
                 fields.required("radius", read_length)};
}

Shape read_segment(const Fields& fields, ShapeStock& /*stock*/) {
  return Segment{fields.required("from", read_vec2), fields.required("to", read_vec2)};
}

template <class Outline>
Shape read_outline(const Fields& fields, ShapeStock& /*stock*/) {
  return fields.required(
      "points", [](const Json& json) { return value_or_fail(Outline::from_points(read_list(json, read_vec2))); });
}

int read_byte(const Json& json) { return static_cast<int>(read_integer(json, 0, 255)); }

Color read_color(const Json& json) {
  constexpr std::string_view kForms = R"("#rrggbb" or [red, green, blue])";
  int rgb = 0;
  if (const auto* text = json.as<std::string>()) {
    const std::string_view digits = std::string_view(*text).substr(text->starts_with('#') ? 1 : 0);
    if (digits.size() != 6 || digits.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
      fail_expecting(kForms, json);
    }
    std::from_chars(digits.data(), digits.data() + digits.size(), rgb, 16);
  } else {
    for (const Json& channel : read_tuple(json, 3, kForms)) rgb = rgb << 8 | read_byte(channel);
  }
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8), static_cast<std::uint8_t>(rgb)};
}

PixelRect read_frame(const Json& json, const Mask& image) {
  const Json::Array& items = read_tuple(json, 4, "[x, y, width, height]");
  const auto pixels = [&](std::size_t i, int least) {
    return static_cast<int>(read_integer(items[i], least, kMaxMaskSide));
  };
  const PixelRect frame{pixels(0, 0), pixels(1, 0), pixels(2, 1), pixels(3, 1)};
  if (frame.x + frame.width > image.width() || frame.y + frame.height > image.height()) {
    fail("reaches outside the image, which is " + std::to_string(image.width()) + " by " +
         std::to_string(image.height()) + " pixels");
  }
  return frame;
}

Flip read_flip(const Json& json) {
  const std::string axes = ascii_lower(trimmed(read_string(json)));
  if (axes == "x") return Flip::x;
  if (axes == "y") return Flip::y;
  if (axes == "xy") return Flip::xy;
  fail_expecting(R"("x", "y" or "xy")", json);
}

Vec2 read_scale(const Json& json) {
  const Vec2 scale = json.as<Json::Array>() != nullptr ? read_vec2(json) : Vec2{read_number(json), read_number(json)};
  if (scale.x <= 0 || scale.y <= 0) fail(R"(must be positive; to mirror a sprite, use "flip")");
  return scale;
}

Mask read_sprite_file(const Fields& fields, SpriteCache& sprites) {
  int threshold = MaskOptions{}.threshold;
  std::optional<Color> color_key;
  std::optional<PixelRect> frame;
  Flip flip = Flip::none;
  fields.optional("threshold", threshold, read_byte);
  fields.optional("color_key", color_key, read_color);
  fields.optional("flip", flip, read_flip);
  const Mask* image = fields.required(
      "file", [&](const Json& json) { return &sprites.image(read_string(json), threshold, color_key); });
  fields.optional("frame", frame, [&](const Json& json) { return read_frame(json, *image); });
  return sprites.frame(*image, frame, flip);
}

Mask read_sprite_rows(const Fields& fields, Allowance& pixels) {
  for (const std::string_view key : {"file", "threshold", "color_key", "frame", "flip"}) {
    if (fields.has(key)) fail(R"(a sprite given as "rows" takes no )" + in_quotes(key));
  }
  return fields.required("rows", [&](const Json& json) { return read_mask_rows(json, pixels); });
}

Mask scaled(Mask mask, const Fields& fields) {
  fields.optional("scale", mask, [&](const Json& json) { return value_or_fail(mask.with_scale(read_scale(json))); });
  return mask;
}

Shape read_sprite(const Fields& fields, ShapeStock& stock) {
  return scaled(fields.has("rows") ? read_sprite_rows(fields, stock.pixels) : read_sprite_file(fields, stock.sprites),
                fields);
}

Shape read_compound(const Fields& fields, ShapeStock& stock) {
  const auto read_part = [&](const Json& json) {
    Part part = read_nested_shape(json, {}, stock);
    if (part.shape.as<Compound>() != nullptr) fail("a part cannot itself be a compound");
    return part;
  };
  return fields.required(
      "parts", [&](const Json& json) { return value_or_fail(Compound::from_parts(read_list(json, read_part))); });
}

struct ShapeKind {
  std::string_view name;
  Keys keys;
  Shape (*read)(const Fields&, ShapeStock&);
};

constexpr std::string_view kCircleKeys[] = {"radius"};
constexpr std::string_view kBoxKeys[] = {"size"};
constexpr std::string_view kCapsuleKeys[] = {"from", "to", "radius"};
constexpr std::string_view kSegmentKeys[] = {"from", "to"};
constexpr std::string_view kOutlineKeys[] = {"points"};
constexpr std::string_view kSpriteKeys[] = {"file", "threshold", "color_key", "frame", "flip", "scale", "rows"};
constexpr std::string_view kCompoundKeys[] = {"parts"};
constexpr std::string_view kTileMapKeys[] = {"tiles", "layers"};

constexpr ShapeKind kShapeKinds[] = {
    {"circle", kCircleKeys, read_circle},
    {"box", kBoxKeys, read_box},
    {"capsule", kCapsuleKeys, read_capsule},
    {"segment", kSegmentKeys, read_segment},
    {"polygon", kOutlineKeys, read_outline<Polygon>},
    {"chain", kOutlineKeys, read_outline<Chain>},
    {"sprite", kSpriteKeys, read_sprite},
    {"compound", kCompoundKeys, read_compound},
    {"tilemap", kTileMapKeys, read_tile_map},
};

const ShapeKind* read_kind(const Json& json) {
  const std::string name = ascii_lower(trimmed(read_string(json)));
  for (const ShapeKind& kind : kShapeKinds) {
    if (kind.name == name) return &kind;
  }
  for (const std::string_view unsupported : kUnsupportedShapes) {
    if (unsupported == name) fail(in_quotes(name) + " is not supported by this version", ErrorCode::unsupported);
  }
  std::vector<std::string_view> names;
  for (const ShapeKind& kind : kShapeKinds) names.push_back(kind.name);
  fail(unknown_word("shape", read_string(json), names));
}

/// With no `own` kind every shape's keys pass, so that a misspelt "shape" is reported as that.
void check_keys(const Json& object, const ShapeKind* own, std::vector<std::string_view> known) {
  for (const ShapeKind& kind : kShapeKinds) {
    if (own == nullptr || own == &kind) known.insert(known.end(), kind.keys.begin(), kind.keys.end());
  }
  for (const JsonMember& member : read_object(object)) {
    if (own == nullptr || std::find(known.begin(), known.end(), member.key) != known.end()) continue;
    for (const ShapeKind& kind : kShapeKinds) {
      if (std::find(kind.keys.begin(), kind.keys.end(), member.key) == kind.keys.end()) continue;
      std::string own_keys;
      for (const std::string_view key : own->keys) own_keys += (own_keys.empty() ? "" : ", ") + in_quotes(key);
      fail(in_quotes(member.key) + " is not a key of a " + std::string(own->name) + ", which takes " + own_keys);
    }
  }
  Fields(object).check_keys(known, kUnsupportedKeys);
}

/// A measure of the work of placing a shape.
std::size_t point_count(const Shape& shape) {
  if (const auto* polygon = shape.as<Polygon>()) return polygon->points().size();
  if (const auto* chain = shape.as<Chain>()) return chain->points().size();
  std::size_t count = 1;
  if (const auto* compound = shape.as<Compound>()) {
    for (const Part& part : compound->parts()) count += point_count(part.shape);
  }
  return count;
}

const Shape* read_reference(const Json& json, const ShapeStock& stock) {
  if (stock.shared.empty()) fail(R"(a number stands for an earlier entry of "shapes", and there is none)");
  const auto last = static_cast<std::int64_t>(stock.shared.size()) - 1;
  return &stock.shared[static_cast<std::size_t>(read_integer(json, 0, last))];
}

/// `known` are the keys that `object` may have besides those of its shape.
Shape read_shape(const Json& object, std::vector<std::string_view> known, ShapeStock& stock) {
  const Fields fields(object);
  known.emplace_back("shape");
  if (!fields.has("shape")) {
    check_keys(object, nullptr, known);
  } else if (object.find("shape")->as<double>() != nullptr) {
    const Shape& shape = *fields.required("shape", [&](const Json& json) { return read_reference(json, stock); });
    const Mask* mask = shape.as<Mask>();
    if (mask != nullptr) known.emplace_back("scale");
    fields.check_keys(known, kUnsupportedKeys);
    stock.points_used.spend(point_count(shape));
    return mask != nullptr ? scaled(*mask, fields) : shape;
  }
  const ShapeKind* kind = fields.required("shape", read_kind);
  check_keys(object, kind, std::move(known));
  return kind->read(fields, stock);
}

}  // namespace

Shape read_shared_shape(const Json& object, ShapeStock& stock) { return read_shape(object, {}, stock); }

Part read_nested_shape(const Json& object, Keys other_keys, ShapeStock& stock) {
  Part part = read_placed_shape(object, other_keys, stock);
  stock.points_nested.spend(point_count(part.shape));
  return part;
}

Part read_placed_shape(const Json& object, Keys other_keys, ShapeStock& stock) {
  std::vector<std::string_view> known = {"at", "angle"};
  known.insert(known.end(), other_keys.begin(), other_keys.end());
  Part part{.shape = read_shape(object, std::move(known), stock)};
  const Fields fields(object);
  fields.optional("at", part.position, read_vec2);
  fields.optional("angle", part.angle, read_angle);
  // Whatever else the core would refuse is better found here, where the error can name the body.
  value_or_fail(bounds_of(part.shape, {part.position, part.angle}));
  return part;
}

}  // namespace carom::io
