// move_and_slide() as the library's own code and tests call it.
#pragma once
#include "base/checks.hpp"
#include "carom/mover3.hpp"
#include "world/surroundings.hpp"

namespace carom {

/// A platform that is no further below a character than so many of its heights catches it by rising. A wall that goes
/// further between two moves was teleported, and does not sweep it along.
inline constexpr double kLongestStride = 3;

/// The corners of the way that a character went, from where it started to Move::position, and relative to the first.
template <int N>
class Trail {
 public:
  explicit Trail(std::span<PointIn<N>> room) : room_(room) { add({}); }

  std::span<const PointIn<N>> corners() const { return room_.first(count_); }
  void add(PointIn<N> corner) { room_[count_++] = corner; }
  /// A leg may end in a step, and after the last the character settles and is rounded.
  bool has_room_for(std::size_t legs) {
    const bool has_room = count_ + legs + 3 <= room_.size();
    has_run_out = has_run_out || !has_room;
    return has_room;
  }
  void keep_first(std::size_t count) { count_ = count; }
  void clear() { count_ = 1, ridden = 0, stretch_count_ = 0; }

  /// Says that a moving body made the legs since the last such call.
  void end_stretch(BodyId mover) { stretches_[stretch_count_++] = {count_, mover.index, mover.generation}; }
  /// The body that carried or pushed it to a corner, and whose own surfaces moved with it.
  BodyId spared(std::size_t corner) const {
    for (const Stretch& stretch : std::span(stretches_, stretch_count_)) {
      if (corner < stretch.end) return {stretch.index, stretch.generation};
    }
    return {};
  }

  /// How many of the corners it got to by riding the platform that it stood on.
  std::size_t ridden = 0;
  /// Some of the move was left undone, for want of room.
  bool has_run_out = false;

 private:
  struct Stretch {
    std::size_t end;
    std::uint32_t index, generation;
  };

  std::span<PointIn<N>> room_;
  std::size_t count_ = 0;
  Stretch stretches_[1 + std::tuple_size_v<decltype(Footing::nearby)>];
  std::size_t stretch_count_ = 0;
};

/// Not deduced, so that it takes a lambda.
template <int N>
using TrailViewer = std::type_identity_t<FunctionRef<void(const Trail<N>&)>>;

template <class AnyFooting>
Status check_footing(const AnyFooting& footing) {
  for (const auto& seen : footing.nearby) {
    if (seen.body != BodyId{} && !is_valid(seen.pose)) return at("footing", check(seen.pose));
  }
  return is_valid(footing.pose) ? Status() : at("footing", check(footing.pose));
}

template <int N>
Status check_options(const MoveOptionsIn<N>& options);

/// One move, from options that are checked. `move` must be as it was constructed. The error is not yet watched().
template <int N>
Status run_move(const WorldIn<N>& world, const typename Surroundings<N>::Request& request,
                const MoveOptionsIn<N>& options, MoveIn<N>& move, TrailViewer<N> see_trail);

/// move_and_slide(), which also shows the way that it went, unless it is accelerated. If `shape` is null, it and the
/// pose are those of `self`.
template <int N>
Result<MoveIn<N>> trace_move(const WorldIn<N>& world, const ShapeIn<N>* shape, const PoseIn<N>& pose, VecIn<N> by,
                             const MoveOptionsIn<N>& options, BodyId self, TrailViewer<N> see_trail,
                             bool may_accelerate = false);

}  // namespace carom
