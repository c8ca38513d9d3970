// The contacts of a stretch of 2D pairs that are known to touch.
#include "collide/2d/contact.hpp"
#include "collide/2d/map_contact.hpp"
#include "shapes/2d/mask/sprite_exit.hpp"
#include "world/2d/narrow_phase.hpp"

namespace carom {
namespace {

static_assert(ContactStretch<2>::kLongest <= SlotList::kStretch);

class ContactWriter {
  // Makes a fetch(body) into one for a slot's bodies and its contact.
  template <class Fetch>
  auto fetcher(Fetch fetch) const {
    return [this, fetch](std::size_t slot) {
      fetch(pairs_[slot].a.index), fetch(pairs_[slot].b.index), prefetch(list_ + slot);
    };
  }

 public:
  ContactWriter(const NarrowPhase& narrow_phase, const ContactStretch<2>& stretch)
      : narrow_phase_(narrow_phase),
        bodies_(narrow_phase.bodies),
        extents_(bodies_.extents.data()),
        flags_(bodies_.flags.data()),
        pairs_(stretch.pairs.data()),
        last_(stretch.pairs.size() - 1),
        list_(stretch.list),
        unmeasured_(stretch.unmeasured) {}

  void run(ContactStretch<2>& stretch) const {
    const std::size_t count = stretch.count;
    SlotList sprites, leftovers;
    meet_in_groups(narrow_phase_.convex_kernels, *this, leftovers, [&](auto& groups) {
      // Plain pairs go straight into their groups, for as long as there are no others.
      std::size_t i = 0;
      for (; (i = groups.add_while_plain(i, count, *this)) < count; stretch.skip(i++)) {
        if (!((flags_[pairs_[i].a.index] | flags_[pairs_[i].b.index]) & unmeasured_)) break;
      }
      // The rest are listed by kind first, so that no later loop has a branch on which kind comes next.
      SlotList plain, convex;
      // A map's pairs come in long stretches, so one pair is enough to find it by.
      const std::uint32_t map = bodies_.upright_map_of(pairs_[count / 2].a.index, pairs_[count / 2].b.index);
      for (; i < count; ++i) {
        const std::uint32_t a = pairs_[i].a.index, b = pairs_[i].b.index, either = flags_[a] | flags_[b];
        if (either & unmeasured_) {
          stretch.skip(i);
        } else if (!stretch.is_known(i)) {
          const bool is_plain = !(either & flag::kNotPlain), are_sprites = bodies_.are_sprites(a, b);
          const bool is_concave = (int{bodies_.has_sprite(a, b)} | int{a == map} | int{b == map}) != 0;
          plain.add_if(is_plain, i), convex.add_if(is_plain == is_concave, i);
          sprites.add_if(are_sprites, i), leftovers.add_if(is_concave != are_sprites, i);
        }
      }
      plain.for_each<16>(fetcher([&](std::uint32_t body) { prefetch(extents_ + body); }),
                         [&](std::size_t slot) { groups.add_while_plain(slot, slot + 1, *this); });
      narrow_phase_.add_convex(convex, groups, [&](std::size_t slot) {
        return prefetch(list_ + slot), std::pair(pairs_[slot].a.index, pairs_[slot].b.index);
      });
    });
    measure_sprites(sprites.slots(), leftovers);
    measure_others(leftovers);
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
    const Pair &pair = pairs_[slot], &ahead = pair_after(slot, 3 * kGroupSize);
    prefetch(extents_ + ahead.a.index), prefetch(extents_ + ahead.b.index), prefetch(flags_ + ahead.b.index);
    list_[slot] = contact_of(pair, touch, ((flags_[pair.a.index] | flags_[pair.b.index]) & flag::kSensor) != 0);
  }
  /// Only a bullet's pair is, and that gets the contact of its impact.
  void apart(std::size_t /*slot*/) const {}

 private:
  void measure_others(const SlotList& slots) const {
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
      touching(slot, narrow_phase_.contact_now(a, b));
    });
    *last_place = *last_id;
  }

  // Spares the making of shapes and frames. It returns what touch_on_map() does.
  const TileId* measure_on_map(std::size_t slot, std::uint32_t a, std::uint32_t b) const {
    const std::uint32_t map = bodies_.upright_map_of(a, b), box = a ^ b ^ map;
    if (map == kNobody || bodies_.kind(box) != flag::kBox) return nullptr;
    const BoxOnMap pair{*map_of(bodies_.shapes[map]), bounds_on_map(extents_[box], bodies_.position(map)), map == b};
    Touch touch;
    const TileId* id = touch_on_map(pair, bodies_.position(a), bodies_.position(b), touch);
    if (id) touching(slot, touch);
    return id;
  }

  CAROM_NOINLINE void measure_sprites(std::span<const std::uint16_t> slots, SlotList& leftovers) const {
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
      meet_sprites({group, count}, penetrations, narrow_phase_.masks);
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

  const NarrowPhase& narrow_phase_;
  const Bodies& bodies_;
  const Extent* extents_;
  const std::uint8_t* flags_;
  const Pair* pairs_;
  std::size_t last_;
  Contact* list_;
  std::uint32_t unmeasured_;
};

}  // namespace

void NarrowPhase::measure(ContactStretch<2> stretch) const { ContactWriter(*this, stretch).run(stretch); }

Touch NarrowPhase::contact_now(std::uint32_t a, std::uint32_t b) const {
  Shape spare_a, spare_b;
  return touch_of(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), masks);
}

}  // namespace carom
