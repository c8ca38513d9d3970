#include "world/bullets.hpp"

#include "base/sort.hpp"
#include "broadphase/query_order.hpp"
#include "world/finder.hpp"

namespace carom {
namespace {

Extent extent_of(const Rect& rect) {
  const Vec2 centre = narrow(rect.centre());
  return {centre.x, centre.y, round_up(std::max(rect.max.x - centre.x, centre.x - rect.min.x)),
          round_up(std::max(rect.max.y - centre.y, centre.y - rect.min.y))};
}

}  // namespace

const Impact* find_impact(std::span<const Impact> impacts, std::uint64_t key) {
  const auto found =
      std::partition_point(impacts.begin(), impacts.end(), [&](const Impact& impact) { return impact.key < key; });
  return found != impacts.end() && found->key == key ? &*found : nullptr;
}

Status Bullets::sweep(detail::WorldState& world, Array<std::uint64_t>& keys) {
  impacts_.clear();
  if (!index_trails(world)) return out_of_memory();
  if (flying_.empty()) return {};
  CAROM_TRY(prepare_query(world, {}));
  // Workers may not allocate. If the impacts do not fit they are counted, and then found again.
  for (bool complete = false; !complete;) {
    impacts_.clear();
    count_ = 0;
    world.workers.for_each_range(flying_.size(), 64, [&](std::size_t begin, std::size_t end, int) {
      for (std::size_t i = begin; i < end && count_ <= world.max_pairs; ++i) {
        sweep_one(world, static_cast<std::uint32_t>(i));
      }
    });
    if (count_ > world.max_pairs) return too_many_pairs(world.max_pairs);
    complete = count_ <= impacts_.capacity();
    if (!impacts_.resize_loosely(count_)) return out_of_memory();
  }
  std::sort(impacts_.begin(), impacts_.end(), [](const Impact& a, const Impact& b) { return a.key < b.key; });

  for (const std::uint64_t key : keys) {
    if (!world.bodies.details[first_of(key)].bullet && !world.bodies.details[second_of(key)].bullet) continue;
    if (const Impact* impact = find_impact(impacts(), key)) const_cast<Impact*>(impact)->passed = false;
  }
  if (!keys.reserve_loosely(keys.size() + impacts_.size())) return out_of_memory();
  for (const Impact& impact : impacts_) {
    if (impact.passed) keys.push_reserved(impact.key);
  }
  return keys.size() > world.max_pairs ? too_many_pairs(world.max_pairs) : Status();
}

bool Bullets::index_trails(const detail::WorldState& world) {
  flying_.clear();
  trails_.clear();
  const std::size_t most = world.special.bullets.size();
  if (most == 0) return true;
  if (!flying_.reserve_loosely(most) || !trails_.reserve_loosely(most) || !order_.reserve_loosely(2 * most) ||
      !tree_.reserve(flying_.capacity())) {
    return false;
  }
  order_.clear();
  for (const std::uint32_t bullet : world.special.bullets) {
    const Point flight = flight_of(world.bodies, bullet);
    if (flight == kZero || !world.bodies.active(bullet)) continue;
    Rect trail = loose_rect(world.bodies.extents[bullet]);
    trail.add(trail.moved(-flight));
    // One that has just left the region may have hit something in it.
    if (world.active_region && !trail.meets(widen(*world.active_region))) continue;
    order_.push_reserved(flying_.size());
    flying_.push_reserved(bullet);
    trails_.push_reserved(extent_of(trail));
  }
  sort_by_place(order_.span(), order_.end(), trails_.data());
  tree_.pack(order_.span(), trails_.data());
  return true;
}

void Bullets::sweep_one(const detail::WorldState& world, std::uint32_t flier) {
  const Bodies& bodies = world.bodies;
  const std::uint32_t bullet = flying_[flier];
  const Point flight = flight_of(bodies, bullet);
  world.query_index.along({loose_rect(bodies.extents[bullet]).moved(-flight), flight}, [&](std::uint32_t other) {
    if (flight_of(bodies, other) == kZero &&
        (!world.active_region || is_in_region(bodies, other, *world.active_region))) {
      try_pair(world, bullet, other);
    }
    return 1.0f;
  });
  query_kernels(world.isa).along(tree_, {loose_rect(trails_[flier]), kZero}, 1, [&](std::uint32_t other) {
    if (other > flier) try_pair(world, bullet, flying_[other]);
    return 1.0f;
  });
}

void Bullets::try_pair(const detail::WorldState& world, std::uint32_t bullet, std::uint32_t other) {
  const Bodies& bodies = world.bodies;
  const std::uint32_t a = std::min(bullet, other), b = std::max(bullet, other);
  if ((bodies.flags[a] & bodies.flags[b] & flag::kStatic) || !world.search.judge().may_pair(a, b)) return;
  const Vec2 viewpoint = bodies.extras[bullet].trail_start;
  const auto at_start = [&](std::uint32_t i, Shape& spare) {
    return Placed{bodies.shape(i, spare), Frame::of(bodies.pose(i), viewpoint).moved(-flight_of(bodies, i))};
  };
  Shape spare_bullet, spare_other;
  // Pairs take no notice of one-way surfaces, so a fast bullet must not either.
  const auto strike = impact_of({at_start(other, spare_other), kZero, true}, flight_of(bodies, other),
                                at_start(bullet, spare_bullet), flight_of(bodies, bullet), viewpoint, world.masks());
  if (!strike) return;
  const std::size_t place = count_++;
  if (place >= impacts_.capacity()) return;
  const Hit hit = to_hit(*strike, viewpoint);
  const bool bullet_is_a = bullet == a;
  impacts_.data()[place] = {pair_key(a, b),
                            {bodies.id(a), bodies.id(b), bullet_is_a ? Vec2{} - hit.normal : hit.normal, 0, hit.point,
                             bullet_is_a ? hit.moving_part : hit.part, bullet_is_a ? hit.part : hit.moving_part,
                             ((bodies.flags[a] | bodies.flags[b]) & flag::kSensor) != 0, false, hit.tile, hit.fraction},
                            true};
}

}  // namespace carom
