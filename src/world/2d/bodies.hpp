// The bodies of a 2D world, an array for each field. It checks nothing: its callers do, and reserve before they change.
#pragma once
#include "base/extent.hpp"
#include "base/memory.hpp"
#include "carom/body.hpp"
#include "collide/2d/small_convex.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"
#include "shapes/2d/mask/sprite_exit.hpp"
#include "shapes/2d/placed.hpp"
#include "world/2d/discs.hpp"
#include "world/body_table.hpp"

namespace carom {

/// For a shape that lies well off its origin.
struct Anchor {
  Vec2 position;
  /// Of the bounds' centre.
  Vec2 offset;
  Vec2 half;
};

/// For one-way bodies and bullets.
struct Extras {
  Vec2 one_way;
  /// Where a bullet's way began.
  Vec2 trail_start;
};

/// The arrays that only some bodies need. A world of plain bodies has none.
struct Needs {
  bool shapes = false;
  bool anchors = false;
  bool extras = false;
  /// Not an array: whether there has been a mask.
  bool sprites = false;

  void add(const Shape& shape, Rotation angle);
};

class Bodies : public BodyTable {
 public:
  explicit Bodies(Allocator* allocator);

  bool has_shapes() const { return has_.shapes; }
  bool has_sprites() const { return has_.sprites; }
  bool has_anchors() const { return has_.anchors; }

  Vec2 position(std::uint32_t i) const {
    return flags[i] & flag::kAnchored ? anchors[i].position : Vec2{extents[i].x, extents[i].y};
  }
  Pose pose(std::uint32_t i) const { return {position(i), angles[i]}; }
  /// Plain shapes are not stored: one is made in `spare`.
  const Shape& shape(std::uint32_t i, Shape& spare) const;
  Plain plain(std::uint32_t i) const { return {extents[i], (flags[i] & flag::kKind) == flag::kCircle}; }
  /// Whether both are masks that are neither turned nor scaled.
  bool are_sprites(std::uint32_t a, std::uint32_t b) const {
    return (((flags[a] ^ flag::kSprite) | (flags[b] ^ flag::kSprite)) & flag::kKind) == 0;
  }
  const MaskData& sprite(std::uint32_t i) const { return *masks[i]; }
  /// For two sprites.
  SpritePair sprite_pair(std::uint32_t a, std::uint32_t b) const {
    const Extent &one = extents[a], &other = extents[b];
    const MaskData &first = sprite(a), &second = sprite(b);
    const Point offset = sprite_offset(first, {one.x, one.y}, second, {other.x, other.y});
    return {&first, &second, offset.x, offset.y};
  }
  bool has_sprite(std::uint32_t a, std::uint32_t b) const {
    return (int{(flags[a] & flag::kKind) == flag::kSprite} | int{(flags[b] & flag::kKind) == flag::kSprite}) != 0;
  }
  // In a world that has shapes, these start to load what each tier of the narrow phase reads of a body.
  void fetch_sprite(std::uint32_t i) const { prefetch(&extents[i]), prefetch(&masks[i]); }
  void fetch_convex(std::uint32_t i) const { prefetch(&extents[i]), prefetch(&angles[i]), prefetch(&convex[i]); }
  void fetch_shape(std::uint32_t i) const {
    prefetch(&extents[i]), prefetch(&angles[i]), prefetch(&shapes[i]), prefetch(&shapes[i], sizeof(Shape) - 1);
  }
  Body body(std::uint32_t i) const;

  [[nodiscard]] bool reserve(std::size_t more, Needs needs);
  BodyId add(const Body& body, bool group_enabled);
  void remove(std::uint32_t i);
  /// Each array with an element for each slot goes through Copier::by_slot().
  void copy_from(const Bodies& other, Copier& copy);

  void move(std::uint32_t i, Vec2 to) {
    if (position(i) == to) return;
    place(i, to);
    note_move(i);
  }
  /// Moves bodies without noting it, for when all_touched(). Threads may each move different bodies.
  void place(std::span<const BodyId> ids, const Vec2* positions, bool ascending);
  void reshape(std::uint32_t i, const Shape& shape, Rotation angle);
  /// The same without noting it. Threads may each turn different bodies, if they keep their shapes.
  void store_shape(std::uint32_t i, const Shape& shape, const Pose& pose);
  const TileMap* map(std::uint32_t i) const {
    return (flags[i] & flag::kKind) == flag::kOther ? shapes[i].as<TileMap>() : nullptr;
  }

  Array<Extent> extents;
  Array<Rotation> angles;
  Array<Shape> shapes;
  /// Of the bodies that are not plain.
  Array<Discs> discs;
  /// What the kernels read of their shapes, which is less to fetch and has no branch on the kind: of sprites, and of
  /// all the others, plain ones too.
  Array<const MaskData*> masks;
  Array<SmallConvex> convex;
  Array<Anchor> anchors;
  Array<Extras> extras;
  /// Counts each time that a body became or ceased to be a map.
  std::uint64_t map_changes = 0;

 private:
  void place(std::uint32_t i, Vec2 position) {
    if (flags[i] & flag::kAnchored) return place_anchored(i, position);
    extents[i].x = position.x;
    extents[i].y = position.y;
  }
  void place_anchored(std::uint32_t i, Vec2 position);

  Needs has_;
};

/// The side from which a body blocks, as a unit vector in the world's frame; zero if from all.
inline Point one_way_of(const Bodies& bodies, std::uint32_t i) {
  if (!bodies.details[i].one_way) return {0, 0};
  return unit(Frame::of({{}, bodies.angles[i]}).rotate(widen(bodies.extras[i].one_way)));
}

}  // namespace carom
