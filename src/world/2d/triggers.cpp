#include "world/2d/triggers.hpp"

#include <numeric>

#include "collide/2d/passage.hpp"
#include "world/2d/world.hpp"

namespace carom {
namespace {

/// With more, a body looks for those near it in the queries' index.
constexpr std::size_t kMostMapsToTry = 16;

bool has_triggers(const Bodies& bodies, std::uint32_t map) {
  return bodies.active(map) && !block_of<MapData>(*bodies.map(map))->bounds(Role::trigger).empty();
}

bool may_meet(const WorldState<2>& world, std::uint32_t body, std::uint32_t map) {
  return has_triggers(world.bodies, map) && world.may_pair(body, map) && world.is_in_active_region(map);
}

using TriggerVisitor = FunctionRef<bool(std::uint32_t map, const TileRef& tile)>;

bool for_each_trigger_of(const WorldState<2>& world, std::uint32_t map, std::uint32_t body, TriggerVisitor visit) {
  const Bodies& bodies = world.bodies;
  Shape spare;
  const Pose pose = bodies.pose(body);
  const Placed shape{bodies.shape(body, spare), Frame::of(pose, pose.position)};
  const std::optional<Convex> cover = cover_of(shape);
  if (!cover) return true;
  const Placed tiles{bodies.shapes[map], Frame::of(bodies.pose(map), pose.position), Role::trigger};
  const auto visit_touched = [&](Point by) {
    const Placed moved = shape.moved(by);
    return for_each_leaf(tiles, cover->moved(by), [&](const Placed& leaf, const LeafId& id) {
      return !collide(leaf, moved, world.narrow_phase.masks) || visit(map, id.tile);
    });
  };
  bool going = visit_touched(kZero);
  const Point path[] = {-bodies.way(body), {0, 0}};
  if (path[0] == path[1]) return going;
  if (going && bodies.starts_unseen(body)) going = visit_touched(path[0]);
  Rect reach = cover->bounds();
  reach.add(reach.moved(path[0]));
  Passage(shape, reach, path, world.narrow_phase.masks).for_each_tile_entered(tiles, [&](const LeafId& id) {
    going = going && visit(map, id.tile);
  });
  return going;
}

// Calls visit(map, tile) at least once for each trigger tile that the body is in, until that returns false.
bool for_each_trigger(const WorldState<2>& world, std::uint32_t body, TriggerVisitor visit) {
  const Bodies& bodies = world.bodies;
  if (!bodies.active(body) || bodies.map(body) || !world.is_in_active_region(body)) return true;
  Rect reach = loose_rect(bodies.extents[body]);
  reach.add(reach.moved(-bodies.way(body)));
  bool going = true;
  const auto try_map = [&](std::uint32_t map) {
    if (going && bodies.map(map) && reach.meets(loose_rect(bodies.extents[map])) && may_meet(world, body, map)) {
      going = for_each_trigger_of(world, map, body, visit);
    }
    return going ? 1.0f : kEndSearch;
  };
  const std::span<const std::uint32_t> maps = world.triggers.maps();
  if (maps.size() > kMostMapsToTry) {
    world.query_index.along({reach, {0, 0}}, try_map);
  } else {
    std::for_each(maps.begin(), maps.end(), try_map);
  }
  return going;
}

// Adds the events of `from` that `other` lacks. Both are sorted.
bool add_missing(std::span<const TriggerEvent> from, std::span<const TriggerEvent> other, Array<TriggerEvent>& events) {
  std::size_t next = 0;
  for (std::size_t i = 0; i < from.size(); ++i) {
    TriggerEvent event = from[i];
    while (next < other.size() && comes_before(other[next], event)) ++next;
    if (next < other.size() && !comes_before(event, other[next])) continue;
    const auto shares_layer = [&](std::span<const TriggerEvent> list, std::size_t place) {
      return place < list.size() && layer_of(list[place]) == layer_of(event);
    };
    event.whole_layer = !shares_layer(from, i - 1) && !shares_layer(other, next - 1) && !shares_layer(other, next);
    if (!events.push(event)) return false;
  }
  return true;
}

}  // namespace

bool Triggers::update_maps(const Bodies& bodies) {
  if (seen_map_changes_ == bodies.map_changes) return true;
  const ChangeLog& changes = bodies.since_detect;
  const auto has_changed = [&](std::uint32_t i) { return changes.all() || changes.has(i); };
  maps_.set_size(static_cast<std::size_t>(std::remove_if(maps_.begin(), maps_.end(), has_changed) - maps_.begin()));
  for (std::uint32_t k = 0; k < (changes.all() ? bodies.slots() : changes.list().size()); ++k) {
    const std::uint32_t i = changes.all() ? k : changes.list()[k];
    if (bodies.map(i) && !maps_.push(i)) return false;
  }
  std::sort(maps_.begin(), maps_.end());
  seen_map_changes_ = bodies.map_changes;
  return true;
}

bool Triggers::update(WorldState<2>& world, bool wanted) {
  if (!wanted) return is_current_ = false, true;
  if (!find_inside(world) || !add_missing(next_.span(), inside_.span(), entered) ||
      !add_missing(inside_.span(), next_.span(), exited)) {
    return clear(), false;
  }
  inside_.swap(next_);
  is_current_ = true;
  for (Array<TriggerEvent>* events : {&entered, &exited}) {
    for (TriggerEvent& event : *events) {
      if (world.bodies.contains(event.body)) event.user_data = world.bodies.details[event.body.index].user_data;
    }
  }
  return true;
}

bool Triggers::list_suspects(const WorldState<2>& world) {
  const Bodies& bodies = world.bodies;
  const ChangeLog& changes = bodies.since_detect;
  suspects_.clear();
  if (!is_current_ || changes.all()) return false;
  // Past this many, a look at every body is quicker than to sort them.
  const std::size_t most = std::min(bodies.slots(), changes.capacity());
  bool fits = true;
  const auto suspect = [&](std::uint32_t body) {
    fits = fits && suspects_.size() < most;
    if (fits) suspects_.push_reserved(body);
    return fits ? 1.0f : kEndSearch;
  };
  for (const std::uint32_t body : changes.list()) {
    suspect(body);
    if (bodies.map(body) && has_triggers(bodies, body)) {
      world.query_index.along({loose_rect(bodies.extents[body]), kZero}, suspect);
    }
  }
  for (const TriggerEvent& event : inside_) {
    if (changes.has(event.map.index)) suspect(event.body.index);
  }
  if (!fits) return false;
  std::sort(suspects_.begin(), suspects_.end());
  suspects_.set_size(static_cast<std::size_t>(std::unique(suspects_.begin(), suspects_.end()) - suspects_.begin()));
  return true;
}

// The threads pick out the bodies that are in any trigger. Those are few, and are then listed on one.
bool Triggers::find_inside(WorldState<2>& world) {
  const Bodies& bodies = world.bodies;
  const ChangeLog& changes = bodies.since_detect;
  next_.clear();
  bool any_triggers = false, needs_index = maps_.size() > kMostMapsToTry;
  for (const std::uint32_t map : maps_) {
    if (!has_triggers(bodies, map)) continue;
    any_triggers = true;
    needs_index = needs_index || (!changes.all() && changes.has(map));
  }
  if (!any_triggers) return true;
  if ((needs_index && !prepare_query(world, {})) || !suspects_.reserve(bodies.slots()) ||
      !is_inside_.resize(bodies.slots()) || !next_.reserve_loosely(inside_.size())) {
    return false;
  }
  if (!list_suspects(world)) {
    suspects_.set_size(bodies.slots());
    std::iota(suspects_.begin(), suspects_.end(), 0);
  }
  world.workers.for_each_range(suspects_.size(), 1024, [&](std::size_t begin, std::size_t end, int) {
    for (std::size_t i = begin; i < end; ++i) {
      is_inside_[i] = !for_each_trigger(world, suspects_[i], [](std::uint32_t, const TileRef&) { return false; });
    }
  });
  const TriggerEvent* old = inside_.begin();
  const auto keep_before = [&](std::uint32_t body) {
    for (; old != inside_.end() && old->body.index < body; ++old) {
      if (!next_.push(*old)) return false;
    }
    return true;
  };
  for (std::size_t i = 0; i < suspects_.size(); ++i) {
    const std::uint32_t body = suspects_[i];
    if (!keep_before(body)) return false;
    while (old != inside_.end() && old->body.index == body) ++old;
    if (!is_inside_[i]) continue;
    const std::size_t first = next_.size();
    const auto add = [&](std::uint32_t map, const TileRef& tile) {
      return next_.push({bodies.id(body), bodies.id(map), 0, tile});
    };
    if (!for_each_trigger(world, body, add)) return false;
    std::sort(next_.begin() + first, next_.end(), comes_before);
    const auto same = [](const TriggerEvent& a, const TriggerEvent& b) { return !comes_before(a, b); };
    next_.set_size(static_cast<std::size_t>(std::unique(next_.begin() + first, next_.end(), same) - next_.begin()));
  }
  return keep_before(kNobody);
}

void Triggers::note_removal(BodyId id, std::uint64_t user_data) {
  TriggerEvent* event =
      std::partition_point(inside_.begin(), inside_.end(), [&](const TriggerEvent& other) { return other.body < id; });
  for (; event != inside_.end() && event->body == id; ++event) event->user_data = user_data;
}

}  // namespace carom
