#include "world/contacts.hpp"

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "narrowphase/contact.hpp"
#include "narrowphase/contact_groups.hpp"

namespace carom {
namespace {

/// Feeds ContactGroups with a stretch of pairs that are known to touch, and takes its results. For plain bodies the
/// wait for memory is most of the work, so the fetches are shared between the two steps.
class ContactWriter {
 public:
  ContactWriter(const Bodies& bodies, const MaskKernels& masks, std::span<const Pair> pairs, Contact* list)
      : bodies_(bodies),
        masks_(masks),
        extents_(bodies.extents.data()),
        flags_(bodies.flags.data()),
        pairs_(pairs.data()),
        last_(pairs.size() - 1),
        list_(list) {}

  bool operator()(std::size_t slot, PlainPairs& group, std::size_t place) const {
    static_assert(flag::kCircle == PlainPairs::kRoundA && 2 * flag::kCircle == PlainPairs::kRoundB);
    const std::uint32_t a = pairs_[slot].a.index, b = pairs_[slot].b.index, flags_a = flags_[a], flags_b = flags_[b];
    prefetch(list_ + slot);
    prefetch(&pair_after(slot, 3 * kGroupSize));
    group.a[place] = extents_[a], group.b[place] = extents_[b];
    group.rounds[place] = (flags_a & flag::kCircle) + 2 * (flags_b & flag::kCircle);
    return !((flags_a | flags_b) & flag::kNotPlain);
  }

  void touching(std::size_t slot, const Touch& touch) const {
    const Pair& ahead = pair_after(slot, 3 * kGroupSize / 2);
    prefetch(extents_ + ahead.a.index), prefetch(extents_ + ahead.b.index), prefetch(flags_ + ahead.b.index);
    const auto [a, b] = pairs_[slot];
    const bool sensor = ((flags_[a.index] | flags_[b.index]) & flag::kSensor) != 0;
    list_[slot] = {
        a, b, touch.normal, touch.depth, touch.point, touch.part_a, touch.part_b, sensor, touch.wedged, touch.tile};
  }
  void apart(std::size_t slot) const { undecided(slot); }
  void undecided(std::size_t slot) const {
    const std::uint32_t a = pairs_[slot].a.index, b = pairs_[slot].b.index;
    Shape spare_a, spare_b;
    touching(slot,
             touch_of(bodies_.shape(a, spare_a), bodies_.pose(a), bodies_.shape(b, spare_b), bodies_.pose(b), masks_));
  }

  const Pair& pair_after(std::size_t slot, std::size_t distance) const {
    return pairs_[std::min(slot + distance, last_)];
  }

 private:
  const Bodies& bodies_;
  const MaskKernels& masks_;
  const Extent* extents_;
  const std::uint8_t* flags_;
  const Pair* pairs_;
  std::size_t last_;
  Contact* list_;
};

}  // namespace

bool Contacts::reserve(std::size_t count, const Bodies& bodies) {
  return make_room(list_, count) && (!can_reuse(bodies) || make_room(previous_, count));
}

void Contacts::update(std::span<const Pair> pairs, std::span<const Impact> impacts, const Bodies& bodies,
                      Workers& workers, Isa isa, bool /*measure_sensors*/) {
  previous_.clear();
  if (can_reuse(bodies)) list_.swap(previous_);
  list_.set_size(pairs.size());
  is_indexed_ = false;
  const ContactWriter writer(bodies, mask_kernels(isa), pairs, list_.data());
  workers.for_each_range(pairs.size(), bodies.has_shapes() ? 256 : 4096, [&](std::size_t begin, std::size_t end, int) {
    const Contact* old = std::partition_point(previous_.begin(), previous_.end(), [&](const Contact& contact) {
      return key_of(contact) < key_of(pairs[begin]);
    });
    ContactGroups groups(meeting_kernels(isa), writer);
    for (std::size_t i = begin; (i = groups.add_while_plain(i, end, writer)) < end; ++i) {
      const auto [next_a, next_b] = writer.pair_after(i, 12);
      for (const std::uint32_t next : {next_a.index, next_b.index}) {
        prefetch(&bodies.shapes[next]), prefetch(&bodies.angles[next]), prefetch(&bodies.extents[next]);
      }
      const std::uint32_t a = pairs[i].a.index, b = pairs[i].b.index;
      const std::uint64_t key = pair_key(a, b);
      if (const Impact* impact = find_impact(impacts, key); impact && impact->passed) continue;
      while (old != previous_.end() && key_of(*old) < key) ++old;
      if (old != previous_.end() && key_of(*old) == key && old->fraction == 1 && !bodies.since_detect.has(a) &&
          !bodies.since_detect.has(b)) {
        list_[i] = *old;
        continue;
      }
      Shape spare_a, spare_b;
      groups.add(i, bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b));
    }
    groups.finish();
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
