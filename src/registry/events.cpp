#include "registry/events.hpp"

#include "base/sort.hpp"

namespace carom {

bool Events::prepare_removals(std::size_t count, const BodyTable& bodies) {
  return touching_.empty() || (buried_.grow(bodies.slots()) && graves_.reserve_loosely(graves_.size() + count));
}

void Events::note_removal(std::uint32_t index, const BodyTable& bodies) {
  if (touching_.empty() || buried_[index]) return;
  buried_.set(index);
  graves_.push_reserved({bodies.id(index), bodies.details[index].user_data});
}

bool Events::update(std::span<const std::uint64_t> keys, const BodyTable& bodies, const TileFinder* tiles) {
  clear();
  const std::size_t likely = keys.size() / 4;
  if (!begun.reserve(touching_.empty() ? keys.size() : likely) || !ended.reserve_loosely(likely) ||
      !touching_.reserve_loosely(keys.size()) || !buried_.grow(bodies.slots()) || !list_differences(keys) ||
      (tiles && !first_tiles_.reserve_loosely(first_tiles_.size() + begun.size()))) {
    clear();
    return false;
  }
  name_bodies(bodies);
  name_tiles(tiles);
  touching_.set_size(keys.size());
  std::copy(keys.begin(), keys.end(), touching_.begin());
  for (const Grave& grave : graves_) buried_.reset(grave.id.index);
  graves_.clear();
  return true;
}

// Fills in only the slots of each event.
bool Events::list_differences(std::span<const std::uint64_t> keys) {
  const auto add = [](Array<Event>& events, std::uint64_t key) {
    return events.push({{first_of(key)}, {second_of(key)}});
  };
  const std::uint64_t *old = touching_.begin(), *old_end = touching_.end();
  const bool any_buried = !graves_.empty();
  for (const std::uint64_t key : keys) {
    for (; old != old_end && *old < key; ++old) {
      if (!add(ended, *old)) return false;
    }
    if (old != old_end && *old == key && !(any_buried && (buried_[first_of(key)] || buried_[second_of(key)]))) {
      ++old;
    } else if (!add(begun, key)) {
      return false;
    }
  }
  return std::all_of(old, old_end, [&](std::uint64_t key) { return add(ended, key); });
}

void Events::name_bodies(const BodyTable& bodies) {
  const auto name_living = [&](BodyId& id, std::uint64_t& user_data) {
    id = bodies.id(id.index);
    user_data = bodies.details[id.index].user_data;
  };
  for (Event& event : begun) name_living(event.a, event.user_data_a), name_living(event.b, event.user_data_b);

  std::sort(graves_.begin(), graves_.end(), [](const Grave& a, const Grave& b) { return a.id < b.id; });
  const auto name_former = [&](BodyId& id, std::uint64_t& user_data) {
    if (!buried_[id.index]) return name_living(id, user_data);
    const Grave& grave = *std::partition_point(graves_.begin(), graves_.end(),
                                               [&](const Grave& other) { return other.id.index < id.index; });
    id = grave.id;
    user_data = grave.user_data;
  };
  for (Event& event : ended) name_former(event.a, event.user_data_a), name_former(event.b, event.user_data_b);
}

void Events::name_tiles(const TileFinder* tiles) {
  const auto key_of = [](const Event& event) { return pair_key(event.a.index, event.b.index); };
  Event* end_event = ended.begin();
  std::size_t kept = 0;
  for (const FirstTile& first : first_tiles_) {
    while (end_event != ended.end() && key_of(*end_event) < first.key) ++end_event;
    if (end_event != ended.end() && key_of(*end_event) == first.key) {
      end_event->tile = first.tile;
    } else {
      first_tiles_[kept++] = first;
    }
  }
  first_tiles_.set_size(kept);
  if (!tiles) return;
  for (Event& event : begun) {
    const std::optional<TileRef> tile = (*tiles)(event.a.index, event.b.index);
    if (!tile) continue;
    event.tile = *tile;
    first_tiles_.push_reserved({key_of(event), event.tile});
  }
  if (first_tiles_.size() == kept) return;
  std::sort(first_tiles_.begin(), first_tiles_.end(),
            [](const FirstTile& a, const FirstTile& b) { return a.key < b.key; });
}

}  // namespace carom
