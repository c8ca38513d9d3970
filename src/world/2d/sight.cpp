// Lines of sight.
#include "world/2d/sight.hpp"

#include "world/2d/rays.hpp"

namespace carom {
namespace {

std::optional<CastHit> block_by(const Finder& finder, std::uint32_t i, Vec2 eye, Point by, double limit) {
  const std::optional<CastHit> hit = ray_against(finder, i, eye, by, limit, Role::opaque);
  if (!hit || finder.bodies.map(i)) return hit;
  if (hit->inside) return std::nullopt;
  Shape spare;
  Target target = finder.target(i, eye, spare);
  target.placed.role = Role::opaque;
  const bool holds_end = first_leaf_found(target, {Circle{0}, Frame{}.moved(by)}, finder.world.masks()).has_value();
  return holds_end ? std::nullopt : hit;
}

bool is_clear(const Finder& finder, const Segment& line) {
  return !find_blocker(finder, line.from, widen(line.to) - widen(line.from), Wanted::any);
}

}  // namespace

std::optional<SightBlocker> find_blocker(Finder finder, Vec2 eye, Point by, Wanted wanted) {
  const auto counts = [&](std::uint32_t i) {
    return finder.blocks(i) && (finder.bodies.map(i) || !(finder.holds(i, eye, kZero) || finder.holds(i, eye, by)));
  };
  finder.lines_seams = counts;
  std::optional<SightBlocker> first;
  float limit = 1;
  finder.world.query_index.along(way_of_ray(eye, by), [&](std::uint32_t i) {
    const auto hit = finder.blocks(i) ? block_by(finder, i, eye, by, limit) : std::nullopt;
    if (!hit || (first && std::pair(first->time, first->body) < std::pair(hit->time, i))) return limit;
    first = {hit->time, i, hit->target.tile};
    return limit = wanted == Wanted::any ? kEndSearch : limit_after(narrow(hit->time));
  });
  return first;
}

Result<bool> World::line_of_sight(const Segment& line, const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Result<bool> {
    CAROM_TRY(check_ray(line));
    CAROM_TRY(prepare_query(world, filter));
    return is_clear({world, filter}, line);
  });
}

Status World::lines_of_sight(std::span<const Segment> lines, std::span<std::uint8_t> clear,
                             const QueryFilter& filter) const {
  return with_state(*this, [&](detail::WorldState& world) -> Status {
    CAROM_TRY(check_each("lines", lines, clear.size(), check_ray<Segment>));
    CAROM_TRY(prepare_query(world, filter));
    return answer_all(world, lines.size(), [&](std::size_t i) {
      clear[i] = is_clear({world, filter}, lines[i]) ? 1 : 0;
    });
  });
}

bool holds_eye(const Finder& finder, std::uint32_t i, Vec2 eye) {
  if (finder.bodies.map(i) || finder.bodies.details[i].one_way) return false;
  if (finder.is_plain(i)) return ray_against(finder.bodies.plain(i), widen(eye), kZero).has_value();
  return finder.holds(i, eye, kZero);
}

}  // namespace carom
