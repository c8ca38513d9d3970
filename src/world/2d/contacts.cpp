#include "world/2d/contacts.hpp"

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "collide/2d/contact.hpp"
#include "collide/2d/contact_groups.hpp"
#include "collide/2d/map_contact.hpp"
#include "shapes/2d/mask/sprite_exit.hpp"

namespace carom {
namespace {

/// Measures the contacts of a stretch of pairs that are known to touch.
class ContactWriter {
  // Makes a fetch(body) into one for a slot's bodies and its contact.
  template <class Fetch>
  auto fetcher(Fetch fetch) const {
    return [this, fetch](std::size_t slot) {
      fetch(pairs_[slot].a.index), fetch(pairs_[slot].b.index), prefetch(list_ + slot);
    };
  }

 public:
  /// `pairs` may go on past the stretch.
  ContactWriter(const Bodies& bodies, std::span<const Pair> pairs, Contact* list, bool measure_sensors)
      : bodies_(bodies),
        extents_(bodies.extents.data()),
        flags_(bodies.flags.data()),
        pairs_(pairs.data()),
        last_(pairs.size() - 1),
        list_(list),
        unmeasured_(measure_sensors ? 0 : flag::kSensor) {}

  /// is_known(slot) may fill in a contact itself.
  template <class IsKnown>
  void run(std::size_t count, Isa isa, const IsKnown& is_known) const {
    SlotList sprites, leftovers;
    meet_in_groups(contact_kernels(isa), *this, leftovers, [&](auto& groups) {
      for (std::size_t i = 0; !bodies_.has_shapes() && (i = groups.add_while_plain(i, count, *this)) < count; ++i)
        skip(i);
      if (!bodies_.has_shapes()) return;
      // Listed by kind first, so that no later loop has a branch on which kind comes next.
      SlotList plain, convex;
      const std::uint32_t map = likely_map(pairs_[count / 2]);
      for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t a = pairs_[i].a.index, b = pairs_[i].b.index, either = flags_[a] | flags_[b];
        if (either & unmeasured_) {
          skip(i);
        } else if (!is_known(i)) {
          const bool is_plain = !(either & flag::kNotPlain), are_sprites = bodies_.are_sprites(a, b);
          const bool is_concave = (int{bodies_.has_sprite(a, b)} | int{a == map} | int{b == map}) != 0;
          plain.add_if(is_plain, i), convex.add_if(is_plain == is_concave, i);
          sprites.add_if(are_sprites, i), leftovers.add_if(is_concave != are_sprites, i);
        }
      }
      plain.for_each<16>(fetcher([&](std::uint32_t body) { prefetch(extents_ + body); }),
                         [&](std::size_t slot) { groups.add_while_plain(slot, slot + 1, *this); });
      convex.for_each<16>(fetcher([&](std::uint32_t body) { bodies_.fetch_convex(body); }), [&](std::size_t slot) {
        const std::uint32_t a = pairs_[slot].a.index, b = pairs_[slot].b.index;
        groups.add(slot, bodies_.convex[a], bodies_.pose(a), bodies_.convex[b], bodies_.pose(b));
      });
    });
    const MaskKernels& masks = mask_kernels(isa);
    measure_sprites(sprites.slots(), masks, leftovers);
    measure_others(leftovers, masks);
  }

  /// For plain bodies the wait for memory is most of the work, so the fetches are shared between this and touching().
  bool operator()(std::size_t slot, PlainPairs& group, std::size_t place) const {
    static_assert(flag::kCircle == PlainPairs::kRoundA && 2 * flag::kCircle == PlainPairs::kRoundB);
    const std::uint32_t a = pairs_[slot].a.index, b = pairs_[slot].b.index, flags_a = flags_[a], flags_b = flags_[b];
    prefetch(list_ + slot);
    prefetch(&pair_after(slot, 6 * kGroupSize));
    group.a[place] = extents_[a], group.b[place] = extents_[b];
    group.rounds[place] = (flags_a & flag::kCircle) + 2 * (flags_b & flag::kCircle);
    return !((flags_a | flags_b) & (flag::kNotPlain | unmeasured_));
  }

  void touching(std::size_t slot, const Touch& touch) const {
    if (!bodies_.has_shapes()) {
      const Pair& ahead = pair_after(slot, 3 * kGroupSize);
      prefetch(extents_ + ahead.a.index), prefetch(extents_ + ahead.b.index), prefetch(flags_ + ahead.b.index);
    }
    const auto [a, b] = pairs_[slot];
    const bool sensor = ((flags_[a.index] | flags_[b.index]) & flag::kSensor) != 0;
    list_[slot] = {
        a, b, touch.normal, touch.depth, touch.point, touch.part_a, touch.part_b, sensor, touch.wedged, touch.tile};
  }
  /// Only a bullet's pair is, and that gets the contact of its impact.
  void apart(std::size_t /*slot*/) const {}

 private:
  void skip(std::size_t slot) const { list_[slot] = {.a = pairs_[slot].a, .b = pairs_[slot].b, .sensor = true}; }

  // A map's pairs come in long stretches. It gives no body's index if there is none.
  std::uint32_t likely_map(const Pair& pair) const {
    return bodies_.map(pair.a.index) ? pair.a.index : bodies_.map(pair.b.index) ? pair.b.index : ~0u;
  }

