#pragma once
#include <compare>
#include <cstdint>

#include "carom/geometry.hpp"
#include "carom/shapes.hpp"
#include "carom/shapes3.hpp"
#include "carom/sub_shape.hpp"

namespace carom {

/// Names a body in the world that made it. Once the body is removed the id is stale for good.
/// A default id names nothing. "Id order" is this type's `<`.
struct BodyId {
  /// The body's slot: small, dense, and reused after a removal. Good for indexing arrays of your own.
  std::uint32_t index = 0;
  std::uint32_t generation = 0;

  friend constexpr auto operator<=>(BodyId, BodyId) = default;
};

/// Two bodies can pair when each one's `category` has a bit in the other's `collides_with`.
struct Filter {
  std::uint32_t category = 1;
  std::uint32_t collides_with = 0xFFFF'FFFF;

  friend constexpr bool operator==(Filter, Filter) = default;
};

/// A layer of bodies. Every number names a group, which starts switched on at z = 0.
using Group = std::uint16_t;

/// A shape in a World, with its pose and its settings.
struct Body {
  Shape shape{};
  Vec2 position{};
  Rotation angle{};
  Filter filter{};
  /// Two static bodies are never a pair. They may still be moved.
  bool is_static = false;
  /// A sensor forms pairs, contacts and events, but is not meant to block anything.
  bool sensor = false;
  bool enabled = true;
  Group group = 0;
  std::uint64_t user_data = 0;
  /// If not zero, the side from which it blocks, in its own frame: {0, -1} for a platform where y runs down. Rays,
  /// sweeps and movers then stop only where they come from outside at a surface that faces within 60 degrees of that.
  Vec2 one_way{};
  /// detect() also pairs a bullet with all that it met on the straight way from where it was added, was teleported, or
  /// was found by the last detect.
  bool bullet = false;
  /// detect() moves such a bullet back to where it first met a body that is no sensor, and it meets nothing beyond.
  bool stop_at_solid = false;
};

/// A shape in a World3. Its settings mean what Body's do.
struct Body3 {
  Shape3 shape{};
  Vec3 position{};
  Quat rotation{};
  Filter filter{};
  bool is_static = false;
  bool sensor = false;
  bool enabled = true;
  Group group = 0;
  std::uint64_t user_data = 0;
  /// {0, 1, 0} for a platform where y runs up.
  Vec3 one_way{};
  /// A bullet's shape must be one that can be swept.
  bool bullet = false;
  bool stop_at_solid = false;
};

/// Two bodies that touch. Always a < b.
struct Pair {
  BodyId a{};
  BodyId b{};

  friend constexpr auto operator<=>(const Pair&, const Pair&) = default;
};

/// Moving b by normal * depth parts the two.
struct Contact {
  BodyId a{};
  BodyId b{};
  /// A unit vector from a to b.
  Vec2 normal{};
  float depth = 0;
  /// A point that lies in both bodies.
  Vec2 point{};
  /// Of a compound, the part that is in deepest; else 0.
  std::uint32_t part_a = 0;
  std::uint32_t part_b = 0;
  /// Whether either body is a sensor. Unless DetectOptions::sensor_contacts is set, the contact is then not measured:
  /// its normal, depth, point, parts and tile are zero.
  bool sensor = false;
  /// As Touch::wedged.
  bool wedged = false;
  /// Of b if it is a map, else of a: the tile that is in deepest.
  TileRef tile{};
  /// How far along its way a bullet met the other body; else 1. If it has passed through, the contact is the one of
  /// that moment.
  float fraction = 1;
  /// Of a chain, the segment that is in deepest; else 0. With the parts and the tile, these are the members of the
  /// Touch's SubShapes.
  std::uint32_t piece_a = 0;
  std::uint32_t piece_b = 0;
};

/// A Touch3 between two bodies.
struct Contact3 {
  BodyId a{};
  BodyId b{};
  Vec3 normal{};
  float depth = 0;
  Vec3 point{};
  std::uint32_t triangle = 0;
  std::uint32_t tag = 0;
  /// These three are as in a Contact.
  bool sensor = false;
  bool wedged = false;
  float fraction = 1;
  /// What is in deepest, of each body.
  SubShape sub_shape_a{};
  SubShape sub_shape_b{};
};

/// Two bodies began or ceased to touch. In an end event either may have been removed since.
struct Event {
  BodyId a{};
  BodyId b{};
  std::uint64_t user_data_a = 0;
  std::uint64_t user_data_b = 0;
  /// With a map, the tile at which the touch began, in the end event too.
  TileRef tile{};
  /// In a begin event, how far along its way a bullet met the other body; else 1.
  float fraction = 1;
  /// Each body's Filter::category when the touch began, in the end event too.
  std::uint32_t category_a = 0;
  std::uint32_t category_b = 0;
};

}  // namespace carom
