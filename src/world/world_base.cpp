// A world's life, the going of its bodies, the settings that decide which may pair, and its results.
#include "simd/dispatch.hpp"
#include "world/common_state.hpp"

namespace carom {
namespace {

// Each id in turn is made stale, so that a second mention fails, and then all are put back.
Status check_no_repeats(BodyTable& bodies, std::span<const BodyId> ids) {
  std::size_t seen = 0;
  for (; seen < ids.size() && bodies.contains(ids[seen]); ++seen) --bodies.generations[ids[seen].index];
  for (const BodyId id : ids.first(seen)) ++bodies.generations[id.index];
  if (seen == ids.size()) return {};
  return at("ids", seen, {ErrorCode::invalid_argument, "the body is listed twice"});
}

// Calls change(table) on a body. If that returns true, for a change, it brings the body's flags up to date.
template <class Change>
Status edit(WorldBase& world, BodyId id, const Change& change) {
  return with_bodies(world, id, [&](detail::CommonState& state) {
    if (change(state.table)) state.refresh(id.index);
    return Status();
  });
}

template <class T>
Status edit_detail(WorldBase& world, BodyId id, T BodyDetails::*field, T value) {
  return edit(world, id,
              [&](BodyTable& table) { return std::exchange(table.details[id.index].*field, value) != value; });
}

Status edit_flag(WorldBase& world, BodyId id, std::uint8_t bit, bool on) {
  return edit(world, id, [&](BodyTable& table) {
    const std::uint8_t before = table.flags[id.index];
    return table.set_flag(id.index, bit, on), table.flags[id.index] != before;
  });
}

}  // namespace

WorldResources* resources_of(const WorldBase& world) { return state_of(world); }

Status detail::CommonState::stale(BodyId id) const {
  const bool existed =
      id.index < table.slots() && id.generation % 2 == 1 && id.generation < table.generations[id.index];
  return {ErrorCode::stale_id, "stale id: body " + std::to_string(id.index) + " of generation " +
                                   std::to_string(id.generation) +
                                   (existed ? " has been removed" : " is not of this world")};
}

Status detail::CommonState::check(std::span<const BodyId> ids) const {
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (!table.contains(ids[i])) return at("ids", i, stale(ids[i]));
  }
  return {};
}

bool detail::CommonState::admits(const QueryFilter& filter, BodyId self, std::uint32_t i) const {
  const BodyDetails& details = table.details[i];
  if (!filters_meet({filter.category, filter.collides_with}, details.filter)) return false;
  const BodyId id = table.id(i);
  if (self.generation != 0 && (id == self || !ignored.may_pair(i, self.index, table))) return false;
  return std::find(filter.ignore.begin(), filter.ignore.end(), id) == filter.ignore.end() &&
         (!filter.accept || filter.accept(id, details.user_data));
}

WorldBase::WorldBase(const WorldOptions& options, MakeState make) : failure_(check(options.isa)) {
  if (options.on_error) on_error_ = std::make_shared<decltype(options.on_error)>(options.on_error);
  if (!failure_) return;
  const Isa chosen = options.isa == Isa::best ? supported_isas().front() : options.isa;
  state_ = make(options, chosen);
  failure_ = state_ ? state_->workers.start(options.threads, options.jobs) : out_of_memory();
  if (!failure_ && state_) std::exchange(state_, nullptr)->dispose();
}

WorldBase::WorldBase(WorldBase&& other) noexcept
    : state_(std::exchange(other.state_, nullptr)),
      failure_(std::exchange(other.failure_, {})),
      on_error_(std::move(other.on_error_)) {}

WorldBase& WorldBase::operator=(WorldBase&& other) noexcept {
  WorldBase taken(std::move(other));
  std::swap(state_, taken.state_);
  std::swap(failure_, taken.failure_);
  std::swap(on_error_, taken.on_error_);
  return *this;
}

WorldBase::~WorldBase() {
  if (state_) state_->dispose();
}

Status WorldBase::status() const {
  return state_ || !failure_ ? failure_ : Status(ErrorCode::invalid_argument, "the world has been moved from");
}

Isa WorldBase::isa() const { return state_ ? state_->isa : Isa::scalar; }
int WorldBase::threads() const { return state_ ? state_->workers.count() : 0; }
std::size_t WorldBase::max_pairs() const { return state_ ? state_->max_pairs : 0; }