  void measure_others(const SlotList& slots, const MaskKernels& masks) const {
    const auto fetch = [&](std::uint32_t body) {
      flags_[body] & flag::kNotPlain ? bodies_.fetch_shape(body) : prefetch(extents_ + body);
    };
    // A tile's id is read a turn late, when it has come into the cache.
    TileId unused = 0, *last_place = &unused;
    const TileId* last_id = &unused;
    slots.for_each<3>(fetcher(fetch), [&](std::size_t slot) {
      const std::uint32_t a = pairs_[slot].a.index, b = pairs_[slot].b.index;
      if (const TileId* id = measure_on_map(slot, a, b)) {
        *std::exchange(last_place, &list_[slot].tile.tile) = *std::exchange(last_id, id);
        return;
      }
      Shape spare_a, spare_b;
      touching(slot,
               touch_of(bodies_.shape(a, spare_a), bodies_.pose(a), bodies_.shape(b, spare_b), bodies_.pose(b), masks));
    });
    *last_place = *last_id;
  }

  // Spares the making of shapes and frames. It returns what touch_on_map() does.
  const TileId* measure_on_map(std::size_t slot, std::uint32_t a, std::uint32_t b) const {
    const bool map_is_b = (flags_[a] & flag::kKind) == flag::kBox;
    const std::uint32_t map = map_is_b ? b : a, box = map_is_b ? a : b;
    if ((flags_[box] & flag::kKind) != flag::kBox || !bodies_.map(map) || bodies_.angles[map] != Rotation())
      return nullptr;
    const BoxOnMap pair{*map_of(bodies_.shapes[map]), bounds_on_map(extents_[box], bodies_.position(map)), map_is_b};
    Touch touch;
    const TileId* id = touch_on_map(pair, bodies_.position(a), bodies_.position(b), touch);
    if (id) touching(slot, touch);
    return id;
  }

  CAROM_NOINLINE void measure_sprites(std::span<const std::uint16_t> slots, const MaskKernels& masks,
                                      SlotList& leftovers) const {
    const auto fetch = fetcher([&](std::uint32_t body) { bodies_.fetch_sprite(body); });
    for (std::size_t next = 0; next < slots.size();) {
      SpritePair group[kSpritesAtOnce];
      std::size_t taken[kSpritesAtOnce], count = 0;
      for (; next < slots.size() && count < kSpritesAtOnce; ++next) {
        fetch(slots[std::min(next + 2 * kSpritesAtOnce, slots.size() - 1)]);
        const std::size_t slot = taken[count] = slots[next];
        group[count] = bodies_.sprite_pair(pairs_[slot].a.index, pairs_[slot].b.index);
        if (group[count].a->blocks.count > 0 && group[count].b->blocks.count > 0) {
          ++count;
        } else {
          leftovers.add(slot);
        }
      }
      std::optional<Penetration> penetrations[kSpritesAtOnce];
      meet_sprites({group, count}, penetrations, masks);
      for (std::size_t i = 0; i < count; ++i) {
        const Extent &a = extents_[pairs_[taken[i]].a.index], &b = extents_[pairs_[taken[i]].b.index];
        if (penetrations[i]) {
          touching(taken[i], touch_of_sprites(group[i], *penetrations[i], {a.x, a.y}, {b.x, b.y}));
        } else {
          leftovers.add(taken[i]);
        }
      }
    }
  }

  const Pair& pair_after(std::size_t slot, std::size_t distance) const {
    return pairs_[std::min(slot + distance, last_)];
  }

  const Bodies& bodies_;
  const Extent* extents_;
  const std::uint8_t* flags_;
  const Pair* pairs_;
  std::size_t last_;
  Contact* list_;
  std::uint32_t unmeasured_;
};

}  // namespace

bool Contacts::reserve(std::size_t count, const Bodies& bodies) {
  return make_room(list_, count) && (!can_reuse(bodies) || make_room(previous_, count));
}

void Contacts::update(std::span<const Pair> pairs, std::span<const Impact> impacts, const Bodies& bodies,
                      Workers& workers, Isa isa, bool measure_sensors) {
  previous_.clear();
  if (can_reuse(bodies)) list_.swap(previous_);
  list_.set_size(pairs.size());
  is_indexed_ = false;
  workers.for_each_range(pairs.size(), SlotList::kStretch, [&](std::size_t begin, std::size_t end, int) {
    const Contact* old = std::partition_point(previous_.begin(), previous_.end(), [&](const Contact& contact) {
      return key_of(contact) < key_of(pairs[begin]);
    });
    const auto is_known = [&](std::size_t slot) {
      const Pair pair = pairs[begin + slot];
      const std::uint64_t key = key_of(pair);
      if (const Impact* impact = impacts.empty() ? nullptr : find_impact(impacts, key); impact && impact->passed)
        return true;
      while (old != previous_.end() && key_of(*old) < key) ++old;
      // One that was not measured has no normal.
      if (old == previous_.end() || key_of(*old) != key || old->fraction != 1 || old->normal == Vec2{} ||
          bodies.since_detect.has(pair.a.index) || bodies.since_detect.has(pair.b.index)) {
        return false;
      }
      list_[begin + slot] = *old;
      return true;
    };
    ContactWriter(bodies, pairs.subspan(begin), &list_[begin], measure_sensors).run(end - begin, isa, is_known);
  });
  add_impacts(pairs, impacts);
}

void Contacts::add_impacts(std::span<const Pair> pairs, std::span<const Impact> impacts) {
  for (const Impact& impact : impacts) {
    const auto is_earlier = [&](const Pair& pair) { return key_of(pair) < impact.key; };
    Contact& contact = list_.begin()[std::partition_point(pairs.begin(), pairs.end(), is_earlier) - pairs.begin()];
    if (impact.passed) contact = impact.contact;
    contact.fraction = impact.contact.fraction;
  }
}

}  // namespace carom
