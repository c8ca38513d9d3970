#include "world/bodies.hpp"

#include <bit>

namespace carom {
namespace {

bool is_off_centre(const Rect& bounds) {
  const Point centre = bounds.centre(), size = bounds.size();
  return 8 * std::max(std::abs(centre.x), std::abs(centre.y)) > std::max(size.x, size.y);
}

std::uint8_t clan_of(Filter filter, bool is_static) {
  if (is_static) return 1;
  if (filter.category == 0 || filter.collides_with == 0) return 2;
  const bool shuns_its_own = std::popcount(filter.category) == 1 && !(filter.category & filter.collides_with);
  return shuns_its_own ? static_cast<std::uint8_t>(3 + std::countr_zero(filter.category)) : 0;
}

}  // namespace

void Needs::add(const Shape& shape, Rotation angle) {
  if (as_plain(shape, {{}, angle})) return;
  shapes = true;
  // A map's bounds change as it is edited.
  anchors = anchors || shape.as<TileMap>() || (!shape.as<Box>() && is_off_centre(safe_bounds({shape, {}})));
}

Bodies::Bodies(Allocator* allocator)
    : extents(allocator),
      flags(allocator),
      generations(allocator),
      clans(allocator),
      angles(allocator),
      details(allocator),
      shapes(allocator),
      discs(allocator),
      anchors(allocator),
      extras(allocator),
      since_detect(allocator),
      since_query(allocator),
      roster_(allocator) {}

const Shape& Bodies::shape(std::uint32_t i, Shape& spare) const {
  if (flags[i] & flag::kNotPlain) return shapes[i];
  const Extent& extent = extents[i];
  if ((flags[i] & flag::kKind) == flag::kCircle) return spare = Circle{extent.half_x};
  const Vec2 size = Vec2{extent.half_x, extent.half_y} * 2;
  return spare = angles[i].sin() == 0 ? Box{size.x, size.y} : Box{size.y, size.x};
}

Body Bodies::body(std::uint32_t i) const {
  Shape spare;
  return {.shape = shape(i, spare),
          .position = position(i),
          .angle = angles[i],
          .filter = details[i].filter,
          .is_static = (flags[i] & flag::kStatic) != 0,
          .sensor = (flags[i] & flag::kSensor) != 0,
          .enabled = details[i].enabled,
          .group = details[i].group,
          .user_data = details[i].user_data,
          .one_way = details[i].one_way ? extras[i].one_way : Vec2{},
          .bullet = details[i].bullet};
}

bool Bodies::reserve(std::size_t more, Needs needs) {
  const std::size_t count = slots_after(more);
  needs = {needs.shapes || has_.shapes, needs.anchors || has_.anchors, needs.extras || has_.extras};
  if (!extents.reserve(count) || !flags.reserve(count) || !generations.reserve(count) || !clans.reserve(count) ||
      !angles.reserve(count) || !details.reserve(count) || !since_detect.grow(count) || !since_query.grow(count) ||
      (needs.extras && !extras.resize(std::max(count, extras.size()))) ||
      (needs.shapes && !shapes.resize(std::max(count, shapes.size()))) ||
      (needs.shapes && !discs.resize(shapes.size(), {})) ||
      (needs.anchors && !anchors.resize(std::max(count, anchors.size())))) {
    return false;
  }
  has_ = needs;
  return true;
}

BodyId Bodies::add(const Body& body, bool group_enabled) {
  std::uint32_t i = first_free_;
  if (free_count_ > 0) {
    first_free_ = static_cast<std::uint32_t>(details[i].user_data);
    --free_count_;
  } else {
    i = static_cast<std::uint32_t>(slots());
    extents.push_reserved({});
    flags.push_reserved(flag::kInactive);
    generations.push_reserved(0);
    clans.push_reserved(0);
    angles.push_reserved({});
    details.push_reserved({});
  }
  ++size_;
  ++generations[i];
  details[i] = {body.user_data, body.filter, body.group, body.enabled, false, body.one_way != Vec2{}, body.bullet};
  if (has_.extras) extras[i] = {body.one_way, body.position};
  special_changes += body.bullet ? 1 : 0;
  set_flag(i, flag::kStatic, body.is_static);
  set_flag(i, flag::kSensor, body.sensor);
  store_shape(i, body.shape, {body.position, body.angle});
  refresh(i, group_enabled);
  return id(i);
}

void Bodies::remove(std::uint32_t i) {
  special_changes += std::exchange(details[i].bullet, false) ? 1 : 0;
  store_shape(i, Circle{}, {});
  refresh(i, false);
  --size_;
  // A slot whose generations have run out is never used again, so an old id cannot come back to life.
  if (++generations[i] == 0) return;
  details[i].user_data = std::exchange(first_free_, i);
  ++free_count_;
}

void Bodies::place(std::span<const BodyId> ids, const Vec2* positions) {
  Extent* const all = extents.data();
  CAROM_UNROLL for (std::size_t i = 0; i < ids.size(); ++i)
      std::memcpy(&all[ids[i].index].x, &positions[i], sizeof(Vec2));
  if (!has_.anchors) return;
  const std::uint8_t* const all_flags = flags.data();
  CAROM_UNROLL for (std::size_t i = 0; i < ids.size(); ++i) {
    if (all_flags[ids[i].index] & flag::kAnchored) place_anchored(ids[i].index, positions[i]);
  }
}

void Bodies::copy_from(const Bodies& other, Copier& copy) {
  copy(extents, other.extents), copy(flags, other.flags), copy(generations, other.generations);
  copy(clans, other.clans), copy(angles, other.angles), copy(details, other.details);
  copy(shapes, other.shapes), copy(discs, other.discs), copy(anchors, other.anchors), copy(extras, other.extras);
  copy(size_, other.size_), copy(free_count_, other.free_count_), copy(first_free_, other.first_free_);
  copy(has_, other.has_);
  if (!copy.is_copying()) return;
  for (std::uint8_t& bits : flags) bits &= static_cast<std::uint8_t>(~flag::kAwake);
  roster_is_stale_ = true;
  ++special_changes;
  touch_all();
}

void Bodies::reshape(std::uint32_t i, const Shape& shape, Rotation angle) {
  store_shape(i, shape, {position(i), angle});
  touch(i);
}

void Bodies::refresh(std::uint32_t i, bool group_enabled) {
  const bool is_active = details[i].enabled && group_enabled;
  roster_is_stale_ = roster_is_stale_ || is_active != active(i);
  set_flag(i, flag::kInactive, !is_active);
  set_flag(i, flag::kFiltered, details[i].filter != Filter{} || details[i].ignores_some);
  clans[i] = clan_of(details[i].filter, flags[i] & flag::kStatic);
  touch(i);
}

std::optional<std::span<const std::uint32_t>> Bodies::roster() {
  if (roster_is_stale_) {
    if (!roster_.reserve(slots())) return std::nullopt;
    std::uint32_t* out = roster_.data();
    const std::uint8_t* all = flags.data();
    for (std::uint32_t i = 0, count = static_cast<std::uint32_t>(slots()); i < count; ++i) {
      *out = i;
      out += all[i] & flag::kInactive ? 0 : 1;
    }
    roster_.set_size(static_cast<std::size_t>(out - roster_.data()));
    roster_is_stale_ = false;
  }
  return roster_.span();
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
  special_changes += (map(i) != nullptr) != (shape.as<TileMap>() != nullptr) ? 1 : 0;
  angles[i] = pose.angle;
  set_flag(i, flag::kKind | flag::kAnchored, false);
  if (const auto plain = as_plain(shape, pose)) {
    extents[i] = plain->extent;
    flags[i] |= plain->round ? flag::kCircle : flag::kBox;
    if (has_.shapes) shapes[i] = {};
    return;
  }
  if (&shape != &shapes[i]) shapes[i] = shape;
  const auto [x, y] = pose.position;
  if (const Mask* mask = shape.as<Mask>(); mask && pose.angle == Rotation() && mask->scale() == Vec2{1, 1}) {
    extents[i] = {x, y, static_cast<float>(mask->width()) / 2, static_cast<float>(mask->height()) / 2};
    flags[i] |= flag::kSprite;
    discs[i] = Discs::of(shape, extents[i]);
    return;
  }
  flags[i] |= flag::kOther;
  const Rect bounds = safe_bounds({shape, Frame::of(pose, pose.position)});
  const bool anchored = has_.anchors && is_off_centre(bounds);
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
