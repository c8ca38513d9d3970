#include "world/ignored_pairs.hpp"

#include "base/first_few.hpp"
#include "base/sort.hpp"

namespace carom {

bool IgnoredPairs::insert(const Pair& pair, const BodyTable& bodies) {
  if (contains(pair)) return true;
  if (2 * (count_ + 1) > slots_.size() && !rehash(bodies)) return false;
  slots_[find(pair)] = pair;
  ++count_;
  revision_.note_edit();
  return true;
}

void IgnoredPairs::erase(const Pair& pair) {
  if (!contains(pair)) return;
  const std::size_t last = slots_.size() - 1;
  std::size_t hole = find(pair);
  // Later pairs move back into the hole where that keeps them at or after their home.
  for (std::size_t i = (hole + 1) & last; slots_[i] != Pair{}; i = (i + 1) & last) {
    if (((i - home(slots_[i])) & last) >= ((i - hole) & last)) slots_[std::exchange(hole, i)] = slots_[i];
  }
  slots_[hole] = {};
  --count_;
  revision_.note_edit();
}

std::size_t IgnoredPairs::list(std::span<Pair> out, const BodyTable& bodies) const {
  FirstFew lowest(out, [](const Pair& pair) { return pair; });
  for (const Pair& pair : slots_) {
    if (bodies.contains(pair.a) && bodies.contains(pair.b)) lowest.add(pair);
  }
  return lowest.finish();
}

std::size_t IgnoredPairs::home(const Pair& pair) const {
  constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15;
  const std::uint64_t mixed =
      pair_key(pair.a.index, pair.b.index) * kMixer + pair_key(pair.a.generation, pair.b.generation);
  return static_cast<std::size_t>((mixed ^ mixed >> 32) * kMixer >> 32) & (slots_.size() - 1);
}

std::size_t IgnoredPairs::find(const Pair& pair) const {
  std::size_t i = home(pair);
  while (slots_[i] != pair && slots_[i] != Pair{}) i = (i + 1) & (slots_.size() - 1);
  return i;
}

bool IgnoredPairs::rehash(const BodyTable& bodies) {
  const auto is_live = [&](const Pair& pair) { return bodies.contains(pair.a) && bodies.contains(pair.b); };
  const auto live = static_cast<std::size_t>(std::count_if(slots_.begin(), slots_.end(), is_live));
  std::size_t size = std::max<std::size_t>(slots_.size(), 16);
  while (size < 4 * live) size *= 2;
  spare_.clear();
  if (!spare_.resize(size, Pair{})) return false;
  slots_.swap(spare_);
  for (const Pair& pair : spare_) {
    if (is_live(pair)) slots_[find(pair)] = pair;
  }
  count_ = live;
  return true;
}

}  // namespace carom
