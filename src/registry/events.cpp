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

bool Events::update(std::span<const std::uint64_t> keys, const BodyTable& bodies, const TileFinder* tiles,
                    Workers& workers) {
  clear();
  const std::size_t likely = keys.size() / 4;
  if (!touching_.reserve_loosely(keys.size()) || !buried_.grow(bodies.slots()) ||
      !changes_.find(touching_.span(), keys, graves_.empty() ? nullptr : &buried_, workers) ||
      !(touching_.empty() ? begun.reserve(keys.size()) : begun.reserve_loosely(std::max(likely, changes_.added()))) ||
      !ended.reserve_loosely(std::max(likely, changes_.dropped())) ||
      (tiles && !first_tiles_.reserve_loosely(first_tiles_.size() + changes_.added()))) {
    return false;
  }
  name_bodies(bodies, workers);
  name_tiles(tiles);
  touching_.set_size(keys.size());
  workers.for_each_range(keys.size(), 32768, [&](std::size_t begin, std::size_t end, int) {
    std::copy(keys.data() + begin, keys.data() + end, touching_.data() + begin);
  });
  for (const Grave& grave : graves_) buried_.reset(grave.id.index);
  graves_.clear();
  return true;
}

void Events::name_bodies(const BodyTable& bodies, Workers& workers) {
  begun.set_size(changes_.added());
  ended.set_size(changes_.dropped());
  std::sort(graves_.begin(), graves_.end(), [](const Grave& a, const Grave& b) { return a.id < b.id; });
  const auto living = [&](std::uint32_t index) { return Grave{bodies.id(index), bodies.details[index].user_data}; };
  const auto former = [&](std::uint32_t index) {
    if (!buried_[index]) return living(index);
    return *std::partition_point(graves_.begin(), graves_.end(),
                                 [&](const Grave& grave) { return grave.id.index < index; });
  };
  const auto name_all = [&](const KeyChanges::Missing missing, Event* events, const auto& body_in) {
    constexpr std::size_t kAhead = 12;
    for (std::size_t i = 0; i < missing.count; ++i) {
      const std::uint64_t ahead = missing[std::min(i + kAhead, missing.count - 1)];
      prefetch(&bodies.details[first_of(ahead)]), prefetch(&bodies.details[second_of(ahead)]);
      prefetch(&bodies.generations[second_of(ahead)]),
          prefetch(events + missing.before + std::min(i + kAhead, missing.count));
      const Grave a = body_in(first_of(missing[i])), b = body_in(second_of(missing[i]));
      // Field by field, or GCC builds it on the stack and stalls in reading it back.
      Event& event = events[missing.before + i];
      event.a = a.id, event.b = b.id, event.user_data_a = a.user_data, event.user_data_b = b.user_data;
      event.tile = {};
    }
  };
  workers.for_each(changes_.stretches().size(), [&](std::size_t i, int) {
    name_all(changes_.stretches()[i].added, begun.data(), living);
    name_all(changes_.stretches()[i].dropped, ended.data(), former);
  });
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
