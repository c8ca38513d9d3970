#include "world/events.hpp"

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

bool Events::prepare(std::span<const std::uint64_t> keys, const BodyTable& bodies, bool has_maps, Workers& workers) {
  clear();
  const std::size_t likely = keys.size() / 4;
  const bool has_tiles = has_maps || !first_tiles_.empty();
  return touching_.reserve_loosely(keys.size()) && buried_.grow(bodies.slots()) &&
         changes_.find(touching_.span(), keys, graves_.empty() ? nullptr : &buried_, workers) &&
         (touching_.empty() ? begun.reserve(keys.size()) : begun.reserve_loosely(std::max(likely, changes_.added()))) &&
         ended.reserve_loosely(std::max(likely, changes_.dropped())) &&
         next_tiles_.resize_loosely(has_tiles ? keys.size() : 0) &&
         (!has_tiles || (first_tiles_.reserve_loosely(keys.size()) && first_tiles_.resize(touching_.size(), {})));
}

void Events::commit(std::span<const std::uint64_t> keys, const BodyTable& bodies, const Describer* describe,
                    Workers& workers) {
  begun.set_size(changes_.added());
  ended.set_size(changes_.dropped());
  std::sort(graves_.begin(), graves_.end(), [](const Grave& a, const Grave& b) { return a.id < b.id; });
  workers.for_each(changes_.stretches().size(), [&](std::size_t index, int) {
    const KeyChanges::Stretch& stretch = changes_.stretches()[index];
    name_stretch(stretch, bodies);
    const KeyChanges::Missing& added = stretch.added;
    for (std::size_t i = 0; describe && i < added.count; ++i) {
      (*describe)(begun[added.before + i], added.start + added.places[i]);
    }
    if (!first_tiles_.empty() || !next_tiles_.empty()) carry_tiles(stretch);
  });
  first_tiles_.swap(next_tiles_);
  touching_.set_size(keys.size());
  workers.for_each_range(keys.size(), 32768, [&](std::size_t begin, std::size_t end, int) {
    std::copy(keys.data() + begin, keys.data() + end, touching_.data() + begin);
  });
  clear_graves();
}

void Events::copy_from(const Events& other, Copier& copy) {
  copy(begun, other.begun), copy(ended, other.ended), copy(touching_, other.touching_);
  if (copy.is_copying() && copy.is_restoring()) clear_graves();
  copy(graves_, other.graves_), copy(first_tiles_, other.first_tiles_);
  // A snapshot needs only the graves.
  if (!copy.is_restoring()) return;
  for (const Grave& grave : other.graves_) {
    copy.require(buried_.grow(std::size_t{grave.id.index} + 1));
    if (copy.is_copying()) buried_.set(grave.id.index);
  }
}

void Events::clear_graves() {
  for (const Grave& grave : graves_) buried_.reset(grave.id.index);
  graves_.clear();
}

void Events::name_stretch(const KeyChanges::Stretch& stretch, const BodyTable& bodies) {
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
      event.tile = {}, event.fraction = 1;
    }
  };
  name_all(stretch.added, begun.data(), living);
  name_all(stretch.dropped, ended.data(), former);
}

// With no branch on which keys changed: the tiles that stay are packed to the front, and then spread among the new.
void Events::carry_tiles(const KeyChanges::Stretch& stretch) {
  const KeyChanges::Missing added = stretch.added, dropped = stretch.dropped;
  TileRef *const old = first_tiles_.data() + dropped.start, *const next = next_tiles_.data() + added.start;
  for (std::size_t i = 0; i < dropped.count; ++i) ended[dropped.before + i].tile = old[dropped.places[i]];
  for (std::size_t place = 0, gone = 0; dropped.count > 0 && place < dropped.size; ++place) {
    old[place - gone] = old[place];
    gone += dropped.places[gone] == place ? 1 : 0;
  }
  const std::size_t last_kept = added.size - added.count - 1;
  for (std::size_t place = 0, come = 0; added.count < added.size && place < added.size; ++place) {
    next[place] = old[std::min(place - come, last_kept)];
    come += added.places[come] == place ? 1 : 0;
  }
  for (std::size_t i = 0; i < added.count; ++i) next[added.places[i]] = begun[added.before + i].tile;
}

}  // namespace carom
