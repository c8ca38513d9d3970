// WorldIn's life, results, snapshots and drawing. All its members are instantiated here, once for each dimension.
#include "world/2d/world.hpp"
#include "world/3d/world.hpp"
#include "world/members/edits.hpp"
#include "world/members/queries.hpp"

namespace carom {

template <int N>
WorldIn<N>::WorldIn(const WorldOptions& options)
    : WorldBase(options, [](const WorldOptions& given, Isa isa) -> detail::CommonState* {
        return create<WorldState<N>>(given.allocator, given, isa);
      }) {}

template <int N>
Status WorldIn<N>::set_active_region(const std::optional<BoundsIn<N>>& region) {
  return with_state(*this, [&](WorldState<N>& world) -> Status {
    if (region) CAROM_TRY(check("region", *region));
    // So that a snapshot knows its pairs to be of another region.
    if (std::exchange(world.active_region, region) != region) world.bodies.since_detect.mark_all();
    return {};
  });
}

template <int N>
std::optional<BoundsIn<N>> WorldIn<N>::active_region() const {
  return state_of(*this) ? state_of(*this)->active_region : std::nullopt;
}

template <int N>
Status WorldIn<N>::shift_origin(VecIn<N> origin) {
  return with_state(*this, [&](WorldState<N>& world) { return carom::shift_origin(world, origin); });
}

template <int N>
Status WorldIn<N>::detect(const DetectOptions& options) {
  return with_state(*this, [&](WorldState<N>& world) { return carom::detect(world, options, nullptr); });
}

template <int N>
std::span<const ContactIn<N>> WorldIn<N>::contacts() const {
  return state_of(*this) ? state_of(*this)->contacts.list() : std::span<const ContactIn<N>>();
}

template <int N>
Result<std::size_t> WorldIn<N>::contacts_of(BodyId id, std::span<ContactIn<N>> out) const {
  return with_bodies(*this, id, [&](WorldState<N>& world) { return world.contacts.of(id, out, world.upkeep); });
}

template <int N>
Between<ContactIn<N>> WorldIn<N>::contacts_between(std::uint32_t first, std::uint32_t second) const {
  return {*this, first, second, contacts()};
}

template <int N>
Result<std::size_t> WorldIn<N>::contacts_between(std::uint32_t first, std::uint32_t second,
                                                 std::span<ContactIn<N>> out) const {
  return with_state(
      *this, [&](WorldState<N>&) -> Result<std::size_t> { return contacts_between(first, second).copy_to(out); });
}

template <int N>
Status WorldIn<N>::commit() {
  return with_state(*this, [&](WorldState<N>& world) { return prepare_query(world, {}); });
}

template <int N>
Status WorldIn<N>::save(Snapshot& snapshot) const {
  return with_state(*this, [&](WorldState<N>& world) {
    return save_into<SavedWorld<N>>(snapshot, world.allocator, [&](SavedWorld<N>& saved, Copier& copy) {
      saved.copy_records(world, copy), saved.copy_common(world, copy);
    });
  });
}

template <int N>
Status WorldIn<N>::restore(const Snapshot& snapshot) {
  return with_state(*this, [&](WorldState<N>& world) {
    return restore_from<SavedWorld<N>>(snapshot, [&](const SavedWorld<N>& saved, Copier& copy) {
      world.copy_records(saved, copy), world.copy_common(saved, copy);
      if (copy.is_copying()) world.query_index.forget_from(world.bodies.slots()), world.tracker.forget_pairs();
    });
  });
}

template <int N>
Status WorldIn<N>::debug_draw(DebugDrawIn<N>& draw) const {
  return with_state(*this, [&](WorldState<N>& world) -> Status {
    const BodiesIn<N>& bodies = world.bodies;
    // From the heap: this runs on any thread, and the host's allocator is promised one at a time.
    Array<std::pair<std::int32_t, std::uint32_t>> order(nullptr);
    Array<Vec2> points(nullptr);
    BitSet touching(nullptr);
    if (!order.reserve(bodies.size()) || !touching.grow(bodies.slots())) return out_of_memory();
    for (std::uint32_t i = 0; i < bodies.slots(); ++i) {
      if (bodies.active(i) && world.is_in_active_region(i))
        order.push_reserved({world.groups[bodies.details[i].group].z, i});
    }
    std::sort(order.begin(), order.end());
    for (const Pair& pair : world.pairs) {
      for (const BodyId id : {pair.a, pair.b}) {
        if (bodies.contains(id)) touching.set(id.index);
      }
    }
    for (const auto& [z, i] : order) {
      ShapeIn<N> spare;
      ByDimension<N, DrawStyle, DrawStyle3> style{bodies.id(i), 0, bodies.is_static(i), bodies.is_sensor(i),
                                                  touching[i]};
      style.one_way = narrow(bodies.one_way(i));
      if constexpr (N == 3) {
        draw.shape(bodies.shape(i, spare), bodies.pose(i), style);
      } else if (!draw_shape(draw, bodies.shape(i, spare), Frame::of(bodies.pose(i)), style, points)) {
        return out_of_memory();
      }
    }
    for (const ContactIn<N>& contact : world.contacts.list()) {
      // A sensor's may not have been measured.
      if (contact.normal != VecIn<N>{}) draw.contact(contact);
    }
    return {};
  });
}

template class WorldIn<2>;
template class WorldIn<3>;

}  // namespace carom
