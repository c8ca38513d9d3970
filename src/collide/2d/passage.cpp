#include "collide/2d/passage.hpp"

#include "collide/2d/casting.hpp"
#include "collide/2d/corridor.hpp"
#include "collide/2d/overlap.hpp"
#include "shapes/2d/tile_map/tile_walk.hpp"

namespace carom {

bool Passage::is_sprawling(const Rect& reach, const Rect& shape) {
  return std::min(reach.size().x, reach.size().y) > 4 * std::max(shape.size().x, shape.size().y);
}

bool Passage::touches_at_start(const Placed& leaf) const { return collide(leaf, moving_.moved(path_[0]), kernels_); }

std::size_t Passage::first_leg_touching(const Placed& other) const {
  const Rect bounds = path_.size() > 3 ? safe_bounds(other) : reach_;
  for (std::size_t i = 1; i < path_.size(); ++i) {
    const Point by = path_[i] - path_[i - 1];
    Rect swept = bounds_.moved(path_[i - 1]);
    swept.add(bounds_.moved(path_[i]));
    if (by == kZero || !swept.meets(bounds)) continue;
    if (collide(other, moving_.moved(path_[i]), kernels_)) return i;
    if (meets_on_way(other, moving_.moved(path_[i - 1]), by, kernels_)) return i;
  }
  return 0;
}

void Passage::for_each_region(FunctionRef<void(const Convex&, std::size_t)> visit) const {
  if (!is_sprawling(reach_, bounds_)) return visit(Convex::rectangle(reach_), 0);
  for (std::size_t i = 1; i < path_.size(); ++i) {
    const Convex start = Convex::rectangle(bounds_.moved(path_[i - 1]));
    if (path_[i] != path_[i - 1]) visit(Corridor(start, path_[i] - path_[i - 1], 0).stretch(0, 1), i);
  }
}

std::optional<LeafId> Passage::entry_to(const Placed& other) const {
  if (touches_at_start(other)) return std::nullopt;
  if (!has_leaves(other.shape)) return first_leg_touching(other) != 0 ? std::optional(LeafId{}) : std::nullopt;
  std::optional<LeafId> first;
  for_each_region([&](const Convex& region, std::size_t) {
    for_each_leaf(other, region, [&](const Placed& leaf, const LeafId& id) {
      if ((!first || id.rank() < first->rank()) && first_leg_touching(leaf) != 0) first = id;
      return true;
    });
  });
  return first;
}

void Passage::for_each_tile_entered(const Placed& map, FunctionRef<void(const LeafId&)> visit) const {
  const MapData& data = *map_of(map.shape);
  for_each_region([&](const Convex& region, std::size_t leg) {
    const Convex local = region.mapped(map.frame.inverse());
    const Rect bounds = local.bounds();
    const double rounding = kSearchMargin * (bounds.magnitude() + length(map.frame.origin));
    const Convex* outline = is_long_and_slanted(local, data.cell_size()) ? &local : nullptr;
    for_each_tile(data, map.role, bounds.grown(rounding), outline, [&](const PlacedTile& tile) {
      const Placed whole{tile.shape, map.frame * tile.frame};
      // A tile that lies along several legs belongs to the first.
      if (leg != 0 && first_leg_touching(whole) != leg) return true;
      if (const std::optional<LeafId> entry = entry_to(whole)) visit({entry->part, tile.ref});
      return true;
    });
  });
}

}  // namespace carom
