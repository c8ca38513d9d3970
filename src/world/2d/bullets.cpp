#include "world/2d/bullets.hpp"

#include "base/sort.hpp"
#include "broadphase/query_order.hpp"
#include "collide/2d/contact.hpp"
#include "collide/2d/overlap.hpp"
#include "world/2d/finder.hpp"

namespace carom {
namespace {

/// As a share of its coordinates: a bullet stops so far from a solid, since rounding could else put it across.
constexpr double kStopGap = 0x1p-22;
/// It gains that gap by going back along its way, but by no more than so many gaps.
constexpr double kMostGapsBack = 64;

Extent extent_of(const Rect& rect) {
  const Vec2 centre = narrow(rect.centre());
  return {centre.x, centre.y, round_up(std::max(rect.max.x - centre.x, centre.x - rect.min.x)),
          round_up(std::max(rect.max.y - centre.y, centre.y - rect.min.y))};
}

bool stops_for(const Bodies& bodies, std::uint32_t bullet, std::uint32_t other) {
  return bodies.details[bullet].stop_at_solid && !(bodies.flags[other] & flag::kSensor);
}

/// A bullet and another body, each at the start of its way.
class Encounter {
 public:
  Encounter(const detail::WorldState& world, std::uint32_t bullet, std::uint32_t other)
      : masks_(world.masks()),
        bullet_(world.bodies, bullet),
        other_(world.bodies, other),
        finder_(world, everything_, world.bodies.id(bullet)),
        other_slot_(other) {}

  /// Those that touch at a start which no detect has seen meet there, even if they then part.
  std::optional<Hit> first_touch() const {
    if (!touch_unseen()) return sweep({placed(other_), kZero, true});
    const Touch touch = touch_of(other_.shape, other_.start, bullet_.shape, bullet_.start, masks_);
    return Hit{{}, 0, touch.point, touch.normal, touch.part_a, touch.part_b, touch.tile, true};
  }

  /// The same, but one-way surfaces count only from their side.
  std::optional<Hit> first_block(Point one_way) const {
    const Placed firm{other_.shape, placed(other_).frame, Role::solid, true};
    if (one_way == kZero && touch_unseen() && collide(firm, placed(bullet_), masks_)) return first_touch();
    return sweep({placed(other_), one_way});
  }

 private:
  struct Side {
    Side(const Bodies& bodies, std::uint32_t i)
        : shape(bodies.shape(i, spare)),
          flight(flight_of(bodies, i)),
          start{flight == kZero ? bodies.position(i) : bodies.extras[i].trail_start, bodies.angles[i]},
          bounds(loose_rect(bodies.extents[i]).moved(-flight)),
          is_unseen(flight != kZero && starts_unseen(bodies, i)) {}

    Shape spare;
    const Shape& shape;
    Point flight;
    Pose start;
    Rect bounds;
    bool is_unseen;
  };

  Placed placed(const Side& side) const { return {side.shape, Frame::of(side.start, bullet_.start.position)}; }

  bool touch_unseen() const {
    return (bullet_.is_unseen || other_.is_unseen) && bullet_.bounds.meets(other_.bounds) &&
           collide(other_.shape, other_.start, bullet_.shape, bullet_.start, masks_);
  }

  std::optional<Hit> sweep(Target target) const {
    const Vec2 viewpoint = target.viewpoint = bullet_.start.position;
    // A bullet with no width must not slip along the joint of two sprites.
    if (other_.flight == kZero) target.neighbours = &finder_, target.body = other_slot_;
    const auto hit = impact_of(target, other_.flight, placed(bullet_), bullet_.flight, viewpoint, masks_);
    return hit ? std::optional(to_hit(*hit, viewpoint)) : std::nullopt;
  }

