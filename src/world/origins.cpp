// WorldIn::shift_origin().
#include "world/origins.hpp"

#include "world/2d/world.hpp"
#include "world/3d/world.hpp"

namespace carom {
namespace {

constexpr std::size_t kStamps = 65'535;

Point3 in_space(Vec2 v) { return {v.x, v.y, 0}; }
Point3 in_space(Vec3 v) { return widen(v); }
Point3 in_space(const Origin& origin) { return {origin.x, origin.y, origin.z}; }

// Calls visit(slot, rounded, unrounded) with where each body will be, in order of slot.
template <int N, class Visit>
void for_each_shifted(const WorldState<N>& world, Point3 by, const Visit& visit) {
  const auto rounded = [](Point3 place) { return seen_from(-place, VecIn<N>{}); };
  const Array<Origins::Unrounded>& known = world.origins.unrounded;
  const Origins::Unrounded* next = known.begin();
  for (std::uint32_t i = 0; i < world.bodies.slots(); ++i) {
    if (!world.bodies.in_use(i)) continue;
    while (next != known.end() && next->id.index < i) ++next;
    const VecIn<N> position = world.bodies.position(i);
    const bool is_known = next != known.end() && next->id == world.bodies.id(i) && rounded(next->position) == position;
    const Point3 place = (is_known ? next->position : in_space(position)) - by;
    visit(i, rounded(place), place);
  }
}

}  // namespace

std::optional<Point3> Origins::shift_since(std::uint16_t then) const {
  // A C program that was built before there were stamps leaves anything in their place, and never shifts.
  if (then == 0 || then == stamp || earlier.empty()) return kZero3;
  const std::size_t shifts = (kStamps + stamp - then) % kStamps;
  if (shifts > earlier.size()) return std::nullopt;
  return in_space(now) - in_space(earlier[earlier.size() - shifts]);
}

void Origins::note_shift(Point3 by) {
  if (earlier.size() >= kShiftsRemembered)
    std::move(earlier.begin() + 1, earlier.end(), earlier.begin()), earlier.pop();
  earlier.push_reserved(now);
  now = {now.x + by.x, now.y + by.y, now.z + by.z};
  stamp = static_cast<std::uint16_t>(stamp % kStamps + 1);
  revision.note_edit();
}

std::uint16_t origin_stamp(const WorldBase& world) { return state_of(world) ? state_of(world)->origins.stamp : 0; }

std::optional<Point3> shift_since(const WorldBase& world, std::uint16_t stamp) {
  return state_of(world) ? state_of(world)->origins.shift_since(stamp) : kZero3;
}

Origin WorldBase::origin() const { return state_ ? state_->origins.now : Origin(); }

template <int N>
Status shift_origin(WorldState<N>& world, VecIn<N> origin) {
  CAROM_TRY(check("origin", origin));
  if (origin == VecIn<N>{}) return {};
  BodyStore<N>& bodies = world.bodies;
  const Point3 by = in_space(origin);
  std::size_t inexact = 0;
  std::uint32_t too_far = kNobody;
  for_each_shifted(world, by, [&](std::uint32_t i, VecIn<N> to, Point3 place) {
    inexact += in_space(to) == place ? 0 : 1;
    if (!is_valid(to) || (bodies.is_bullet(i) && !is_valid(seen_from(by, bodies.extras[i].way_start)))) too_far = i;
  });
  if (too_far != kNobody) {
    return {ErrorCode::limit_exceeded, "the shift would take body " + std::to_string(too_far) + " past the limit of " +
                                           number_text(kMaxCoordinate)};
  }
  Array<Origins::Unrounded> unrounded(world.allocator);
  if (!unrounded.reserve(inexact) || !world.origins.earlier.reserve(world.origins.earlier.size() + 1))
    return out_of_memory();

  bodies.note_all_moved();
  for_each_shifted(world, by, [&](std::uint32_t i, VecIn<N> to, Point3 place) {
    if (in_space(to) != place) unrounded.push_reserved({bodies.id(i), place});
    if (bodies.is_bullet(i)) {
      // A bullet at rest must not be given a way by the rounding.
      VecIn<N>& start = bodies.extras[i].way_start;
      start = start == bodies.position(i) ? to : seen_from(by, start);
    }
    bodies.move(i, to);
  });
  world.origins.unrounded.swap(unrounded);
  world.origins.note_shift(by);
  world.contacts.shift_origin(origin);
  if (world.active_region) world.active_region = shifted_bounds(*world.active_region, origin);
  return {};
}

template Status shift_origin(WorldState<2>&, Vec2);
template Status shift_origin(WorldState<3>&, Vec3);

}  // namespace carom
