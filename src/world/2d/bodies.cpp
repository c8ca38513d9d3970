#include "world/2d/bodies.hpp"

#include "geometry/tolerances.hpp"

namespace carom {
namespace {

// Such a mask lies within its frame, so an anchor would spare it few candidates, and would slow every move.
bool is_small_mask(const Shape& shape) {
  const Mask* mask = shape.as<Mask>();
  return mask && block_of<MaskData>(*mask)->row_ends.lefts;
}

bool is_upright_mask(const Shape& shape, Rotation angle) {
  const Mask* mask = shape.as<Mask>();
  return mask && angle == Rotation() && mask->scale() == Vec2{1, 1};
}

// About the image's centre. Frames are often padded.
Vec2 solid_half(const MaskData& mask) {
  const Point centre = mask.centre;
  const Rect& solid = mask.hull.bounds;
  if (!mask.row_ends.lefts || solid.empty()) return narrow(centre);
  return narrow(Point{std::max(centre.x - solid.min.x, solid.max.x - centre.x),
                      std::max(centre.y - solid.min.y, solid.max.y - centre.y)});
}

// From the shape's origin. Games turn their sprites each frame, so a mask's are taken without a walk of its hull:
// within both its turned bounds and its outer disc.
Rect own_bounds(const Shape& shape, Rotation angle) {
  const Placed placed{shape, Frame::of({{}, angle})};
  if (!is_small_mask(shape)) return safe_bounds(placed);
  const auto mask = placed.mask();
  const double radius = mask->data.outer_radius * std::max(mask->pixel.x, mask->pixel.y);
  const Rect bounds = mask->pixel_frame()(mask->data.hull.bounds).within({{-radius, -radius}, {radius, radius}});
  return bounds.grown(kRotationStretch * radius);
}

}  // namespace

void Bodies::note_needs(Needs& needs, std::uint32_t /*i*/, const Shape& shape, Rotation angle) {
  if (as_plain(shape, {{}, angle})) return;
  needs.shapes = true;
  needs.sprites = needs.sprites || shape.as<Mask>();
  if (needs.anchors || shape.as<Box>() || is_small_mask(shape)) return;
  // A map's bounds change as it is edited.
  needs.anchors = shape.as<TileMap>() || is_off_centre(own_bounds(shape, {}));
}

const Shape& Bodies::shape(std::uint32_t i, Shape& spare) const {
  if (flags[i] & flag::kNotPlain) return shapes[i];
  const Extent& extent = extents[i];
  if ((flags[i] & flag::kKind) == flag::kCircle) return spare = Circle{extent.half_x};
  const Vec2 size = Vec2{extent.half_x, extent.half_y} * 2;
  return spare = rotations[i].sin() == 0 ? Box{size.x, size.y} : Box{size.y, size.x};
}

bool Bodies::has_shape(std::uint32_t i, const Shape& shape) const {
  if (const auto plain = as_plain(shape, {{}, rotations[i]}))
    return kind(i) == (plain->round ? flag::kCircle : flag::kBox) && half_of(extents[i]) == half_of(plain->extent);
  const Mask *mask = shape.as<Mask>(), *own = is_plain(i) ? nullptr : shapes[i].as<Mask>();
  return mask && own && block_of<MaskData>(*mask) == block_of<MaskData>(*own) && mask->scale() == own->scale();
}

bool Bodies::reserve_for_shapes(const Needs& /*needs*/) {
  if (!discs.resize(shapes.size(), {}) || !masks.resize(shapes.size(), nullptr) || !convex.resize(shapes.size(), {}))
    return false;
  Shape spare;
  for (std::uint32_t i = 0; !has().shapes && i < slots(); ++i) convex[i] = SmallConvex::of(shape(i, spare));
  return true;
}

void Bodies::copy_from(const Bodies& other, Copier& copy) {
  copy_store(other, copy);
  copy.by_slot(masks, other.masks), copy.by_slot(convex, other.convex), copy.by_slot(discs, other.discs);
  map_changes += copy.is_copying() ? 1 : 0;
}

void Bodies::store_shape(std::uint32_t i, const Shape& shape, const Pose& pose) {
  if ((map(i) != nullptr) != (shape.as<TileMap>() != nullptr)) ++map_changes;
  rotations[i] = pose.angle;
  set_flag(i, flag::kKind | flag::kAnchored, false);
  if (const auto plain = as_plain(shape, pose)) {
    extents[i] = plain->extent;
    flags[i] |= plain->round ? flag::kCircle : flag::kBox;
    if (!has().shapes) return;
    convex[i] = SmallConvex::of(shape);
    shapes[i] = {};
    return;
  }
  if (&shape != &shapes[i]) shapes[i] = shape;
  if (is_upright_mask(shape, pose.angle)) {
    masks[i] = block_of<MaskData>(*shape.as<Mask>());
    convex[i] = {};
    extents[i] = make_extent(pose.position, solid_half(sprite(i)));
    flags[i] |= flag::kSprite;
    discs[i] = Discs::of(shape, extents[i]);
    return;
  }
  flags[i] |= flag::kOther;
  convex[i] = SmallConvex::of(shape);
  const Rect bounds = own_bounds(shape, pose.angle);
  const bool anchored = has().anchors && !is_small_mask(shape) && is_off_centre(bounds);
  store_bounds(i, pose.position, bounds, anchored);
  discs[i] = anchored ? Discs{} : Discs::of(shape, extents[i]);
}

namespace {

struct Radii {
  double inner, outer;
};

double distance_to_segment(Point from, Point to) {
  const Point edge = to - from;
  const double along = from == to ? 0 : std::clamp(-dot(from, edge) / dot(edge, edge), 0.0, 1.0);
  return length(from + edge * along);
}

Radii radii_of(const Convex& convex) {
  double nearest_side = kInfinity, furthest_squared = 0;
  for (std::uint32_t i = 0; i < convex.count(); ++i) {
    const Point corner = convex.vertex(i);
    furthest_squared = std::max(furthest_squared, dot(corner, corner));
    if (convex.count() > 2) nearest_side = std::min(nearest_side, dot(corner, convex.axis(i)));
  }
  if (convex.count() <= 2) nearest_side = -distance_to_segment(convex.vertex(0), convex.vertex(convex.count() - 1));
  return {nearest_side + convex.radius(), std::sqrt(furthest_squared) + convex.radius()};
}

Radii radii_of(const Shape& shape) {
  if (const Mask* mask = shape.as<Mask>()) {
    const MaskData& data = *block_of<MaskData>(*mask);
    const Vec2 scale = mask->scale();
    return {data.inner_radius * std::min(scale.x, scale.y), data.outer_radius * std::max(scale.x, scale.y)};
  }
  if (const Box* box = shape.as<Box>())
    return {std::min(box->width, box->height) / 2.0, length({box->width, box->height}) / 2};
  return is_one_piece(shape) ? radii_of(*hull_of({shape, {}})) : Radii{0, kInfinity};
}

}  // namespace

Discs Discs::of(const Shape& shape, const Extent& extent) {
  // As a float, a smaller step would lose precision or be flushed to zero.
  const double step = (double{extent.half_x} + extent.half_y) * kStep;
  if (step < 1e-30) return {};
  const Radii radii = radii_of(shape);
  return {static_cast<std::uint8_t>(floor_within(radii.inner / step * (1 - kDiscSlack), 0, 255)),
          static_cast<std::uint8_t>(ceil_within(radii.outer / step * (1 + kDiscSlack), 0, 255))};
}

}  // namespace carom
