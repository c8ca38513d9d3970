#include "world/2d/bodies.hpp"

#include "carom/collide.hpp"
#include "world/3d/bodies.hpp"

namespace carom {

template <int N>
BodyIn<N> BodyStore<N>::body(std::uint32_t i) const {
  ShapeIn<N> spare;
  const BodyDetails& own = details[i];
  BodyIn<N> body{self().shape(i, spare), position(i), rotations[i], own.filter, is_static(i), is_sensor(i)};
  body.enabled = own.enabled, body.group = own.group, body.user_data = own.user_data;
  body.one_way = own.one_way ? extras[i].one_way : Vec{};
  body.bullet = is_bullet(i), body.stop_at_solid = own.stop_at_solid;
  return body;
}

template <int N>
bool BodyStore<N>::is_in(std::uint32_t i, const BoundsIn<N>& region) const {
  const Axes<N> centre = centre_of(extents[i]), half = half_of(extents[i]);
  const Axes<N> low = axes_of(region.min), high = axes_of(region.max);
  bool is_well_within = true;
  for (int axis = 0; axis < N; ++axis)
    is_well_within &= centre[axis] - half[axis] > low[axis] && centre[axis] + half[axis] < high[axis];
  if (is_well_within || !loose_rect(extents[i]).meets(widen(region))) return is_well_within;
  ShapeIn<N> spare;
  return widen(bounds_of(self().shape(i, spare), pose(i)).value()).meets(widen(region));
}

template <int N>
PointIn<N> BodyStore<N>::turned_one_way(std::uint32_t i) const {
  if constexpr (N == 2) {
    return unit(Frame::of({{}, rotations[i]}).rotate(widen(extras[i].one_way)));
  } else {
    return unit(Basis::of(rotations[i])(widen(extras[i].one_way)));
  }
}

template <int N>
bool BodyStore<N>::reserve(std::size_t more, Needs needs) {
  const std::size_t count = slots_after(more);
  const auto grow = [&](auto& array, bool is_needed) {
    return !is_needed || array.resize(std::max(count, array.size()));
  };
  needs = {needs.shapes || has_.shapes, needs.anchors || has_.anchors, needs.extras || has_.extras,
           needs.sprites || has_.sprites, std::max(needs.mesh_slots, has_.mesh_slots)};
  if (!reserve_slots(count) || !extents.reserve(count) || !rotations.reserve(count) || !grow(extras, needs.extras) ||
      !grow(anchors, needs.anchors) || !grow(shapes, needs.shapes) ||
      (needs.shapes && !self().reserve_for_shapes(needs))) {
    return false;
  }
  has_ = needs;
  return true;
}

template <int N>
BodyId BodyStore<N>::add(const BodyIn<N>& body, bool group_enabled) {
  const std::uint32_t i = take_slot();
  extents.set_size(slots()), rotations.set_size(slots());
  const WayStart start = body.enabled && group_enabled ? WayStart::added : WayStart::unset;
  details[i] = {body.user_data, body.filter,           body.group,         body.enabled,
                false,          body.one_way != Vec{}, body.stop_at_solid, start};
  set_flag(i, flag::kStatic, body.is_static), set_flag(i, flag::kSensor, body.sensor), set_bullet(i, body.bullet);
  if (has_.extras) extras[i] = {body.one_way, body.position};
  self().store_shape(i, body.shape, pose_of(body));
  refresh(i, group_enabled);
  return id(i);
}

template <int N>
void BodyStore<N>::remove(std::uint32_t i) {
  if (!is_plain(i)) self().store_shape(i, {}, {});
  free_slot(i);
}

template <int N>
void BodyStore<N>::place(std::span<const BodyId> ids, const Vec* positions, bool ascending) {
  ExtentIn<N>* const all = extents.data();
  const std::size_t count = ids.size();
  std::size_t i = 0;
  if (ascending && ids.back().index - ids.front().index == count - 1) {
    ExtentIn<N>* const run = all + ids.front().index;
    // An extent is twice the size of a position.
    constexpr std::size_t kPerLine = kCacheLine / sizeof(Vec), kAhead = 4096;
    for (; i + kPerLine <= count; i += kPerLine) {
      prefetch_far(run + i, kAhead), prefetch_far(run + i, kAhead + kCacheLine),
          prefetch_far(positions + i, kAhead / 2);
      CAROM_UNROLL for (std::size_t k = i; k < i + kPerLine; ++k) set_centre(run[k], positions[k]);
    }
  } else {
    constexpr std::size_t kAhead = 32;
    // Stores wait for their lines one at a time.
    CAROM_UNROLL for (; i + kAhead < count; ++i) {
      prefetch_far(all + ids[i + kAhead].index);
      set_centre(all[ids[i].index], positions[i]);
    }
  }
  for (; i < count; ++i) set_centre(all[ids[i].index], positions[i]);
  if (!has_.anchors) return;
  const std::uint8_t* const all_flags = flags.data();
  CAROM_UNROLL for (i = 0; i < count; ++i) {
    if (all_flags[ids[i].index] & flag::kAnchored) place_anchored(ids[i].index, positions[i]);
  }
}

template <int N>
void BodyStore<N>::place_anchored(std::uint32_t i, Vec position) {
  Anchor& anchor = anchors[i];
  anchor.position = position;
  const Vec centre = position + anchor.offset;
  // The sum was rounded.
  Axes<N> rounding = axes_of(centre);
  for (float& part : rounding) part = std::abs(part) * std::numeric_limits<float>::epsilon();
  extents[i] = make_extent(centre, anchor.half + vec_of(rounding));
  self().anchor_moved(i, position);
}

template <int N>
bool BodyStore<N>::is_off_centre(const RectIn<N>& bounds) {
  const auto centre = axes_of(bounds.centre()), size = axes_of(bounds.size());
  const double longest = *std::max_element(size.begin(), size.end());
  return std::any_of(centre.begin(), centre.end(), [&](double part) { return 8 * std::abs(part) > longest; });
}

template <int N>
void BodyStore<N>::store_bounds(std::uint32_t i, Vec position, const RectIn<N>& bounds, bool anchored) {
  const Vec offset = anchored ? narrow(bounds.centre()) : Vec{}, half = half_to_hold(bounds, offset);
  extents[i] = make_extent(position, half);
  if (!anchored) return;
  flags[i] |= flag::kAnchored;
  anchors[i] = {position, offset, half};
  place_anchored(i, position);
}

template <int N>
void BodyStore<N>::copy_store(const BodyStore& other, Copier& copy) {
  copy_slots(other, copy);
  copy.by_slot(extents, other.extents), copy.by_slot(rotations, other.rotations), copy.by_slot(shapes, other.shapes);
  copy.by_slot(anchors, other.anchors), copy.by_slot(extras, other.extras);
  // After a limited copy the arrays are those of the later side, which is the world.
  if (!copy.is_limited() || !copy.is_restoring()) copy(has_, other.has_);
}

template class BodyStore<2>;
template class BodyStore<3>;

}  // namespace carom
