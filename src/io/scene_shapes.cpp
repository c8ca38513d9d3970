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
#include "io/shape_kinds.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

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

std::vector<Vec2> read_outline(const Json& json) { return read_list(json, read_vec2); }

Shape read_polygon(const Fields& fields, ShapeStock& /*stock*/) {
  std::vector<std::vector<Vec2>> outlines;
  fields.optional("holes", outlines, [](const Json& json) { return read_list(json, read_outline); });
  const std::vector<std::span<const Vec2>> holes(outlines.begin(), outlines.end());
  const auto build = [&](const Json& json) { return Polygon::from_points(read_outline(json), holes); };
  // With holes the core's message tells which outline is at fault.
  if (!holes.empty()) return value_or_fail(fields.required("points", build));
  return fields.required("points", [&](const Json& json) { return value_or_fail(build(json)); });
}

Shape read_chain(const Fields& fields, ShapeStock& /*stock*/) {
  return fields.required("points",
                         [](const Json& json) { return value_or_fail(Chain::from_points(read_outline(json))); });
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

using Kinds2 = ShapeKinds<Shape, ShapeStock>;

constexpr std::string_view kCircleKeys[] = {"radius"};
constexpr std::string_view kBoxKeys[] = {"size"};
constexpr std::string_view kCapsuleKeys[] = {"from", "to", "radius"};
constexpr std::string_view kSegmentKeys[] = {"from", "to"};
constexpr std::string_view kPolygonKeys[] = {"points", "holes"};
constexpr std::string_view kChainKeys[] = {"points"};
constexpr std::string_view kSpriteKeys[] = {"file", "threshold", "color_key", "frame", "flip", "scale", "rows"};
constexpr std::string_view kCompoundKeys[] = {"parts"};
constexpr std::string_view kTileMapKeys[] = {"tiles", "layers"};

constexpr Kinds2::Kind kKindList2[] = {
    {"circle", kCircleKeys, read_circle},     {"box", kBoxKeys, read_box},
    {"capsule", kCapsuleKeys, read_capsule},  {"segment", kSegmentKeys, read_segment},
    {"polygon", kPolygonKeys, read_polygon},  {"chain", kChainKeys, read_chain},
    {"sprite", kSpriteKeys, read_sprite},     {"compound", kCompoundKeys, read_compound},
    {"tilemap", kTileMapKeys, read_tile_map},
};
constexpr std::string_view kKindsOf3D[] = {"sphere", "mesh"};
constexpr std::string_view kBodyKeysOf3D[] = {"rotation", "matrix"};
constexpr Kinds2 kKinds2{kKindList2, Foreign::of_3d(kKindsOf3D), Foreign::of_3d(kBodyKeysOf3D)};

/// A measure of the work of placing a shape.
std::size_t point_count(const Shape& shape) {
  if (const auto* chain = shape.as<Chain>()) return chain->points().size();
  std::size_t count = 1;
  if (const auto* polygon = shape.as<Polygon>()) {
    count = polygon->points().size();
    for (const std::span<const Vec2> hole : polygon->holes()) count += hole.size();
  }
  if (const auto* compound = shape.as<Compound>()) {
    for (const Part& part : compound->parts()) count += point_count(part.shape);
  }
  return count;
}

/// `known` are the keys that `object` may have besides those of its shape.
Shape read_shape(const Json& object, std::vector<std::string_view> known, ShapeStock& stock) {
  const Shape* shared = read_shape_reference(object, stock.shared);
  if (shared == nullptr) return kKinds2.read(object, std::move(known), stock);
  const Mask* mask = shared->as<Mask>();
  known.emplace_back("shape");
  if (mask != nullptr) known.emplace_back("scale");
  const Fields fields(object);
  fields.check_keys(known, kKinds2.foreign_keys);
  stock.points_used.spend(point_count(*shared));
  return mask != nullptr ? scaled(*mask, fields) : *shared;
}

}  // namespace

Shape read_shared_shape(const Json& object, ShapeStock& stock) { return read_shape(object, {}, stock); }

Part read_nested_shape(const Json& object, Keys other_keys, ShapeStock& stock) {
  // A part of a tile is as deep as shapes go. Reading on would only use up the stack.
  if (++stock.depth > 2) fail("a part cannot itself be a compound or a map");
  Part part = read_placed_shape(object, other_keys, stock);
  --stock.depth;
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
