#include "world/contacts.hpp"

#include "base/checks.hpp"
#include "base/sort.hpp"
#include "narrowphase/contact.hpp"

namespace carom {
namespace {

constexpr std::size_t kLookAhead = 12;

std::uint64_t key_of(const Contact& contact) { return pair_key(contact.a.index, contact.b.index); }

Touch touch_between(const Bodies& bodies, std::uint32_t a, std::uint32_t b, const MaskKernels& kernels) {
  Shape spare_a, spare_b;
  return touch_of(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), kernels);
}

Contact turned_round(const Contact& contact) {
  return {contact.b,      contact.a,      Vec2{} - contact.normal, contact.depth, contact.point,
          contact.part_b, contact.part_a, contact.sensor,          contact.tile,  contact.fraction};
}

}  // namespace

bool Contacts::reserve(std::size_t count, const Bodies& bodies) {
  // Contacts are the largest thing that a world holds, so they get half the usual slack.
  const auto make_room = [&](Array<Contact>& list) {
    return count <= list.capacity() || list.reserve(count + count / 8 + 64);
  };
  return make_room(list_) && (!can_reuse(bodies) || make_room(previous_));
}

void Contacts::update(std::span<const std::uint64_t> keys, std::span<const Impact> impacts, const Bodies& bodies,
                      Workers& workers, const MaskKernels& kernels) {
  previous_.clear();
  if (can_reuse(bodies)) list_.swap(previous_);
  list_.set_size(keys.size());
  is_indexed_ = false;
  workers.for_each_range(keys.size(), bodies.has_shapes() ? 256 : 4096, [&](std::size_t begin, std::size_t end, int) {
    const Contact* old = std::partition_point(previous_.begin(), previous_.end(),
                                              [&](const Contact& contact) { return key_of(contact) < keys[begin]; });
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint32_t ahead = second_of(keys[std::min(i + kLookAhead, end - 1)]);
      prefetch(&bodies.extents[ahead]);
      prefetch(&bodies.generations[ahead]);
      const std::uint32_t a = first_of(keys[i]), b = second_of(keys[i]);
      const int either = bodies.flags[a] | bodies.flags[b];
      Touch touch;
      if (either & flag::kNotPlain) {
        prefetch(&bodies.shapes[ahead]);
        if (const Impact* impact = find_impact(impacts, keys[i]); impact && impact->passed) continue;
        while (old != previous_.end() && key_of(*old) < keys[i]) ++old;
        if (old != previous_.end() && key_of(*old) == keys[i] && old->fraction == 1 && !bodies.since_detect.has(a) &&
            !bodies.since_detect.has(b)) {
          list_[i] = *old;
          continue;
        }
        touch = touch_between(bodies, a, b, kernels);
      } else {
        touch = to_touch(meeting_of(bodies.plain(a), bodies.plain(b)), {bodies.extents[a].x, bodies.extents[a].y});
      }
      list_[i] = {bodies.id(a), bodies.id(b), touch.normal, touch.depth,
                  touch.point,  touch.part_a, touch.part_b, (either & flag::kSensor) != 0,
                  touch.tile};
    }
  });
  add_impacts(keys, impacts);
}

void Contacts::add_impacts(std::span<const std::uint64_t> keys, std::span<const Impact> impacts) {
  for (const Impact& impact : impacts) {
    Contact& contact = list_.begin()[std::lower_bound(keys.begin(), keys.end(), impact.key) - keys.begin()];
    if (impact.passed) contact = impact.contact;
    contact.fraction = impact.contact.fraction;
  }
}

void Contacts::clear() {
  list_.clear();
  is_indexed_ = false;
}

Result<std::size_t> Contacts::of(BodyId id, std::span<Contact> out, std::mutex& upkeep) const {
  if (!is_indexed_) {
    const std::lock_guard lock(upkeep);
    if (!is_indexed_ && !index_by_second()) return out_of_memory();
  }
  std::size_t total = 0;
  const auto add = [&](const Contact& contact) {
    if (contact.a != id) return;
    if (total < out.size()) out[total] = contact;
    ++total;
  };
  const std::uint64_t first_key = pair_key(id.index, 0);
  const std::uint64_t *keys = by_second_.data(), *keys_end = keys + list_.size();
  for (keys = std::lower_bound(keys, keys_end, first_key); keys != keys_end && first_of(*keys) == id.index; ++keys) {
    add(turned_round(list_[second_of(*keys)]));
  }
  const Contact* contact =
      std::partition_point(list_.begin(), list_.end(), [&](const Contact& other) { return key_of(other) < first_key; });
  for (; contact != list_.end() && contact->a.index == id.index; ++contact) add(*contact);
  return total;
}

bool Contacts::index_by_second() const {
  const std::size_t count = list_.size();
  if (!by_second_.resize_loosely(2 * count)) return false;
  std::uint32_t highest = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    by_second_[i] = pair_key(list_[i].b.index, i);
    highest = std::max(highest, list_[i].b.index);
  }
  const std::uint64_t* sorted =
      sort_pair_keys(by_second_.data(), by_second_.data() + count, count, std::size_t{highest} + 1);
  if (sorted != by_second_.data()) std::copy_n(sorted, count, by_second_.data());
  is_indexed_ = true;
  return true;
}

}  // namespace carom
