#pragma once
#include <cstdint>
#include <span>

#include "carom/balls.hpp"
#include "carom/world.hpp"

namespace carom {

/// A body as it was when its frame was published.
struct FrameBody {
  BodyId id{};
  Shape shape{};
  Pose pose{};
  /// Of its group.
  std::int32_t z = 0;
  std::uint64_t user_data = 0;
};

/// Likewise a ball.
struct FrameBall {
  BallId id{};
  Vec2 position{};
  Vec2 velocity{};
  float radius = 0;
  std::uint64_t user_data = 0;
};

/// A world or a simulation as it was when published. The lists are in id order.
struct FrameView {
  /// Counts from 1. It is 0 if nothing has been published.
  std::uint64_t number = 0;
  /// Those that are enabled, and in a group that is on.
  std::span<const FrameBody> bodies{};
  std::span<const Contact> contacts{};
  std::span<const FrameBall> balls{};
};

namespace detail {
struct RelayState;
}

/// Passes whole frames from one thread that computes them to one that draws them. Neither ever waits for the other.
class FrameRelay {
 public:
  /// Only the publishing thread calls the allocator.
  explicit FrameRelay(Allocator* allocator = nullptr);
  FrameRelay(const FrameRelay&) = delete;
  FrameRelay& operator=(const FrameRelay&) = delete;
  ~FrameRelay();

  /// Copies the frame, which replaces any that has not been read.
  Status publish(const World& world);
  Status publish(const BallSimulation& simulation);

  /// The newest frame. It stays as it is until the next call.
  FrameView latest();

 private:
  detail::RelayState* state_;
};

}  // namespace carom
