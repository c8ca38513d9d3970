// A world's life, the going of its bodies, and its results.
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

}  // namespace

Status detail::CommonState::check(BodyId id) const {
  const BodyTable& bodies = table();
  if (bodies.contains(id)) return {};
  const bool existed =
      id.index < bodies.slots() && id.generation % 2 == 1 && id.generation < bodies.generations[id.index];
  return {ErrorCode::stale_id, "stale id: body " + std::to_string(id.index) + " of generation " +
                                   std::to_string(id.generation) +
                                   (existed ? " has been removed" : " is not of this world")};
}

Status detail::CommonState::check(std::span<const BodyId> ids) const {
  const BodyTable& bodies = table();
  for (std::size_t i = 0; i < ids.size(); ++i) {
    if (!bodies.contains(ids[i])) return at("ids", i, check(ids[i]));
  }
  return {};
}

Status detail::CommonState::check_room_for(std::size_t bodies) const {
  const std::size_t slots = table().slots_after(bodies);
  return slots > kMaxBodies ? too_many("bodies", slots, kMaxBodies) : Status();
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

Status WorldBase::set_max_pairs(std::size_t max_pairs) {
  return with_state(*this, [&](detail::CommonState& world) -> Status {
    world.max_pairs = max_pairs;
    return {};
  });
}

Status WorldBase::remove(BodyId id) {
  return with_state(*this, [&](detail::CommonState& world) -> Status {
    CAROM_TRY(world.check(id));
    return remove({&id, 1});
  });
}

Status WorldBase::remove(std::span<const BodyId> ids) {
  return with_state(*this, [&](detail::CommonState& world) -> Status {
    CAROM_TRY(world.check(ids));
    CAROM_TRY(check_no_repeats(world.table(), ids));
    if (!world.events.prepare_removals(ids.size(), world.table())) return out_of_memory();
    constexpr std::size_t kAhead = 8;
    const BodyTable& table = world.table();
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (i + kAhead < ids.size()) table.prefetch_slot(ids[i + kAhead].index);
      world.events.note_removal(ids[i].index, table);
      world.remove(ids[i]);
    }
    return {};
  });
}

std::size_t WorldBase::size() const { return state_ ? state_->table().size() : 0; }
bool WorldBase::contains(BodyId id) const { return state_ && state_->table().contains(id); }

std::size_t WorldBase::ids(std::span<BodyId> out) const {
  std::size_t count = 0;
  for (std::uint32_t i = 0; state_ && i < state_->table().slots() && count < out.size(); ++i) {
    if (state_->table().in_use(i)) out[count++] = {i, state_->table().generations[i]};
  }
  return count;
}

std::span<const Pair> WorldBase::pairs() const { return state_ ? state_->pairs.span() : std::span<const Pair>(); }
std::span<const Event> WorldBase::begin_events() const {
  return state_ ? state_->events.begun.span() : std::span<const Event>();
}
std::span<const Event> WorldBase::end_events() const {
  return state_ ? state_->events.ended.span() : std::span<const Event>();
}
Profile WorldBase::profile() const { return state_ ? state_->profile : Profile(); }

}  // namespace carom
