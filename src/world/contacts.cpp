#include "world/2d/world.hpp"
#include "world/3d/world.hpp"

namespace carom {
namespace {

// The contacts of plain 2D bodies are quicker made anew than copied, so a world of those needs no second list.
template <int N>
bool keeps_contacts(const BodyStore<N>& bodies) {
  return (N == 3 || bodies.has().shapes) && !bodies.since_detect.all();
}

// The first of a sorted list whose key is not below `key`.
template <class Pairing>
const Pairing* from_key(std::span<const Pairing> list, std::uint64_t key) {
  const auto is_earlier = [&](const Pairing& pair) { return key_of_pair(pair) < key; };
  return std::partition_point(list.data(), list.data() + list.size(), is_earlier);
}

}  // namespace

template <int N>
bool ContactList<N>::reserve(std::size_t count, const BodyStore<N>& bodies) {
  // Contacts are the largest thing that a world holds, so they get half the usual slack.
  const auto make_room = [&](auto& list) { return count <= list.capacity() || list.reserve(count + count / 8 + 64); };
  return make_room(list_) && (!keeps_contacts(bodies) || make_room(previous_));
}

template <int N>
void ContactList<N>::update(WorldState<N>& world, bool measure_sensors) {
  const std::span<const Pair> pairs = world.pairs.span();
  const std::span<const std::uint64_t> passed = world.bullets.passed();
  const std::uint8_t unmeasured = measure_sensors ? 0 : flag::kSensor;
  previous_.clear();
  if (keeps_contacts(world.bodies)) list_.swap(previous_);
  list_.set_size(pairs.size());
  is_indexed_ = false;
  world.workers.for_each_range(pairs.size(), ContactStretch<N>::kLongest, [&](std::size_t begin, std::size_t end, int) {
    const std::uint64_t first = key_of_pair(pairs[begin]);
    const auto earlier =
        static_cast<std::size_t>(std::lower_bound(passed.begin(), passed.end(), first) - passed.begin());
    world.narrow_phase.measure({pairs.subspan(begin), end - begin, &list_[begin], unmeasured,
                                from_key<ContactIn<N>>(previous_.span(), first), previous_.end(),
                                world.bodies.since_detect, passed.subspan(earlier)});
  });
  for (const Impact<N>& impact : world.bullets.impacts()) {
    ContactIn<N>& contact = list_.begin()[from_key(pairs, impact.key) - pairs.data()];
    if (impact.passed) contact = impact.contact;
    if (impact.passed && contact.sensor && !measure_sensors) contact = {.a = contact.a, .b = contact.b, .sensor = true};
    contact.fraction = impact.contact.fraction;
  }
}

template <int N>
Result<std::size_t> ContactList<N>::of(BodyId id, std::span<ContactIn<N>> out, std::mutex& upkeep) const {
  if (!is_indexed_) {
    const std::lock_guard lock(upkeep);
    if (!is_indexed_ && !index_by_second()) return out_of_memory();
  }
  std::size_t total = 0;
  const auto add = [&](const ContactIn<N>& contact) {
    if (contact.a != id) return;
    if (total < out.size()) out[total] = contact;
    ++total;
  };
  const std::uint64_t first_key = pair_key(id.index, 0);
  const std::uint64_t *keys = by_second_.data(), *keys_end = keys + list_.size();
  for (keys = std::lower_bound(keys, keys_end, first_key); keys != keys_end && first_of(*keys) == id.index; ++keys)
    add(turned_round(list_[second_of(*keys)]));
  for (auto* contact = from_key(list(), first_key); contact != list_.end() && contact->a.index == id.index; ++contact)
    add(*contact);
  return total;
}

template <int N>
bool ContactList<N>::index_by_second() const {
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

template class ContactList<2>;
template class ContactList<3>;

}  // namespace carom
