// The mover in 3D. All here means what its twin in mover.hpp does.
#pragma once
#include "carom/dimension.hpp"
#include "carom/mover.hpp"

namespace carom {

/// A Sighting in 3D.
struct Sighting3 {
  BodyId body{};
  Pose3 pose{};
  bool stays = false;
};

/// A Footing in 3D.
struct Footing3 {
  BodyId body{};
  Pose3 pose{};
  bool airborne = false;
  std::uint16_t origin_stamp = 0;
  std::array<Sighting3, 4> nearby{};
};

/// A Shove in 3D.
struct Shove3 {
  BodyId body{};
  Vec3 position{};
};

/// MoveOptions in 3D.
struct MoveOptions3 {
  /// Of any length. Zero suits what flies or swims: everything is then a wall to slide along.
  Vec3 up{0, 1, 0};
  float max_slope = 0.87266463f;
  std::optional<float> step_height{};
  std::optional<float> snap_distance{};
  bool drop_through = false;
  Footing3 footing{};
  QueryFilter filter{};
  std::span<Hit3> hits{};
  /// Take the first so many of the sensors that it came to touch on the way, at any speed, in id order.
  std::span<Overlap3> entered{};
  /// How far it may slip aside, to pass a ceiling's edge that a jump clips or a doorway that a walk clips.
  float corner_correction = 0;
  bool pushed_by_solids = true;
  std::uint32_t pushable = 0;
  std::span<Shove3> pushed{};
  std::span<BodyId> crushers{};
};

/// A Move in 3D.
struct Move3 {
  Vec3 position{};
  bool on_floor = false;
  bool on_wall = false;
  bool on_ceiling = false;
  bool crushed = false;
  Hit3 floor{};
  Footing3 footing{};
  std::size_t hit_count = 0;
  std::size_t entered_count = 0;
  std::size_t pushed_count = 0;
  std::size_t crusher_count = 0;
  Vec3 velocity{};
  Hit3 wall{};
  Hit3 ceiling{};
  Vec3 floor_velocity{};
  Quat floor_turn{};
};

/// Where a body would end up if it moved `by`, sliding along what it meets. Its shape must be convex, or a compound of
/// convex parts, and have volume.
Result<Move3> move_and_slide(const World3& world, BodyId body, Vec3 by, const MoveOptions3& options = {});
/// The same for a character that is not in the world.
Result<Move3> move_and_slide(const World3& world, const Shape3& shape, const Pose3& pose, Vec3 by,
                             const MoveOptions3& options = {});

/// Whether a body would have room if it took this shape and pose.
Result<bool> fits(const World3& world, BodyId body, const Shape3& shape, const Pose3& pose,
                  const QueryFilter& filter = {});
/// The same for a character that is not in the world.
Result<bool> fits(const World3& world, const Shape3& shape, const Pose3& pose, const QueryFilter& filter = {});

/// Sighting or Sighting3.
template <int N>
using SightingIn = ByDimension<N, Sighting, Sighting3>;
/// Footing or Footing3.
template <int N>
using FootingIn = ByDimension<N, Footing, Footing3>;
/// Shove or Shove3.
template <int N>
using ShoveIn = ByDimension<N, Shove, Shove3>;
/// MoveOptions or MoveOptions3.
template <int N>
using MoveOptionsIn = ByDimension<N, MoveOptions, MoveOptions3>;
/// Move or Move3.
template <int N>
using MoveIn = ByDimension<N, Move, Move3>;

}  // namespace carom
