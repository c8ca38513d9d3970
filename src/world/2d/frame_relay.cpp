// Three frames: one being written, one being read, and the newest that is whole, which each side swaps for its own.
#include "balls/state.hpp"
#include "carom/frames.hpp"

namespace carom {
namespace detail {

struct RelayState {
  struct Copy {
    explicit Copy(Allocator* allocator) : bodies(allocator), contacts(allocator), balls(allocator) {}

    std::uint64_t number = 0;
    Array<FrameBody> bodies;
    Array<Contact> contacts;
    Array<FrameBall> balls;
  };
  static constexpr unsigned kUnread = 4;

  explicit RelayState(Allocator* allocator) : copies{Copy(allocator), Copy(allocator), Copy(allocator)} {}

  Status publish(const WorldState& world, const BallStore* store);

  Copy copies[3];
  std::uint64_t published = 0;
  unsigned written = 0;
  alignas(kCacheLine) std::atomic<unsigned> newest{1};
  unsigned read = 2;
};

Status RelayState::publish(const WorldState& world, const BallStore* store) {
  Copy& copy = copies[written];
  const Bodies& bodies = world.bodies;
  copy.bodies.clear();
  copy.balls.clear();
  if (!copy.bodies.reserve_loosely(bodies.size()) || !copy.balls.reserve_loosely(store ? store->scalars.size : 0) ||
      !copy.contacts.reserve_loosely(world.contacts.list().size()) || !copy.contacts.assign(world.contacts.list())) {
    return out_of_memory();
  }
  Shape spare;
  for (std::uint32_t i = 0; i < bodies.slots(); ++i) {
    if (!bodies.active(i)) continue;
    const BodyDetails& details = bodies.details[i];
    copy.bodies.push_reserved(
        {bodies.id(i), bodies.shape(i, spare), bodies.pose(i), world.groups[details.group].z, details.user_data});
  }
  for (std::uint32_t i = 0; store && i < store->bodies.size(); ++i) {
    if (!store->contains(store->id(i))) continue;
    const BallBody& ball = store->bodies[i];
    copy.balls.push_reserved(
        {store->id(i), narrow(ball.position), narrow(ball.velocity), ball.radius, store->labels[i].user_data});
  }
  copy.number = ++published;
  written = newest.exchange(written | kUnread, std::memory_order_acq_rel) & ~kUnread;
  return {};
}

}  // namespace detail

FrameRelay::FrameRelay(Allocator* allocator) : state_(create<detail::RelayState>(allocator, allocator)) {}

FrameRelay::~FrameRelay() {
  if (state_) destroy(state_->copies[0].bodies.allocator(), state_);
}

Status FrameRelay::publish(const World& world) {
  return with_state(world, [&](detail::WorldState& state) -> Status {
    return state_ ? state_->publish(state, nullptr) : out_of_memory();
  });
}

Status FrameRelay::publish(const BallSimulation& simulation) {
  CAROM_TRY(simulation.status());
  const detail::BallState& balls = *detail::Access::state(simulation);
  return state_ ? state_->publish(balls.scenery, &balls.store) : out_of_memory();
}

FrameView FrameRelay::latest() {
  if (!state_) return {};
  constexpr unsigned kUnread = detail::RelayState::kUnread;
  if (state_->newest.load(std::memory_order_relaxed) & kUnread) {
    state_->read = state_->newest.exchange(state_->read, std::memory_order_acq_rel) & ~kUnread;
  }
  const detail::RelayState::Copy& copy = state_->copies[state_->read];
  return {copy.number, copy.bodies.span(), copy.contacts.span(), copy.balls.span()};
}

}  // namespace carom
