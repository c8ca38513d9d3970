#include "world/2d/world.hpp"
#include "world/3d/world.hpp"

namespace carom {
namespace {

bool stops_for(const BodyTable& bodies, std::uint32_t bullet, std::uint32_t other) {
  return bodies.details[bullet].stop_at_solid && !bodies.is_sensor(other);
}

template <int N>
MovingBody<N> on_its_way(const BodiesIn<N>& bodies, std::uint32_t i) {
  const PointIn<N> way = bodies.way(i);
  return {bodies, i, way == PointIn<N>{} ? bodies.position(i) : bodies.extras[i].way_start, way};
}

// Bodies that touch at a start which no detect has seen meet there, even if they then part.
template <int N>
std::optional<ContactIn<N>> touch_at_start(const WorldState<N>& world, const MovingBody<N>& a, const MovingBody<N>& b) {
  const auto is_unseen = [&](const MovingBody<N>& body) {
    return body.by != PointIn<N>{} && world.bodies.starts_unseen(body.index);
  };
  const auto bounds = [&](const MovingBody<N>& body) {
    return loose_rect(world.bodies.extents[body.index]).moved(-body.by);
  };
  if (!(is_unseen(a) || is_unseen(b)) || !bounds(a).meets(bounds(b))) return std::nullopt;
  const auto touch = carom::contact(a.shape, a.start, b.shape, b.start).value();
  if (!touch) return std::nullopt;
  ContactIn<N> contact = contact_of({}, *touch, false);
  contact.depth = contact.fraction = 0, contact.wedged = false;
  return contact;
}

// Where a bullet comes to rest that meets a surface with that normal.
template <class Vec, class AnyPoint>
Vec resting_place(Vec start, Vec target, double fraction, AnyPoint normal) {
  const AnyPoint way = widen(target) - widen(start), met = widen(start) + way * fraction;
  // The fraction is a float, so its own rounding counts too.
  const double gap = kBulletStopGap * (taxicab(axes_of(met)) + length(way) * fraction);
  const double approach = std::max(0.0, -dot(way, normal));
  const double back = gap / std::max(approach, length(way) / kMostGapsBack);
  if (back >= fraction) return start;
  return narrow(met - way * back + normal * (gap - approach * back));
}

}  // namespace

template <int N>
const Impact<N>* Bullets<N>::find(std::uint64_t key) const {
  const Impact<N>* found =
      std::partition_point(impacts_.begin(), impacts_.end(), [&](const Impact<N>& impact) { return impact.key < key; });
  return found != impacts_.end() && found->key == key ? found : nullptr;
}

template <int N>
Status Bullets<N>::sweep(WorldState<N>& world) {
  impacts_.clear(), passed_.clear(), shots_.clear();
  any_stopped_ = false;
  if (!list_changed(world.bodies)) return out_of_memory();
  if (changed_.empty()) return {};
  if (!renew_touches(world) || !index_shots(world)) return out_of_memory();
  if (shots_.empty()) return {};
  CAROM_TRY(prepare_query(world, {}));
  index_targets(world);
  // In the tree's order, each search finds in the cache what the one before it read.
  const std::span<const std::uint32_t> by_place = shot_tree_.members();
  const auto sweep_some = [&](std::size_t i, std::size_t end, int) {
    while (i < end && sweep_one(world, by_place.empty() ? static_cast<std::uint32_t>(i) : by_place[i])) ++i;
  };
  CAROM_TRY(tally_.collect(impacts_, world.max_pairs,
                           [&] { return world.workers.for_each_range(shots_.size(), 64, sweep_some), true; }));
  stop_at_solids(world.bodies);
  std::sort(impacts_.begin(), impacts_.end(), [](const Impact<N>& a, const Impact<N>& b) { return a.key < b.key; });
  return {};
}

template <int N>
Status Bullets<N>::add_pairs(const WorldState<N>& world, Array<std::uint64_t>& keys) {
  if (impacts_.empty()) return {};
  for (const std::uint64_t key : keys) {
    if (!world.bodies.is_bullet(first_of(key)) && !world.bodies.is_bullet(second_of(key))) continue;
    if (const Impact<N>* impact = find(key)) const_cast<Impact<N>*>(impact)->passed = false;
  }
  if (!keys.reserve_loosely(keys.size() + impacts_.size()) || !passed_.reserve(impacts_.capacity()))
    return out_of_memory();
  for (const Impact<N>& impact : impacts_) {
    if (impact.passed) keys.push_reserved(impact.key), passed_.push_reserved(impact.key);
  }
  return keys.size() > world.max_pairs ? too_many_pairs(world.max_pairs) : Status();
}

template <int N>
void Bullets<N>::finish(BodyStore<N>& bodies, bool succeeded) {
  // The next detect must not keep what a bullet only met on its way.
  for (const Shot& shot : shots_) succeeded ? bodies.since_detect.mark(shot.body) : bodies.move(shot.body, shot.target);
  shots_.clear();
  if (!succeeded) return;
  for (const std::uint32_t i : changed_) {
    WayStart& start = bodies.details[i].way_start;
    const WayStart next = bodies.active(i) ? WayStart::seen : start == WayStart::parked ? WayStart::unset : start;
    if (start == next && bodies.extras[i].way_start == bodies.position(i)) continue;
    start = next;
    bodies.extras[i].way_start = bodies.position(i);
    bodies.note_edit(i);
  }
}

template <int N>
bool Bullets<N>::list_changed(const BodyTable& bodies) {
  changed_.clear();
  if (bodies.bullet_count() == 0) return true;
  if (!changed_.reserve_loosely(bodies.bullet_count() + 1)) return false;
  const auto is_bullet = [&](std::uint32_t i) { return bodies.is_bullet(i); };
  const Members changes = bodies.since_detect.list();
  const std::uint32_t* end = bodies.since_detect.all()
                                 ? bodies.list_flagged(flag::kBullet, true, changed_.data())
                                 : std::copy_if(changes.begin(), changes.end(), changed_.data(), is_bullet);
  changed_.set_size(static_cast<std::size_t>(end - changed_.data()));
  return true;
}

// A bullet that has jumped is a new shot: if it hits what it hit before, that is a new touch.
template <int N>
bool Bullets<N>::renew_touches(WorldState<N>& world) const {
  if (!world.events.prepare_removals(changed_.size(), world.bodies)) return false;
  for (const std::uint32_t i : changed_) {
    const WayStart start = world.bodies.details[i].way_start;
    if (start == WayStart::jumped || start == WayStart::parked) world.events.note_removal(i, world.bodies);
  }
  return true;
}

template <int N>
bool Bullets<N>::index_shots(const WorldState<N>& world) {
  const BodiesIn<N>& bodies = world.bodies;
  const std::size_t most = bodies.bullet_count();
  if (!shots_.reserve_loosely(most) || !swept_.reserve_loosely(most) || !order_.reserve_loosely(2 * most) ||
      !shot_tree_.reserve(shots_.capacity(), true) || !target_tree_.reserve(shots_.capacity(), true)) {
    return false;
  }
  swept_.clear(), order_.clear();
  all_filters_ = {0, 0};
  all_swept_ = {};
  for (const std::uint32_t bullet : changed_) {
    const PointIn<N> way = bodies.way(bullet);
    if (way == PointIn<N>{} || !bodies.active(bullet)) continue;
    RectIn<N> swept = loose_rect(bodies.extents[bullet]);
    swept.add(swept.moved(-way));
    // One that has just left the region may have hit something in it.
    if (world.active_region && !swept.meets(widen(*world.active_region))) continue;
    order_.push_reserved(shots_.size());
    shots_.push_reserved({bullet, bodies.position(bullet)});
    swept_.push_reserved(make_extent(narrow(swept.centre()), half_to_hold(swept, narrow(swept.centre()))));
    const Filter filter = bodies.details[bullet].filter;
    all_filters_ = {all_filters_.category | filter.category, all_filters_.collides_with | filter.collides_with};
    all_swept_.add(swept);
  }
  if (!filters_meet(all_filters_, all_filters_)) order_.clear();
  shot_tree_.pack(order_.span(), order_.end(), swept_.data());
  shot_tree_.build_filters([&](std::uint32_t shot) { return bodies.details[shots_[shot].body].filter; });
  return true;
}

// In a hail of shots, most of the queries' index is the shots themselves. This gives up once it has cost about as much
// as there are shots.
template <int N>
void Bullets<N>::index_targets(const WorldState<N>& world) {
  const BodiesIn<N>& bodies = world.bodies;
  std::size_t visits = 0;
  has_few_targets_ = true;
  order_.clear();
  world.query_index.along_filtered({all_swept_, PointIn<N>{}}, all_filters_, [&](std::uint32_t body) {
    has_few_targets_ &= ++visits <= 2 * shots_.size() && order_.size() < shots_.size() / 2;
    if (has_few_targets_ && bodies.way(body) == PointIn<N>{}) order_.push_reserved(body);
    return has_few_targets_ ? 1.0f : kEndSearch;
  });
  if (!has_few_targets_) return;
  target_tree_.pack(order_.span(), order_.end(), bodies.extents.data());
  target_tree_.build_filters([&](std::uint32_t body) { return bodies.details[body].filter; });
}

// False once there are too many impacts.
template <int N>
bool Bullets<N>::sweep_one(const WorldState<N>& world, std::uint32_t shot) {
  const BodiesIn<N>& bodies = world.bodies;
  const std::uint32_t bullet = shots_[shot].body;
  const Filter filter = bodies.details[bullet].filter;
  const MovingBox<N> way(loose_rect(bodies.extents[bullet]).moved(-bodies.way(bullet)), bodies.way(bullet));
  bool has_room = true;
  const auto try_target = [&](std::uint32_t other) {
    if (bodies.way(other) == PointIn<N>{}) has_room &= try_pair(world, shot, other, kNobody);
    return 1.0f;
  };
  const auto search = world.query_index.kernels().along_filtered;
  has_few_targets_ ? search(target_tree_, way, filter, try_target)
                   : world.query_index.along_filtered(way, filter, try_target);
  search(shot_tree_, way, filter, [&](std::uint32_t other) {
    // The lower body leads, so that no result hangs on the order of the shots.
    if (shots_[other].body > bullet) has_room &= try_pair(world, shot, shots_[other].body, other);
    return 1.0f;
  });
  return has_room;
}

template <int N>
bool Bullets<N>::try_pair(const WorldState<N>& world, std::uint32_t shot, std::uint32_t other,
                          std::uint32_t other_shot) {
  const BodiesIn<N>& bodies = world.bodies;
  const std::uint32_t bullet = shots_[shot].body;
  const bool other_moves = other_shot != kNobody;
  if (!world.may_pair(bullet, other)) return true;
  const MovingBody<N> moving = on_its_way<N>(bodies, bullet), target = on_its_way<N>(bodies, other);
  // These contacts have the bullet as b. One with no width must not slip along the joint of two sprites.
  const auto cast = [&](bool one_way) {
    const std::optional<HitIn<N>> hit = impact_between(world, moving, target, {one_way, !other_moves});
    return hit ? std::optional(contact_of(*hit)) : std::nullopt;
  };
  const std::optional<ContactIn<N>> at_start = touch_at_start(world, target, moving);
  // Pairs take no notice of one-way surfaces, so a fast bullet must not either.
  std::optional<ContactIn<N>> met = at_start ? at_start : cast(false);
  if (!met || (!other_moves && !world.is_in_active_region(other))) return true;
  met->a = bodies.id(other), met->b = bodies.id(bullet), met->sensor = bodies.has_sensor(bullet, other);
  Impact<N> impact = bullet < other ? Impact<N>{pair_key(bullet, other), turned_round(*met), {shot, other_shot}}
                                    : Impact<N>{pair_key(other, bullet), *met, {other_shot, shot}};

  if (stops_for(bodies, bullet, other) || (other_moves && stops_for(bodies, other, bullet))) {
    bool may_pass = bodies.is_one_way(other);
    // A map's tiles may be one-way, but none that the bullet starts in lets it through if another is not.
    if constexpr (N == 2)
      may_pass = may_pass || (bodies.map(other) && !(at_start && starts_in_firm_tile(world, moving, target)));
    if (const std::optional<ContactIn<N>> block = may_pass && !other_moves ? cast(true) : met) {
      impact.block = std::max(block->fraction, met->fraction);
      impact.block_normal = bullet < other ? VecIn<N>{} - block->normal : block->normal;
    }
  }
  return tally_.claim(impacts_, 1, [&](Impact<N>* place) { *place = impact; });
}

// In order of time, since a bullet that has stopped is no longer in another's way.
template <int N>
void Bullets<N>::stop_at_solids(BodyStore<N>& bodies) {
  Impact<N>* const blocks_end =
      std::partition(impacts_.begin(), impacts_.end(), [](const Impact<N>& impact) { return impact.block <= 1; });
  if (blocks_end == impacts_.begin()) return;
  std::sort(impacts_.begin(), blocks_end, [](const Impact<N>& a, const Impact<N>& b) {
    return std::pair(a.block, a.key) < std::pair(b.block, b.key);
  });
  const auto is_too_late = [&](const Impact<N>& impact, float fraction) {
    return std::any_of(impact.shots, impact.shots + 2,
                       [&](std::uint32_t shot) { return shot != kNobody && shots_[shot].stop < fraction; });
  };
  for (const Impact<N>* impact = impacts_.begin(); impact != blocks_end; ++impact) {
    if (is_too_late(*impact, impact->block)) continue;
    const std::uint32_t pair[] = {first_of(impact->key), second_of(impact->key)};
    for (const int side : {0, 1}) {
      if (impact->shots[side] == kNobody || !stops_for(bodies, pair[side], pair[1 - side])) continue;
      Shot& shot = shots_[impact->shots[side]];
      if (std::exchange(shot.stop, impact->block) != Impact<N>::kNever) continue;
      const PointIn<N> normal = widen(impact->block_normal) * (side == 0 ? -1 : 1);
      bodies.move(shot.body, resting_place(bodies.extras[shot.body].way_start, shot.target, shot.stop, normal));
      any_stopped_ = true;
    }
  }
  const Impact<N>* end = std::remove_if(impacts_.begin(), impacts_.end(), [&](const Impact<N>& impact) {
    return is_too_late(impact, impact.contact.fraction);
  });
  impacts_.set_size(static_cast<std::size_t>(end - impacts_.begin()));
}

template class Bullets<2>;
template class Bullets<3>;

}  // namespace carom
