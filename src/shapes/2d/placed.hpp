// Any shape, seen as leaves (the parts of a compound, the tiles of a map, or else itself) that are made of convex
// pieces. The rest of the narrow phase knows shapes only through these calls, but for accelerators.
#pragma once
#include <optional>
#include <tuple>

#include "base/function_ref.hpp"
#include "base/overloaded.hpp"
#include "carom/sub_shape.hpp"
#include "geometry/2d/plain.hpp"
#include "shapes/2d/compound.hpp"
#include "shapes/2d/mask/mask_data.hpp"
#include "shapes/2d/outline.hpp"
#include "shapes/2d/primitives.hpp"
#include "shapes/2d/tile_map/map_data.hpp"

namespace carom {

/// A valid shape in place, relative to some viewpoint.
struct Placed {
  const Shape& shape;
  Frame frame;
  /// The tiles of a map that count.
  Role role = Role::solid;
  bool without_one_way = false;
  /// Whether a mask's pieces are its blocks, which overlap, where it keeps them. Otherwise they are its runs.
  bool as_blocks = false;

  Placed moved(Point by) const { return {shape, frame.moved(by), role, without_one_way, as_blocks}; }
  Placed in_blocks() const { return {shape, frame, role, without_one_way, true}; }
  std::optional<PlacedMask> mask() const {
    const Mask* mask = shape.as<Mask>();
    return mask ? std::optional(PlacedMask(*mask, frame)) : std::nullopt;
  }
};

struct LeafId {
  std::uint32_t part = 0;
  TileRef tile{};
  /// A one-way tile's direction, as a unit vector in the viewpoint's frame.
  Point one_way{0, 0};
  /// Within the leaf, where a result has come down to one piece: its Convex::name().
  std::uint32_t piece = 0;

  LeafId at(std::uint32_t name) const { return {part, tile, one_way, name}; }
  SubShape sub_shape() const { return {part, 0, {tile.cell.x, tile.cell.y, tile.layer}, piece}; }
  /// The order that breaks ties.
  auto rank() const { return std::tuple(tile.layer, tile.cell.y, tile.cell.x, part); }
};

/// The tile that a result on two leaves names.
inline TileRef tile_of(const LeafId& a, const LeafId& b) { return b.tile ? b.tile : a.tile; }

struct PlainShape {
  Extent extent;
  bool round;

