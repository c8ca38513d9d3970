// Moves a character through a world. Every call here is a query: it changes nothing, and is safe on any thread.
#pragma once
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "carom/cast.hpp"
#include "carom/query.hpp"
#include "carom/world.hpp"
#include "carom/world3.hpp"

namespace carom {

/// A body near a character, and where that was.
struct Sighting {
  BodyId body{};
  Pose pose{};
  /// It stayed where it was while the character was lifted, so it does not stand on the character.
  bool stays = false;
};

/// What one move hands to the next: the body under a character and those round it, and where they were.
struct Footing {
  BodyId body{};
  Pose pose{};
  /// The character is above it and not on it, and is only caught if the body rises into its feet.
  bool airborne = false;
  /// Which of the world's origins its poses are seen from, so that it outlasts shift_origin(). 0 is the present one.
  std::uint16_t origin_stamp = 0;
  /// The nearest others, which push it if they move. Those left over name nothing.
  std::array<Sighting, 4> nearby{};
};

/// A crate that a character pushed, and where to put it.
struct Shove {
  BodyId body{};
  Vec2 position{};
};

/// How a character walks, and where to list what it meets.
struct MoveOptions {
  /// Of any length. Zero suits a top-down game: there are no floors, and everything is a wall to slide along.
  Vec2 up{0, -1};
  /// The steepest floor, in radians: 50 degrees. It must be less than a quarter turn.
  float max_slope = 0.87266463f;
  /// The highest ledge that it walks up. By default, a quarter of its own height.
  std::optional<float> step_height{};
  /// How far down it is drawn to stay on a floor that it was on. By default, one step plus the drop of the steepest
  /// floor over the distance moved. A move that goes up is never drawn down.
  std::optional<float> snap_distance{};
  /// Passes through one-way platforms.
  bool drop_through = false;
  /// The last Move's footing. The character is first carried as far as its floor has moved and turned since.
  Footing footing{};
  QueryFilter filter{};
  /// Take the first so many of what it ran into, in order. Each fraction is of what was then left of the move.
  std::span<Hit> hits{};
  /// Take the first so many of the sensors and trigger tiles that it came to touch on the way, at any speed. They are
  /// in id order, then by layer, row and column.
  std::span<Overlap> entered{};
  /// How far it may slip aside, to pass a ceiling's edge that a jump clips or a doorway that a walk with no `up` clips.
  float corner_correction = 0;
  /// Solids that move into it push it. If false they pass into it, unless they rise under its feet.
  bool pushed_by_solids = true;
  /// It pushes the bodies whose filters have any of these categories, unless they are static or maps.
  std::uint32_t pushable = 0;
  /// Take the crates that it pushed. It pushes no more than there is room for, and 8 at most.
  std::span<Shove> pushed{};
  /// Take the first so many of the bodies that crush it, in id order. It names 16 at most.
  std::span<BodyId> crushers{};
};

/// Where a character ends up, and what it touches there.
struct Move {
  Vec2 position{};
  bool on_floor = false;
  bool on_wall = false;
  bool on_ceiling = false;
  /// It is in solids and has no room to get out, or one that moves presses it against another. It has not moved.
  bool crushed = false;
  /// Means something only while on_floor.
  Hit floor{};
  /// For the next move's options.
  Footing footing{};
  /// All that there were, which may be more than the options had room for.
  std::size_t hit_count = 0;
  std::size_t entered_count = 0;
  std::size_t pushed_count = 0;
  std::size_t crusher_count = 0;
  /// What is left of `by` as a velocity, once it slides along what it met: level on a floor, and zero in a corner.
  /// Divide it by the frame's time.
  Vec2 velocity{};
  /// The last of each that it met. They mean something only while on_wall and on_ceiling.
  Hit wall{};
  Hit ceiling{};
  /// How far the floor under its feet has moved and turned since the last move. That is the floor that it ends on, or
  /// else the one that it left.
  Vec2 floor_velocity{};
  Rotation floor_turn{};
};

/// Where a body would end up if it moved `by`, sliding along what it meets. Its shape may be any but a map, if each
/// part has area. Solids that have moved into it push it first. A body that starts inside something else goes no
/// deeper, and can leave unless it is crushed. Its centre never crosses a surface.
Result<Move> move_and_slide(const World& world, BodyId body, Vec2 by, const MoveOptions& options = {});
/// The same for a character that is not in the world.
Result<Move> move_and_slide(const World& world, const Shape& shape, const Pose& pose, Vec2 by,
                            const MoveOptions& options = {});

/// Whether a body would have room if it took this shape and pose, as when it stands up from a crouch. It may touch
/// solids, and overlap sensors and one-way platforms. The shape must be one that move_and_slide() takes.
Result<bool> fits(const World& world, BodyId body, const Shape& shape, const Pose& pose,
                  const QueryFilter& filter = {});
/// The same for a character that is not in the world.
Result<bool> fits(const World& world, const Shape& shape, const Pose& pose, const QueryFilter& filter = {});

/// Where push_out() puts a shape.
struct Push {
  Vec2 position{};
  /// False if it is crushed: there is no way out. The position is then unchanged.
  bool is_clear = false;
};

/// The same in 3D.
struct Push3 {
  Vec3 position{};
  /// False if it is crushed: there is no way out. The position is then unchanged.
  bool is_clear = false;
};

/// A position nearby at which the shape overlaps nothing but sensors and one-way platforms. The straight line there
/// takes its centre across no surface, and the shape through no one-way platform from the side that blocks.
Result<Push> push_out(const World& world, BodyId body, const QueryFilter& filter = {});
Result<Push> push_out(const World& world, const Shape& shape, const Pose& pose, const QueryFilter& filter = {});
/// The same in 3D. A shape that cannot be swept, such as a mesh, takes no notice of one-way platforms.
Result<Push3> push_out(const World3& world, BodyId body, const QueryFilter& filter = {});
Result<Push3> push_out(const World3& world, const Shape3& shape, const Pose3& pose, const QueryFilter& filter = {});

}  // namespace carom
