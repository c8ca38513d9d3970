#include "world/2d/bodies.hpp"

namespace carom {
namespace {

bool is_off_centre(const Rect& bounds) {
  const Point centre = bounds.centre(), size = bounds.size();
  return 8 * std::max(std::abs(centre.x), std::abs(centre.y)) > std::max(size.x, size.y);
}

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
  return bounds.grown(1e-4 * radius);
}

}  // namespace

void Needs::add(const Shape& shape, Rotation angle) {
  if (as_plain(shape, {{}, angle})) return;
  shapes = true;
  sprites = sprites || shape.as<Mask>();
  if (anchors || shape.as<Box>() || is_small_mask(shape)) return;
  // A map's bounds change as it is edited.
  anchors = shape.as<TileMap>() || is_off_centre(own_bounds(shape, {}));
}

Bodies::Bodies(Allocator* allocator)
    : BodyTable(allocator),
      extents(allocator),
      angles(allocator),
      shapes(allocator),
      discs(allocator),
      masks(allocator),
      convex(allocator),
      anchors(allocator),
      extras(allocator) {}

const Shape& Bodies::shape(std::uint32_t i, Shape& spare) const {
  if (flags[i] & flag::kNotPlain) return shapes[i];
  const Extent& extent = extents[i];
  if ((flags[i] & flag::kKind) == flag::kCircle) return spare = Circle{extent.half_x};
  const Vec2 size = Vec2{extent.half_x, extent.half_y} * 2;
  return spare = angles[i].sin() == 0 ? Box{size.x, size.y} : Box{size.y, size.x};
}

Body Bodies::body(std::uint32_t i) const {
  Shape spare;
  Body body{.shape = shape(i, spare),
            .position = position(i),
            .angle = angles[i],
            .one_way = details[i].one_way ? extras[i].one_way : Vec2{},
            .bullet = is_bullet(i),
            .stop_at_solid = details[i].stop_at_solid};
  read_settings(i, body);
  return body;
}

bool Bodies::reserve(std::size_t more, Needs needs) {
  const std::size_t count = slots_after(more);
  needs = {needs.shapes || has_.shapes, needs.anchors || has_.anchors, needs.extras || has_.extras,
           needs.sprites || has_.sprites};
  if (!reserve_slots(count) || !extents.reserve(count) || !angles.reserve(count) ||
      (needs.extras && !extras.resize(std::max(count, extras.size()))) ||
      (needs.shapes && !shapes.resize(std::max(count, shapes.size()))) ||
      (needs.shapes && !(discs.resize(shapes.size(), {}) && masks.resize(shapes.size(), nullptr) &&
                         convex.resize(shapes.size(), {}))) ||
      (needs.anchors && !anchors.resize(std::max(count, anchors.size())))) {
    return false;
  }
  for (std::uint32_t i = 0; needs.shapes && !has_.shapes && i < slots(); ++i) {
    Shape spare;
    convex[i] = SmallConvex::of(shape(i, spare));
  }
  has_ = needs;
  return true;
}

BodyId Bodies::add(const Body& body, bool group_enabled) {
  const std::uint32_t i = take_slot(body);
  extents.set_size(slots());
  angles.set_size(slots());
  details[i].one_way = body.one_way != Vec2{};
  details[i].stop_at_solid = body.stop_at_solid;
  if (!body.enabled || !group_enabled) details[i].way_start = WayStart::unset;
  set_bullet(i, body.bullet);
  if (has_.extras) extras[i] = {body.one_way, body.position};
  store_shape(i, body.shape, {body.position, body.angle});
  refresh(i, group_enabled);
  return id(i);
}

void Bodies::remove(std::uint32_t i) {
  if (flags[i] & flag::kNotPlain) store_shape(i, Circle{}, {});
  free_slot(i);
}