  Plain plain() const { return {extent, round}; }
};

/// If it is a circle, or a box at a whole number of quarter turns.
inline std::optional<PlainShape> as_plain(const Shape& shape, const Pose& pose) {
  const auto [x, y] = pose.position;
  if (const auto* circle = shape.as<Circle>()) return PlainShape{{x, y, circle->radius, circle->radius}, true};
  const auto* box = shape.as<Box>();
  if (!box) return std::nullopt;
  const float cos = std::abs(pose.angle.cos()), sin = std::abs(pose.angle.sin());
  if (cos == 1 && sin == 0) return PlainShape{{x, y, box->width / 2, box->height / 2}, false};
  if (cos == 0 && sin == 1) return PlainShape{{x, y, box->height / 2, box->width / 2}, false};
  return std::nullopt;
}

/// If it is a box that is not turned.
inline std::optional<Rect> upright_box(const Placed& placed) {
  const Box* box = placed.shape.as<Box>();
  if (!box || placed.frame.x_axis != Point{1, 0}) return std::nullopt;
  const Point half = Point{box->width, box->height} * 0.5;
  return Rect{-half, half}.moved(placed.frame.origin);
}

/// If it is a map, and all of its solid tiles count.
inline bool is_all_solid_tiles(const Placed& placed) {
  return placed.shape.as<TileMap>() && placed.role == Role::solid && !placed.without_one_way;
}

/// Visits what stands behind a valid shape: a Primitive, an Outline, a Mask, a CompoundData or a MapData. Every call
/// below has a case for each, so a new convex shape needs none of its own, and a new composite lacks them all.
template <class... Cases>
decltype(auto) visit_form(const Shape& shape, const Cases&... cases) {
  const Overloaded visit{cases...};
  return shape.visit(Overloaded{[&](const Polygon& polygon) { return visit(*block_of<Outline>(polygon)); },
                                [&](const Chain& chain) { return visit(*block_of<Outline>(chain)); },
                                [&](const Compound& compound) { return visit(*block_of<CompoundData>(compound)); },
                                [&](const TileMap& map) { return visit(*block_of<MapData>(map)); },
                                [&](const auto& other) { return visit(other); }});
}

/// What the general path must know of a shape besides its pieces.
struct ShapeTraits {
  /// It is convex, and so its own hull_of().
  bool is_one_piece = false;
  bool has_leaves = false;
  /// It collides only where it shares area, and its pieces are cut anywhere.
  bool is_pixels = false;
  /// It is segments, with nothing inside.
  bool is_lines = false;
  /// The shortest side of a pixel, and of a cell; infinite where there are none.
  double finest_pixel = kInfinity, finest_cell = kInfinity;
};

inline ShapeTraits traits_of(const Shape& shape) {
  return visit_form(
      shape, [](const Primitive auto&) { return ShapeTraits{.is_one_piece = true}; },
      [](const Outline& outline) {
        return ShapeTraits{.is_one_piece = outline.pieces.size() == 1, .is_lines = outline.axes.empty()};
      },
      [](const Mask& mask) {
        return ShapeTraits{.is_pixels = true, .finest_pixel = std::min(mask.scale().x, mask.scale().y)};
      },
      [](const CompoundData& compound) {
        return ShapeTraits{.has_leaves = true, .finest_pixel = compound.finest_pixel};
      },
      [](const MapData& map) {
        return ShapeTraits{
            .has_leaves = true, .finest_pixel = map.palette().finest_pixel, .finest_cell = map.cell_size()};
      });
}
inline bool is_one_piece(const Shape& shape) { return traits_of(shape).is_one_piece; }
inline bool has_leaves(const Shape& shape) { return traits_of(shape).has_leaves; }
inline bool is_pixels(const Shape& shape) { return traits_of(shape).is_pixels; }
inline double finest_pixel(const Shape& shape) { return traits_of(shape).finest_pixel; }

Status check(const Shape& shape);

/// Nothing for a shape with no solid pixel or tile. For a map it is only the bounds.
std::optional<Convex> hull_of(const Placed& placed);
/// Holds the shape, with few corners.
std::optional<Convex> cover_of(const Placed& placed);
/// Just the origin for a shape with no solid pixel.
Rect tight_bounds(const Placed& placed);
/// Wider by enough that shapes whose bounds are apart never test as touching, although rotations held as floats
/// are not quite rigid.
Rect safe_bounds(const Placed& placed);

// Each of these visits at least all that touches `near`, until `visit` returns false, and returns whether it never did.
bool for_each_leaf(const Placed& placed, const Convex& near, FunctionRef<bool(const Placed&, const LeafId&)> visit);
bool for_each_piece(const Placed& placed, const Convex& near, FunctionRef<bool(const Convex&)> visit);

struct LeafPair {
  const Placed &a, &b;
  const LeafId &id_a, &id_b;
};

/// The same for pairs that may touch.
bool for_each_leaf_pair(const Placed& a, const Placed& b, FunctionRef<bool(const LeafPair&)> visit);
bool for_each_piece_pair(const Placed& a, const Placed& b, FunctionRef<bool(const Convex&, const Convex&)> visit);

/// The same for pairs of pieces that may lie within `reach` of each other, which `visit` may lower.
bool for_each_piece_pair_within(const Placed& a, const Placed& b, const double& reach,
                                FunctionRef<bool(const LeafPair&, const Convex&, const Convex&)> visit);

}  // namespace carom
