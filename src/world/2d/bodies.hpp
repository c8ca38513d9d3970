// The bodies of a 2D world: a BodyStore, with what the kernels read of each shape.
#pragma once
#include "broadphase/bvh.hpp"
#include "collide/2d/small_convex.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"
#include "shapes/2d/mask/sprite_exit.hpp"
#include "shapes/2d/placed.hpp"
#include "shapes/2d/tile_map/map_data.hpp"
#include "world/2d/kernels.hpp"
#include "world/bodies.hpp"

namespace carom {

class Bodies : public BodyStore<2> {
 public:
  explicit Bodies(Allocator* allocator) : BodyStore(allocator), discs(allocator), masks(allocator), convex(allocator) {}

  /// Plain shapes are not stored: one is made in `spare`.
  const Shape& shape(std::uint32_t i, Shape& spare) const;
  Plain plain(std::uint32_t i) const { return {extents[i], kind(i) == flag::kCircle}; }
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
    return (int{kind(a) == flag::kSprite} | int{kind(b) == flag::kSprite}) != 0;
  }
  // In a world that has shapes, these start to load what each stage of the narrow phase reads of a body.
  void fetch_sprite(std::uint32_t i) const { prefetch(&extents[i]), prefetch(&masks[i]); }
  void fetch_convex(std::uint32_t i) const { prefetch(&extents[i]), prefetch(&rotations[i]), prefetch(&convex[i]); }
  const TileMap* map(std::uint32_t i) const { return kind(i) == flag::kOther ? shapes[i].as<TileMap>() : nullptr; }
  /// Whichever of the two is a map that is not turned; else kNobody.
  std::uint32_t upright_map_of(std::uint32_t a, std::uint32_t b) const {
    const std::uint32_t i = map(a) ? a : b;
    return map(i) && rotations[i] == Rotation() ? i : kNobody;
  }
  /// Whether it has that very shape, among the kinds that games set anew in each frame. It then need not wake.
  bool has_shape(std::uint32_t i, const Shape& shape) const;

  /// Adds what a body would need to have that shape.
  static void note_needs(Needs& needs, std::uint32_t i, const Shape& shape, Rotation angle);
  [[nodiscard]] bool reserve_for_shapes(const Needs& needs);
  /// It notes no change. Threads may each turn different bodies, if they keep their shapes.
  void store_shape(std::uint32_t i, const Shape& shape, const Pose& pose);
  void anchor_moved(std::uint32_t /*i*/, Vec2 /*position*/) {}
  void copy_from(const Bodies& other, Copier& copy);

  /// Of the bodies that are not plain.
  Array<Discs> discs;
  /// What the kernels read of their shapes, which is less to fetch and has no branch on the kind: of sprites, and of
  /// all the others, plain ones too.
  Array<const MaskData*> masks;
  Array<SmallConvex> convex;
  /// Counts each time that a body became or ceased to be a map.
  std::uint64_t map_changes = 0;
};

}  // namespace carom
