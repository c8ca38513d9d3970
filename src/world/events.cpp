#include "world/events.hpp"

#include "base/sort.hpp"

namespace carom {
namespace {

constexpr std::size_t kKeysPerStretch = 2048;

template <class IsRenewed>
KeyChanges::Stretch merge_keys(KeyChanges::Keys old_keys, KeyChanges::Keys new_keys, std::uint32_t* dropped,
                               std::uint32_t* added, const IsRenewed& is_renewed) {
  std::size_t i = 0, j = 0, added_count = 0, dropped_count = 0;
  while (i < new_keys.size() && j < old_keys.size()) {
    const std::uint64_t key = new_keys[i], old = old_keys[j];
    if (key == old && !is_renewed(key)) {
      ++i, ++j;
      continue;
    }
    // Which side changed is a toss of a coin, so it gets no branch.
    const std::size_t is_added = key <= old, is_dropped = old <= key;
    added[added_count] = static_cast<std::uint32_t>(i), added_count += is_added, i += is_added;
    dropped[dropped_count] = static_cast<std::uint32_t>(j), dropped_count += is_dropped, j += is_dropped;
    prefetch(old_keys.data() + std::min(j + 64, old_keys.size()));
  }
  for (; i < new_keys.size(); ++i) added[added_count++] = static_cast<std::uint32_t>(i);
  for (; j < old_keys.size(); ++j) dropped[dropped_count++] = static_cast<std::uint32_t>(j);
  added[added_count] = static_cast<std::uint32_t>(i), dropped[dropped_count] = static_cast<std::uint32_t>(j);
  return {{new_keys.data(), 0, i, added, added_count, 0}, {old_keys.data(), 0, j, dropped, dropped_count, 0}};
}

// Carries a value for each key from its begin event to its end event. There is no branch on which keys changed: the
// values that stay are packed to the front, and then spread among the new.
template <class T, class OfBegin, class ToEnd>
void carry_values(const KeyChanges::Stretch& stretch, Array<T>& old_values, Array<T>& next_values,
                  const OfBegin& of_begin, const ToEnd& to_end) {
  const KeyChanges::Missing added = stretch.added, dropped = stretch.dropped;
  T *const old = old_values.data() + dropped.start, *const next = next_values.data() + added.start;
  for (std::size_t i = 0; i < dropped.count; ++i) to_end(dropped.before + i, old[dropped.places[i]]);
  for (std::size_t place = 0, gone = 0; dropped.count > 0 && place < dropped.size; ++place) {
    old[place - gone] = old[place];
    gone += dropped.places[gone] == place ? 1 : 0;
  }
  const std::size_t last_kept = added.size - added.count - 1;
  for (std::size_t place = 0, come = 0; added.count < added.size && place < added.size; ++place) {
    next[place] = old[std::min(place - come, last_kept)];
    come += added.places[come] == place ? 1 : 0;
  }
  for (std::size_t i = 0; i < added.count; ++i) next[added.places[i]] = of_begin(added.before + i);
}

}  // namespace

bool KeyChanges::find(Keys old_keys, Keys new_keys, const BitSet* renewed, Workers& workers) {
  const Keys longer = new_keys.size() >= old_keys.size() ? new_keys : old_keys;
  const std::size_t count = std::max<std::size_t>((longer.size() + kKeysPerStretch - 1) / kKeysPerStretch, 1);
  if (!stretches_.resize_loosely(count) || !places_.resize_loosely(2 * (longer.size() + count))) return false;
  workers.for_each(count, [&](std::size_t index, int) {
    const auto start_in = [&](Keys keys, std::size_t stretch) {
      if (stretch == 0 || stretch == count) return stretch == 0 ? 0 : keys.size();
      const std::uint64_t first = longer[stretch * kKeysPerStretch];
      return static_cast<std::size_t>(std::lower_bound(keys.begin(), keys.end(), first) - keys.begin());
    };
    const std::size_t old_start = start_in(old_keys, index), new_start = start_in(new_keys, index);
    const auto merge = [&](const auto& is_renewed) {
      return merge_keys(old_keys.subspan(old_start, start_in(old_keys, index + 1) - old_start),
                        new_keys.subspan(new_start, start_in(new_keys, index + 1) - new_start),
                        places_.data() + old_start + index,
                        places_.data() + old_keys.size() + count + new_start + index, is_renewed);
    };
    stretches_[index] =
        renewed ? merge([&](std::uint64_t key) { return (*renewed)[first_of(key)] || (*renewed)[second_of(key)]; })
                : merge([](std::uint64_t) { return false; });
    stretches_[index].added.start = new_start, stretches_[index].dropped.start = old_start;
  });
  for (std::size_t i = 1; i < count; ++i) {
    const Stretch& last = stretches_[i - 1];
    stretches_[i].added.before = last.added.before + last.added.count;
    stretches_[i].dropped.before = last.dropped.before + last.dropped.count;
  }
  return true;
}

bool Events::prepare_removals(std::size_t count, const BodyTable& bodies) {
  return touching_.empty() ||
         (removed_.grow(bodies.slots()) && tombstones_.reserve_loosely(tombstones_.size() + count));
}

void Events::note_removal(std::uint32_t index, const BodyTable& bodies) {
  if (touching_.empty() || removed_[index]) return;
  removed_.set(index);
  tombstones_.push_reserved(living(index, bodies));
}

bool Events::keep_categories(const BodyTable& bodies) {
  if (first_categories_.size() == touching_.size()) return true;
  if (!removed_.grow(bodies.slots()) || !first_categories_.reserve_loosely(touching_.size())) return false;
  sort_tombstones();
  for (const std::uint64_t key : touching_)
    first_categories_.push_reserved({former(first_of(key), bodies).category, former(second_of(key), bodies).category});
  return true;
}

bool Events::prepare(std::span<const std::uint64_t> keys, const BodyTable& bodies, bool has_maps, Workers& workers) {
  clear();
  const std::size_t likely = keys.size() / 4;
  const bool has_tiles = has_maps || !first_tiles_.empty();
  return touching_.reserve_loosely(keys.size()) && removed_.grow(bodies.slots()) &&
         changes_.find(touching_.span(), keys, tombstones_.empty() ? nullptr : &removed_, workers) &&
         (touching_.empty() ? begun.reserve(keys.size()) : begun.reserve_loosely(std::max(likely, changes_.added()))) &&
         ended.reserve_loosely(std::max(likely, changes_.dropped())) &&
         next_categories_.resize_loosely(first_categories_.empty() ? 0 : keys.size()) &&
         next_tiles_.resize_loosely(has_tiles ? keys.size() : 0) &&
         (!has_tiles || (first_tiles_.reserve_loosely(keys.size()) && first_tiles_.resize(touching_.size(), {})));
}

void Events::commit(std::span<const std::uint64_t> keys, const BodyTable& bodies, const Describer* describe,
                    Workers& workers) {
  begun.set_size(changes_.added());
  ended.set_size(changes_.dropped());
  sort_tombstones();
  workers.for_each(changes_.stretches().size(), [&](std::size_t index, int) {
    const KeyChanges::Stretch& stretch = changes_.stretches()[index];
    name_stretch(stretch, bodies);
    const KeyChanges::Missing& added = stretch.added;
    for (std::size_t i = 0; describe && i < added.count; ++i) {
      (*describe)(begun[added.before + i], added.start + added.places[i]);
    }
    carry_beginnings(stretch);
  });
  first_tiles_.swap(next_tiles_), first_categories_.swap(next_categories_);
  touching_.set_size(keys.size());
  workers.for_each_range(keys.size(), 32768, [&](std::size_t begin, std::size_t end, int) {
    std::copy(keys.data() + begin, keys.data() + end, touching_.data() + begin);
  });
  clear_tombstones();
}

void Events::copy_from(const Events& other, Copier& copy) {
  copy(begun, other.begun), copy(ended, other.ended), copy(touching_, other.touching_);
  if (copy.is_copying() && copy.is_restoring()) clear_tombstones();
  copy(tombstones_, other.tombstones_), copy(first_tiles_, other.first_tiles_);
  copy(first_categories_, other.first_categories_);
  // A snapshot needs only the tombstones.
  if (!copy.is_restoring()) return;
  for (const Tombstone& tombstone : other.tombstones_) {
    copy.require(removed_.grow(std::size_t{tombstone.id.index} + 1));
    if (copy.is_copying()) removed_.set(tombstone.id.index);
  }
}

void Events::clear_tombstones() {
  for (const Tombstone& tombstone : tombstones_) removed_.reset(tombstone.id.index);
  tombstones_.clear();
}

void Events::sort_tombstones() {
  std::sort(tombstones_.begin(), tombstones_.end(), [](const Tombstone& a, const Tombstone& b) { return a.id < b.id; });
}

void Events::name_stretch(const KeyChanges::Stretch& stretch, const BodyTable& bodies) {
  const auto name_all = [&](const KeyChanges::Missing missing, Event* events, const auto& body_in) {
    constexpr std::size_t kAhead = 12;
    for (std::size_t i = 0; i < missing.count; ++i) {
      const std::uint64_t ahead = missing[std::min(i + kAhead, missing.count - 1)];
      prefetch(&bodies.details[first_of(ahead)]), prefetch(&bodies.details[second_of(ahead)]);
      prefetch(&bodies.generations[second_of(ahead)]),
          prefetch(events + missing.before + std::min(i + kAhead, missing.count));
      const Tombstone a = body_in(first_of(missing[i])), b = body_in(second_of(missing[i]));
      // Field by field, or GCC builds it on the stack and stalls in reading it back.
      Event& event = events[missing.before + i];
      event.a = a.id, event.b = b.id, event.user_data_a = a.user_data, event.user_data_b = b.user_data;
      event.tile = {}, event.fraction = 1, event.category_a = a.category, event.category_b = b.category;
    }
  };
  name_all(stretch.added, begun.data(), [&](std::uint32_t index) { return living(index, bodies); });
  name_all(stretch.dropped, ended.data(), [&](std::uint32_t index) { return former(index, bodies); });
}

void Events::carry_beginnings(const KeyChanges::Stretch& stretch) {
  if (!first_tiles_.empty() || !next_tiles_.empty()) {
    carry_values(
        stretch, first_tiles_, next_tiles_, [&](std::size_t i) { return begun[i].tile; },
        [&](std::size_t i, TileRef tile) { ended[i].tile = tile; });
  }
  if (first_categories_.empty()) return;
  carry_values(
      stretch, first_categories_, next_categories_,
      [&](std::size_t i) {
        return Categories{begun[i].category_a, begun[i].category_b};
      },
      [&](std::size_t i, Categories of) { ended[i].category_a = of.a, ended[i].category_b = of.b; });
}

}  // namespace carom
