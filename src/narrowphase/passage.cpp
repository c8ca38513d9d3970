#include "narrowphase/passage.hpp"

#include "narrowphase/casting.hpp"
#include "narrowphase/overlap.hpp"

namespace carom {

bool Passage::touches_at_start(const Placed& leaf) const { return collide(leaf, moving_.moved(path_[0]), kernels_); }

bool Passage::touches_later(const Placed& leaf) const {
  for (std::size_t i = 1; i < path_.size(); ++i) {
    const Point by = path_[i] - path_[i - 1];
    if (by == Point{0, 0}) continue;
    if (collide(leaf, moving_.moved(path_[i]), kernels_)) return true;
    if (meets_on_way(leaf, moving_.moved(path_[i - 1]), by, kernels_)) return true;
  }
  return false;
}

std::optional<LeafId> Passage::entry_to(const Placed& other) const {
  std::optional<LeafId> first;
  const bool starts_clear = for_each_leaf(other, Convex::rectangle(reach_), [&](const Placed& leaf, const LeafId& id) {
    if (touches_at_start(leaf)) return false;
    if ((!first || id.rank() < first->rank()) && touches_later(leaf)) first = id;
    return true;
  });
  return starts_clear ? first : std::nullopt;
}

// The leaves of one tile come one after another.
void Passage::for_each_tile_entered(const Placed& map, FunctionRef<void(const LeafId&)> visit) const {
  TileRef tile;
  std::optional<LeafId> entered;
  bool started_in = false;
  const auto finish_tile = [&] {
    if (entered && !started_in) visit(*entered);
    entered.reset();
    started_in = false;
  };
  for_each_leaf(map, Convex::rectangle(reach_), [&](const Placed& leaf, const LeafId& id) {
    if (std::exchange(tile, id.tile) != id.tile) finish_tile();
    started_in = started_in || touches_at_start(leaf);
    if (!started_in && (!entered || id.part < entered->part) && touches_later(leaf)) entered = id;
    return true;
  });
  finish_tile();
}

}  // namespace carom
