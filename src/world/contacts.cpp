#include "world/contacts.hpp"

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "narrowphase/contact.hpp"
#include "narrowphase/contact_groups.hpp"

namespace carom {
namespace {

/// Measures the contacts of a stretch of pairs that are known to touch.
class ContactWriter {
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
    Leftovers leftovers;
    meet_in_groups(meeting_kernels(isa), *this, leftovers, [&](auto& groups) {
      for (std::size_t i = 0; (i = groups.add_while_plain(i, count, *this)) < count; ++i) {
        const std::uint32_t a = pairs_[i].a.index, b = pairs_[i].b.index;
        if ((flags_[a] | flags_[b]) & unmeasured_) {
          list_[i] = {.a = pairs_[i].a, .b = pairs_[i].b, .sensor = true};
          continue;
        }
        const Pair& next = pair_after(i, 12);
        bodies_.fetch(next.a.index), bodies_.fetch(next.b.index), prefetch(flags_ + pair_after(i, 24).b.index);
        if (is_known(i)) continue;
        if (bodies_.are_sprites(a, b)) {
          leftovers.add(i);
        } else {
          groups.add(i, bodies_.small_convex(a), bodies_.pose(a), bodies_.small_convex(b), bodies_.pose(b));
        }
      }
    });
    const MaskKernels& masks = mask_kernels(isa);
    for (const std::size_t slot : leftovers.slots())
      touching(slot, measure(pairs_[slot].a.index, pairs_[slot].b.index, masks));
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
    const Pair& ahead = pair_after(slot, 3 * kGroupSize);
    prefetch(extents_ + ahead.a.index), prefetch(extents_ + ahead.b.index), prefetch(flags_ + ahead.b.index);
    const auto [a, b] = pairs_[slot];
    const bool sensor = ((flags_[a.index] | flags_[b.index]) & flag::kSensor) != 0;
    list_[slot] = {
        a, b, touch.normal, touch.depth, touch.point, touch.part_a, touch.part_b, sensor, touch.wedged, touch.tile};
  }
  /// Only a bullet's pair is, and that gets the contact of its impact.
  void apart(std::size_t /*slot*/) const {}

 private:
  Touch measure(std::uint32_t a, std::uint32_t b, const MaskKernels& masks) const {
    if (bodies_.are_sprites(a, b)) {
      const auto touch =
          touch_of_sprites(bodies_.sprite(a), bodies_.position(a), bodies_.sprite(b), bodies_.position(b), masks);
      if (touch) return *touch;
    }
    Shape spare_a, spare_b;
    return touch_of(bodies_.shape(a, spare_a), bodies_.pose(a), bodies_.shape(b, spare_b), bodies_.pose(b), masks);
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
  const std::size_t grain = bodies.has_shapes() ? 512 : Leftovers::kStretch;
  workers.for_each_range(pairs.size(), grain, [&](std::size_t begin, std::size_t end, int) {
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
