// The forms of the 2D shapes.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>
#include <vector>

#include "base/shared_block.hpp"
#include "carom/collide.hpp"
#include "carom/limits.hpp"
#include "io/scene/forms.hpp"
#include "io/scene/mask_rows.hpp"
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

std::vector<Vec2> read_outline(const Json& json) { return read_list(json, read_vec2); }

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

/// A measure of the work of placing a shape.
std::size_t point_count(const Shape& any) {
  return any.visit([]<class T>(const T& shape) {
    std::size_t count = 1;
    if constexpr (requires { shape.points(); }) count = shape.points().size();
    if constexpr (std::is_same_v<T, Polygon>) {
      for (const std::span<const Vec2> hole : shape.holes()) count += hole.size();
    } else if constexpr (std::is_same_v<T, Compound>) {
      for (const Part& part : shape.parts()) count += point_count(part.shape);
    }
    return count;
  });
}

Part read_part(const Json& object, Keys other_keys, ShapeStock& stock) {
  std::vector<std::string_view> known = {"at", "angle"};
  known.insert(known.end(), other_keys.begin(), other_keys.end());
  Part part{.shape = read_shape(object, known, stock)};
  const Fields fields(object);
  fields.optional("at", part.position, read_vec2);
  fields.optional("angle", part.angle, read_angle);
  // Whatever else the core would refuse is better found here, where the error can name the body.
  value_or_fail(bounds_of(part.shape, {part.position, part.angle}));
  return part;
}

}  // namespace

template <>
struct Form<Circle> {
  static constexpr std::string_view kName = "circle", kKeys[] = {"radius"};

  static Circle read(const Fields& fields, ShapeStock& /*stock*/) { return {fields.required("radius", read_length)}; }
  static void write(const Circle& circle, JsonOut& out, ShapeWriter& /*writer*/) {
    put(out, "radius", json_of(circle.radius));
  }
};

template <>
struct Form<Box> {
  static constexpr std::string_view kName = "box", kKeys[] = {"size"};

  static Box read(const Fields& fields, ShapeStock& /*stock*/) {
    return fields.required("size", [](const Json& json) {
      const Json::Array& size = read_tuple(json, 2, "[width, height]");
      return Box{read_length(size[0]), read_length(size[1])};
    });
  }
  static void write(const Box& box, JsonOut& out, ShapeWriter& /*writer*/) {
    put(out, "size", json_of(Vec2{box.width, box.height}));
  }
};

template <>
struct Form<Capsule> : CapsuleForm<Capsule> {};

template <>
struct Form<Segment> {
  static constexpr std::string_view kName = "segment", kKeys[] = {"from", "to"};

  static Segment read(const Fields& fields, ShapeStock& /*stock*/) {
    return {fields.required("from", read_vec2), fields.required("to", read_vec2)};
  }
  static void write(const Segment& segment, JsonOut& out, ShapeWriter& /*writer*/) {
    put(out, "from", json_of(segment.from));
    put(out, "to", json_of(segment.to));
  }
};

template <>
struct Form<Polygon> {
  static constexpr std::string_view kName = "polygon", kKeys[] = {"points", "holes"};

  static Polygon read(const Fields& fields, ShapeStock& /*stock*/) {
    std::vector<std::vector<Vec2>> outlines;
    fields.optional("holes", outlines, [](const Json& json) { return read_list(json, read_outline); });
    const std::vector<std::span<const Vec2>> holes(outlines.begin(), outlines.end());
    const auto build = [&](const Json& json) { return Polygon::from_points(read_outline(json), holes); };
    // With holes the core's message tells which outline is at fault.
    if (!holes.empty()) return value_or_fail(fields.required("points", build));
    return fields.required("points", [&](const Json& json) { return value_or_fail(build(json)); });
  }
  static void write(const Polygon& polygon, JsonOut& out, ShapeWriter& writer) {
    put(out, "points", writer.list_of(polygon.points()));
    JsonOut::array_t holes;
    for (const std::span<const Vec2> hole : polygon.holes()) holes.push_back(writer.list_of(hole));
    if (!holes.empty()) put(out, "holes", std::move(holes));
  }
  static const void* identity(const Polygon& polygon) { return polygon.points().data(); }
};

template <>
struct Form<Chain> {
  static constexpr std::string_view kName = "chain", kKeys[] = {"points"};

