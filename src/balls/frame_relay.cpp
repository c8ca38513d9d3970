// Triple buffering: one being written, one being read, and the newest that is whole, which each side swaps for its own.
#include "balls/state.hpp"
#include "base/shared_block.hpp"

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

  Status publish(const World& world, const BallStore* store);

  Copy copies[3];
  std::uint64_t published = 0;
  unsigned written = 0;
  alignas(kCacheLine) std::atomic<unsigned> newest{1};
  unsigned read = 2;
};

Status RelayState::publish(const World& world, const BallStore* store) {
  CAROM_TRY(world.status());
  Copy& copy = copies[written];
  copy.bodies.clear();
  copy.balls.clear();
  if (!copy.bodies.reserve_loosely(world.size()) || !copy.balls.reserve_loosely(store ? store->size() : 0) ||
      !copy.contacts.reserve_loosely(world.contacts().size()) || !copy.contacts.assign(world.contacts())) {
    return out_of_memory();
  }
  list_frame_bodies(world, copy.bodies);
  for (std::uint32_t i = 0; store && i < store->bodies.size(); ++i) {
    if (!store->in_use(i)) continue;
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
  return watched(world, [&] { return state_ ? state_->publish(world, nullptr) : out_of_memory(); });
}

Status FrameRelay::publish(const BallSimulation& simulation) {
  CAROM_TRY(simulation.status());
  return state_ ? state_->publish(simulation.scenery(), &detail::Access::state(simulation)->store) : out_of_memory();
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