Status WorldBase::set_max_pairs(std::size_t max_pairs) {
  return with_state(*this, [&](detail::CommonState& world) { return world.max_pairs = max_pairs, Status(); });
}

Status WorldBase::remove(BodyId id) {
  return with_bodies(*this, id, [&](detail::CommonState&) { return remove({&id, 1}); });
}

Status WorldBase::remove(std::span<const BodyId> ids) {
  return with_bodies(*this, ids, [&](detail::CommonState& world) -> Status {
    CAROM_TRY(check_no_repeats(world.table, ids));
    if (!world.events.prepare_removals(ids.size(), world.table)) return out_of_memory();
    constexpr std::size_t kAhead = 8;
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (i + kAhead < ids.size()) world.table.prefetch_slot(ids[i + kAhead].index);
      world.events.note_removal(ids[i].index, world.table);
      world.remove(ids[i]);
    }
    return {};
  });
}

std::size_t WorldBase::size() const { return state_ ? state_->table.size() : 0; }
bool WorldBase::contains(BodyId id) const { return state_ && state_->table.contains(id); }

std::size_t WorldBase::ids(std::span<BodyId> out) const {
  return state_ ? state_->table.list(out, [&](std::uint32_t i) { return state_->table.id(i); }) : 0;
}

Status WorldBase::set_enabled(BodyId id, bool enabled) {
  return edit_detail(*this, id, &BodyDetails::enabled, enabled);
}
Status WorldBase::set_filter(BodyId id, Filter filter) {
  return with_bodies(*this, id, [&](detail::CommonState& world) {
    const bool changes_category = world.table.details[id.index].filter.category != filter.category;
    if (changes_category && !world.events.keep_categories(world.table)) return out_of_memory();
    return edit_detail(*this, id, &BodyDetails::filter, filter);
  });
}
Status WorldBase::set_static(BodyId id, bool is_static) { return edit_flag(*this, id, flag::kStatic, is_static); }
Status WorldBase::set_sensor(BodyId id, bool sensor) {
  Status status = edit_flag(*this, id, flag::kSensor, sensor);
  if (!detail::StatusAccess::failed(status)) state_of(*this)->sensor_changed(id.index);
  return status;
}

Status WorldBase::set_enabled(std::span<const BodyId> ids, bool enabled) {
  return with_bodies(*this, ids, [&](detail::CommonState&) {
    for (const BodyId id : ids) set_enabled(id, enabled);
    return Status();
  });
}

Status WorldBase::set_group(BodyId id, Group group) {
  return edit(*this, id, [&](BodyTable& table) {
    return table.since_grouped.mark(id.index), std::exchange(table.details[id.index].group, group) != group;
  });
}

Status WorldBase::set_user_data(BodyId id, std::uint64_t user_data) {
  return edit(*this, id, [&](BodyTable& table) {
    return table.details[id.index].user_data = user_data, table.note_edit(id.index), false;
  });
}

Status WorldBase::set_ignored(BodyId a, BodyId b, bool ignored) {
  return with_bodies(*this, Pair{a, b}, [&](detail::CommonState& world) -> Status {
    if (a == b) return {ErrorCode::invalid_argument, "a body cannot ignore itself"};
    const Pair pair{std::min(a, b), std::max(a, b)};
    if (!ignored) world.ignored.erase(pair);
    if (ignored && !world.ignored.insert(pair, world.table)) return out_of_memory();
    for (const BodyId id : {a, b}) {
      world.table.details[id.index].ignores_some |= ignored;
      world.refresh(id.index);
    }
    return {};
  });
}

std::size_t WorldBase::ignored_pairs(std::span<Pair> out) const {
  return state_ ? state_->ignored.list(out, state_->table) : 0;
}

Status WorldBase::set_group_enabled(Group group, bool enabled) {
  return with_state(*this, [&](detail::CommonState& world) {
    return world.groups.set_enabled(group, enabled, world.table) ? Status() : out_of_memory();
  });
}

bool WorldBase::group_enabled(Group group) const { return !state_ || state_->groups[group].enabled; }

std::span<const Pair> WorldBase::pairs() const { return state_ ? state_->pairs.span() : std::span<const Pair>(); }
std::span<const Event> WorldBase::begin_events() const {
  return state_ ? state_->events.begun.span() : std::span<const Event>();
}
std::span<const Event> WorldBase::end_events() const {
  return state_ ? state_->events.ended.span() : std::span<const Event>();
}
Profile WorldBase::profile() const { return state_ ? state_->profile : Profile(); }

}  // namespace carom