  static Chain read(const Fields& fields, ShapeStock& /*stock*/) {
    return fields.required("points",
                           [](const Json& json) { return value_or_fail(Chain::from_points(read_outline(json))); });
  }
  static void write(const Chain& chain, JsonOut& out, ShapeWriter& writer) {
    put(out, "points", writer.list_of(chain.points()));
  }
  static const void* identity(const Chain& chain) { return chain.points().data(); }
};

template <>
struct Form<Mask> {
  static constexpr std::string_view kName = "sprite", kUseKeys[] = {"scale"};
  static constexpr std::string_view kKeys[] = {"file", "threshold", "color_key", "frame", "flip", "scale", "rows"};

  static Mask read(const Fields& fields, ShapeStock& stock) {
    return fields.has("rows") ? read_sprite_rows(fields, stock.pixels) : read_sprite_file(fields, stock.sprites);
  }
  static void write(const Mask& mask, JsonOut& out, ShapeWriter& writer) {
    JsonOut::array_t rows;
    for (int y = 0; y < mask.height(); ++y) rows.push_back(writer.string_of(mask_row_text(mask, y)));
    put(out, "rows", std::move(rows));
  }
  static const void* identity(const Mask& mask) { return detail::Access::handle(mask).get(); }
  static Mask read_use(Mask mask, const Fields& fields) {
    fields.optional("scale", mask, [&](const Json& json) { return value_or_fail(mask.with_scale(read_scale(json))); });
    return mask;
  }
  static void write_use(const Mask& mask, JsonOut& out) { put(out, "scale", mask.scale(), {1, 1}); }
};

template <>
struct Form<Compound> {
  static constexpr std::string_view kName = "compound", kKeys[] = {"parts"};

  static Compound read(const Fields& fields, ShapeStock& stock) {
    const auto read_item = [&](const Json& json) {
      Part part = read_nested_shape(json, {}, stock);
      if (part.shape.as<Compound>() != nullptr) fail("a part cannot itself be a compound");
      return part;
    };
    return fields.required(
        "parts", [&](const Json& json) { return value_or_fail(Compound::from_parts(read_list(json, read_item))); });
  }
  static void write(const Compound& compound, JsonOut& out, ShapeWriter& writer) {
    JsonOut::array_t parts;
    for (const Part& part : compound.parts())
      writer.write(parts.emplace_back(), part.shape, Pose{part.position, part.angle});
    put(out, "parts", std::move(parts));
  }
  static const void* identity(const Compound& compound) { return compound.parts().data(); }
};

template <>
struct Form<TileMap> {
  static constexpr std::string_view kName = "tilemap", kKeys[] = {"tiles", "layers"};
  static constexpr auto read = read_tile_map;
  static constexpr auto write = write_tile_map;

  static const void* identity(const TileMap& map) { return detail::Access::handle(map).get(); }
};

using Forms2 = Forms<Shape, ShapeStock, Shape::Kinds>;

Keys shape_names_2d() { return Forms2::kNames; }

std::string_view shape_name(const Shape& shape) { return Forms2::name_of(shape); }

Shape read_shape(const Json& object, Keys other_keys, ShapeStock& stock) {
  static constexpr std::string_view kKeysOf3D[] = {"rotation", "matrix"};
  Shape shape = Forms2::read(object, other_keys, stock, Foreign::of_3d(shape_names_3d()), Foreign::of_3d(kKeysOf3D));
  if (read_shape_index(object, stock.shared.size())) stock.points_used.spend(point_count(shape));
  return shape;
}

Part read_nested_shape(const Json& object, Keys other_keys, ShapeStock& stock) {
  // A part of a tile is as deep as shapes go. Reading on would only use up the stack.
  if (++stock.depth > 2) fail("a part cannot itself be a compound or a map");
  Part part = read_part(object, other_keys, stock);
  --stock.depth;
  stock.points_nested.spend(point_count(part.shape));
  return part;
}

Body read_placed_shape(const Json& object, Keys other_keys, ShapeStock& stock, Scene& /*scene*/) {
  Part part = read_part(object, other_keys, stock);
  return {.shape = std::move(part.shape), .position = part.position, .angle = part.angle};
}

void ShapeWriter::write(JsonOut& out, const Shape& shape, const Pose& pose) {
  values.spend(2);
  Forms2::write(shape, out, *this);
  put(out, "at", pose.position, {});
  put(out, "angle", pose.angle, {});
}

}  // namespace carom::io