  const MaskKernels& masks_;
  Side bullet_, other_;
  QueryFilter everything_;
  Finder finder_;
  std::uint32_t other_slot_;
};

// Where a bullet comes to rest that meets a surface with that normal.
Vec2 resting_place(Vec2 start, Vec2 target, double fraction, Point normal) {
  const Point way = widen(target) - widen(start), met = widen(start) + way * fraction;
  // The fraction is a float, so its own rounding counts too.
  const double gap = kStopGap * (std::abs(met.x) + std::abs(met.y) + length(way) * fraction);
  const double approach = std::max(0.0, -dot(way, normal));
  const double back = gap / std::max(approach, length(way) / kMostGapsBack);
  if (back >= fraction) return start;
  return narrow(met - way * back + normal * (gap - approach * back));
}

}  // namespace

const Impact* find_impact(std::span<const Impact> impacts, std::uint64_t key) {
  const auto found =
      std::partition_point(impacts.begin(), impacts.end(), [&](const Impact& impact) { return impact.key < key; });
  return found != impacts.end() && found->key == key ? &*found : nullptr;
}

Status Bullets::sweep(detail::WorldState& world, bool measure_sensors) {
  impacts_.clear();
  fliers_.clear();
  any_stopped_ = false;
  if (!list_changed(world.bodies) || !renew_touches(world) || !index_trails(world)) return out_of_memory();
  if (fliers_.empty()) return {};
  CAROM_TRY(find_impacts(world));
  stop_at_solids(world.bodies);
  std::sort(impacts_.begin(), impacts_.end(), [](const Impact& a, const Impact& b) { return a.key < b.key; });
  for (Impact& impact : impacts_) {
    Contact& contact = impact.contact;
    if (contact.sensor && !measure_sensors)
      contact = {.a = contact.a, .b = contact.b, .sensor = true, .fraction = contact.fraction};
  }
  return {};
}

Status Bullets::add_pairs(const detail::WorldState& world, Array<std::uint64_t>& keys) {
  if (impacts_.empty()) return {};
  for (const std::uint64_t key : keys) {
    if (!world.bodies.is_bullet(first_of(key)) && !world.bodies.is_bullet(second_of(key))) continue;
    if (const Impact* impact = find_impact(impacts(), key)) const_cast<Impact*>(impact)->passed = false;
  }
  if (!keys.reserve_loosely(keys.size() + impacts_.size())) return out_of_memory();
  for (const Impact& impact : impacts_) {
    if (impact.passed) keys.push_reserved(impact.key);
  }
  return keys.size() > world.max_pairs ? too_many_pairs(world.max_pairs) : Status();
}

void Bullets::finish(Bodies& bodies) {
  // The next detect must not keep what a bullet only met on its way.
  for (const Flier& flier : fliers_) bodies.since_detect.mark(flier.body);
  for (const std::uint32_t i : changed_) {
    WayStart& start = bodies.details[i].way_start;
    const WayStart next = bodies.active(i) ? WayStart::seen : start == WayStart::parked ? WayStart::unset : start;
    if (start == next && bodies.extras[i].trail_start == bodies.position(i)) continue;
    start = next;
    bodies.extras[i].trail_start = bodies.position(i);
    bodies.note_edit(i);
  }
}

void Bullets::undo(Bodies& bodies) {
  for (const Flier& flier : fliers_) bodies.move(flier.body, flier.target);
}

bool Bullets::list_changed(const Bodies& bodies) {
  changed_.clear();
  if (bodies.bullet_count() == 0) return true;
  if (!changed_.reserve_loosely(bodies.bullet_count() + 1)) return false;
  std::uint32_t* out = changed_.data();
  const auto take = [&](std::uint32_t i) { *out = i, out += bodies.is_bullet(i) ? 1 : 0; };
  if (bodies.since_detect.all()) {
    constexpr std::uint64_t kEightBullets = 0x0101010101010101u * flag::kBullet;
    const auto slots = static_cast<std::uint32_t>(bodies.slots());
    std::uint32_t i = 0;
    for (std::uint64_t eight; i + 8 <= slots; i += 8) {
      std::memcpy(&eight, &bodies.flags[i], sizeof eight);
      for (std::uint32_t k = 0; k < 8 && (eight & kEightBullets); ++k) take(i + k);
    }
    for (; i < slots; ++i) take(i);
  } else {
    for (const std::uint32_t i : bodies.since_detect.list()) take(i);
  }
  changed_.set_size(static_cast<std::size_t>(out - changed_.data()));
  return true;
}

// A bullet that has jumped is a new shot: if it hits what it hit before, that is a new touch.
bool Bullets::renew_touches(detail::WorldState& world) const {
  const Bodies& bodies = world.bodies;
  if (changed_.empty()) return true;
  if (!world.events.prepare_removals(changed_.size(), bodies)) return false;
  for (const std::uint32_t i : changed_) {
    const WayStart start = bodies.details[i].way_start;
    if (start == WayStart::jumped || start == WayStart::parked) world.events.note_removal(i, bodies);
  }
  return true;
}

bool Bullets::index_trails(const detail::WorldState& world) {
  const Bodies& bodies = world.bodies;
  const std::size_t most = bodies.bullet_count();
  if (changed_.empty()) return true;
  if (!fliers_.reserve_loosely(most) || !trails_.reserve_loosely(most) || !order_.reserve_loosely(2 * most) ||
      !trail_tree_.reserve(fliers_.capacity()) || !target_tree_.reserve(fliers_.capacity())) {
    return false;
  }
  trails_.clear();
  order_.clear();
  all_filters_ = {0, 0};
  all_trails_ = {};
  for (const std::uint32_t bullet : changed_) {
    const Point flight = flight_of(bodies, bullet);
    if (flight == kZero || !bodies.active(bullet)) continue;
    Rect trail = loose_rect(bodies.extents[bullet]);
    trail.add(trail.moved(-flight));
    // One that has just left the region may have hit something in it.
    if (world.active_region && !trail.meets(widen(*world.active_region))) continue;
    order_.push_reserved(fliers_.size());
    fliers_.push_reserved({bullet, bodies.position(bullet)});
    trails_.push_reserved(extent_of(trail));
    const Filter filter = bodies.details[bullet].filter;
    all_filters_ = {all_filters_.category | filter.category, all_filters_.collides_with | filter.collides_with};
    all_trails_.add(trail);
  }
  if (filters_meet(all_filters_, all_filters_)) {
    sort_by_place(order_.span(), order_.end(), trails_.data());
  } else {
    order_.clear();
  }
  trail_tree_.boxes.pack(order_.span(), trails_.data());
  trail_tree_.filters.build(trail_tree_.boxes.members(),
                            [&](std::uint32_t flier) { return bodies.details[fliers_[flier].body].filter; });
  return true;
}

// In a hail of shots, most of the queries' index is the shots themselves. This gives up once it has cost about as much
// as there are fliers.
void Bullets::index_targets(const detail::WorldState& world) {
  const Bodies& bodies = world.bodies;
  std::size_t visits = 0;
  has_few_targets_ = true;
  order_.clear();
  world.query_index.along_penetration({all_trails_, kZero}, all_filters_, [&](std::uint32_t body) {
    has_few_targets_ = ++visits <= 2 * fliers_.size() && order_.size() < fliers_.size() / 2;
    if (has_few_targets_ && flight_of(bodies, body) == kZero) order_.push_reserved(body);
    return has_few_targets_ ? 1.0f : kEndSearch;
  });
  if (!has_few_targets_) return;
  sort_by_place(order_.span(), order_.end(), bodies.extents.data());
  target_tree_.boxes.pack(order_.span(), bodies.extents.data());
  target_tree_.filters.build(target_tree_.boxes.members(),
                             [&](std::uint32_t body) { return bodies.details[body].filter; });
}

Status Bullets::find_impacts(detail::WorldState& world) {
  CAROM_TRY(prepare_query(world, {}));
  index_targets(world);
  // In the tree's order, each search finds in the cache what the one before it read.
  const std::span<const std::uint32_t> by_place = trail_tree_.boxes.members();
  // Workers may not allocate. If the impacts do not fit they are counted, and then found again.
  for (bool complete = false; !complete;) {
    impacts_.clear();
    count_ = 0;
    world.workers.for_each_range(fliers_.size(), 64, [&](std::size_t begin, std::size_t end, int) {
      for (std::size_t i = begin; i < end && count_ <= world.max_pairs; ++i) {
        sweep_one(world, by_place.empty() ? static_cast<std::uint32_t>(i) : by_place[i]);
      }
    });
    if (count_ > world.max_pairs) return too_many_pairs(world.max_pairs);
    complete = count_ <= impacts_.capacity();
    if (!impacts_.resize_loosely(count_)) return out_of_memory();
  }
  return {};
}

void Bullets::sweep_one(const detail::WorldState& world, std::uint32_t flier) {
  const Bodies& bodies = world.bodies;
  const std::uint32_t bullet = fliers_[flier].body;
  const Point flight = flight_of(bodies, bullet);
  const Filter filter = bodies.details[bullet].filter;
  const MovingBox<2> way(loose_rect(bodies.extents[bullet]).moved(-flight), flight);
  const auto try_target = [&](std::uint32_t other) {
    if (flight_of(bodies, other) == kZero &&
        (!world.active_region || is_in_region(bodies, other, *world.active_region))) {
      try_pair(world, flier, other, kNobody);
    }
    return 1.0f;
  };
  if (has_few_targets_) {
    target_tree_.search(way, filter, try_target);
  } else {
    world.query_index.along_penetration(way, filter, try_target);
  }
  trail_tree_.search(way, filter, [&](std::uint32_t other) {
    // The lower body leads, so that no result hangs on the order of the fliers.
    if (fliers_[other].body > bullet) try_pair(world, flier, fliers_[other].body, other);
    return 1.0f;
  });
}

void Bullets::try_pair(const detail::WorldState& world, std::uint32_t flier, std::uint32_t other,
                       std::uint32_t other_flier) {
  const Bodies& bodies = world.bodies;
  const std::uint32_t bullet = fliers_[flier].body, a = std::min(bullet, other), b = std::max(bullet, other);
  if ((bodies.flags[a] & bodies.flags[b] & flag::kStatic) || !world.ignored.may_pair(a, b, bodies)) return;
  const Encounter encounter(world, bullet, other);
  // Pairs take no notice of one-way surfaces, so a fast bullet must not either.
  const std::optional<Hit> hit = encounter.first_touch();
  if (!hit) return;
  const std::size_t place = count_++;
  if (place >= impacts_.capacity()) return;
  const bool bullet_is_a = bullet == a;
  const auto from_a = [&](Vec2 normal) { return bullet_is_a ? Vec2{} - normal : normal; };
  Impact& impact = impacts_.data()[place];
  impact = {pair_key(a, b),
            {bodies.id(a), bodies.id(b), from_a(hit->normal), 0, hit->point, bullet_is_a ? hit->moving_part : hit->part,
             bullet_is_a ? hit->part : hit->moving_part, ((bodies.flags[a] | bodies.flags[b]) & flag::kSensor) != 0,
             false, hit->tile, hit->fraction},
            true,
            hit->tile,
            {bullet_is_a ? flier : other_flier, bullet_is_a ? other_flier : flier}};

  const bool other_flies = other_flier != kNobody;
  if (!stops_for(bodies, bullet, other) && !(other_flies && stops_for(bodies, other, bullet))) return;
  const bool may_let_through = !other_flies && (bodies.details[other].one_way || bodies.map(other));
  const std::optional<Hit> block = may_let_through ? encounter.first_block(one_way_of(bodies, other)) : hit;
  if (block) impact.block = std::max(block->fraction, hit->fraction), impact.block_normal = from_a(block->normal);
}

// In order of time, since a bullet that has stopped is no longer in another's way.
void Bullets::stop_at_solids(Bodies& bodies) {
  Impact* const blocks_end =
      std::partition(impacts_.begin(), impacts_.end(), [](const Impact& impact) { return impact.block <= 1; });
  if (blocks_end == impacts_.begin()) return;
  std::sort(impacts_.begin(), blocks_end,
            [](const Impact& a, const Impact& b) { return std::pair(a.block, a.key) < std::pair(b.block, b.key); });
  const auto is_too_late = [&](const Impact& impact, float fraction) {
    return std::any_of(impact.fliers, impact.fliers + 2,
                       [&](std::uint32_t flier) { return flier != kNobody && fliers_[flier].stop < fraction; });
  };
  for (const Impact* impact = impacts_.begin(); impact != blocks_end; ++impact) {
    if (is_too_late(*impact, impact->block)) continue;
    const std::uint32_t pair[] = {first_of(impact->key), second_of(impact->key)};
    for (const int side : {0, 1}) {
      if (impact->fliers[side] == kNobody || !stops_for(bodies, pair[side], pair[1 - side])) continue;
      Flier& flier = fliers_[impact->fliers[side]];
      if (std::exchange(flier.stop, impact->block) != Impact::kNever) continue;
      const Point normal = widen(impact->block_normal) * (side == 0 ? -1 : 1);
      bodies.move(flier.body, resting_place(bodies.extras[flier.body].trail_start, flier.target, flier.stop, normal));
      any_stopped_ = true;
    }
  }
  const Impact* end = std::remove_if(impacts_.begin(), impacts_.end(), [&](const Impact& impact) {
    return is_too_late(impact, impact.contact.fraction);
  });
  impacts_.set_size(static_cast<std::size_t>(end - impacts_.begin()));
}

}  // namespace carom