void Bodies::place(std::span<const BodyId> ids, const Vec2* positions, bool ascending) {
  Extent* const all = extents.data();
  if (ascending && ids.back().index - ids.front().index == ids.size() - 1) {
    Extent* const run = all + ids.front().index;
    constexpr std::size_t kPerLine = kCacheLine / sizeof(Vec2), kAhead = 4096;
    std::size_t i = 0;
    for (; i + kPerLine <= ids.size(); i += kPerLine) {
      prefetch_far(run + i, kAhead), prefetch_far(run + i, kAhead + kCacheLine),
          prefetch_far(positions + i, kAhead / 2);
      CAROM_UNROLL for (std::size_t k = i; k < i + kPerLine; ++k) std::memcpy(&run[k].x, &positions[k], sizeof(Vec2));
    }
    for (; i < ids.size(); ++i) std::memcpy(&run[i].x, &positions[i], sizeof(Vec2));
  } else {
    constexpr std::size_t kAhead = 32;
    std::size_t i = 0;
    // Stores wait for their lines one at a time.
    CAROM_UNROLL for (; i + kAhead < ids.size(); ++i) {
      prefetch_far(all + ids[i + kAhead].index);
      std::memcpy(&all[ids[i].index].x, &positions[i], sizeof(Vec2));
    }
    for (; i < ids.size(); ++i) std::memcpy(&all[ids[i].index].x, &positions[i], sizeof(Vec2));
  }
  if (!has_.anchors) return;
  const std::uint8_t* const all_flags = flags.data();
  CAROM_UNROLL for (std::size_t i = 0; i < ids.size(); ++i) {
    if (all_flags[ids[i].index] & flag::kAnchored) place_anchored(ids[i].index, positions[i]);
  }
}

void Bodies::copy_from(const Bodies& other, Copier& copy) {
  copy_slots(other, copy);
  copy.by_slot(extents, other.extents), copy.by_slot(angles, other.angles), copy.by_slot(shapes, other.shapes);
  copy.by_slot(masks, other.masks), copy.by_slot(convex, other.convex);
  copy.by_slot(discs, other.discs), copy.by_slot(anchors, other.anchors), copy.by_slot(extras, other.extras);
  // After a limited copy the arrays are those of the later side, which is the world.
  if (!copy.is_limited() || !copy.is_restoring()) copy(has_, other.has_);
  map_changes += copy.is_copying() ? 1 : 0;
}

void Bodies::reshape(std::uint32_t i, const Shape& shape, Rotation angle) {
  store_shape(i, shape, {position(i), angle});
  touch(i);
}

void Bodies::place_anchored(std::uint32_t i, Vec2 position) {
  Anchor& anchor = anchors[i];
  anchor.position = position;
  const Vec2 centre = position + anchor.offset;
  // The sum was rounded.
  extents[i] = {centre.x, centre.y, anchor.half.x + std::abs(centre.x) * 0x1p-23f,
                anchor.half.y + std::abs(centre.y) * 0x1p-23f};
}

void Bodies::store_shape(std::uint32_t i, const Shape& shape, const Pose& pose) {
  if ((map(i) != nullptr) != (shape.as<TileMap>() != nullptr)) ++map_changes;
  angles[i] = pose.angle;
  set_flag(i, flag::kKind | flag::kAnchored, false);
  if (const auto plain = as_plain(shape, pose)) {
    extents[i] = plain->extent;
    flags[i] |= plain->round ? flag::kCircle : flag::kBox;
    if (!has_.shapes) return;
    convex[i] = SmallConvex::of(shape);
    shapes[i] = {};
    return;
  }
  if (&shape != &shapes[i]) shapes[i] = shape;
  const auto [x, y] = pose.position;
  if (is_upright_mask(shape, pose.angle)) {
    masks[i] = block_of<MaskData>(*shape.as<Mask>());
    convex[i] = {};
    const Vec2 half = solid_half(sprite(i));
    extents[i] = {x, y, half.x, half.y};
    flags[i] |= flag::kSprite;
    discs[i] = Discs::of(shape, extents[i]);
    return;
  }
  flags[i] |= flag::kOther;
  convex[i] = SmallConvex::of(shape);
  const Rect bounds = own_bounds(shape, pose.angle);
  const bool anchored = has_.anchors && !is_small_mask(shape) && is_off_centre(bounds);
  const Vec2 offset = anchored ? narrow(bounds.centre()) : Vec2{};
  const Vec2 half{round_up(std::max(offset.x - bounds.min.x, bounds.max.x - offset.x)),
                  round_up(std::max(offset.y - bounds.min.y, bounds.max.y - offset.y))};
  extents[i] = {x, y, half.x, half.y};
  discs[i] = anchored ? Discs{} : Discs::of(shape, extents[i]);
  if (!anchored) return;
  flags[i] |= flag::kAnchored;
  anchors[i] = {pose.position, offset, half};
  place_anchored(i, pose.position);
}

}  // namespace carom
