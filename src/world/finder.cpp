#include "world/finder.hpp"

namespace carom {

Status prepare_query(const detail::WorldState& world, const QueryFilter& filter) {
  if (filter.tolerance) CAROM_TRY(check_size("tolerance", *filter.tolerance));
  if (filter.role > Role::trigger) return {ErrorCode::invalid_argument, "the filter's role is not a Role"};
  std::atomic<bool>& is_stale = world.bodies.query_index_is_stale;
  if (!is_stale.load(std::memory_order_acquire)) return {};
  const std::lock_guard lock(world.upkeep);
  if (is_stale.load(std::memory_order_relaxed) && !world.query_index.update(world.bodies)) return out_of_memory();
  is_stale.store(false, std::memory_order_release);
  return {};
}

bool Finder::passes_every_test(std::uint32_t i) const {
  const BodyDetails& details = bodies.details[i];
  if (!(filter.category & details.filter.collides_with) || !(details.filter.category & filter.collides_with)) {
    return false;
  }
  const BodyId id = bodies.id(i);
  if (self_.generation != 0 &&
      (id == self_ || !world.search.judge().may_pair(std::min(i, self_.index), std::max(i, self_.index)))) {
    return false;
  }
  return std::find(filter.ignore.begin(), filter.ignore.end(), id) == filter.ignore.end() &&
         (!filter.accept || filter.accept(id, details.user_data));
}

Status World::commit() {
  CAROM_OPEN_WORLD();
  return prepare_query(world, {});
}

}  // namespace carom
