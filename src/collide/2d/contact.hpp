// Contacts, for valid shapes that collide() has said yes to.
#pragma once
#include "carom/collide.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {

struct LeafPenetration {
  Penetration penetration;
  LeafId id_a, id_b;
};

/// The contact of the pair of pieces that is in deepest, as if they were alone.
Penetration deepest_pieces(const Placed& a, const Placed& b);

/// The contact of the shapes as wholes, at the pair of leaves that is in deepest.
LeafPenetration whole_penetration(const Placed& a, const Placed& b, const MaskKernels& kernels);

Touch touch_of(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b, const MaskKernels& kernels);
/// The same with no accelerator.
Touch general_touch(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b, const MaskKernels& kernels);
/// The same for plain shapes.
Touch touch_of(const Plain& a, const Plain& b);

struct BoxOnMap;
/// The same for a box on a map, but for the tile's id, which is seldom in the cache. Returns where that lies, or null
/// if the contact is not quickly found.
const TileId* touch_on_map(const BoxOnMap& pair, Vec2 position_a, Vec2 position_b, Touch& touch);

/// The same for upright masks at scale 1, from what meet_sprites() found.
Touch touch_of_sprites(const SpritePair& pair, const Penetration& penetration, Vec2 position_a, Vec2 position_b);

/// As the public contact_parts().
std::size_t part_touches(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                         const MaskKernels& kernels, std::span<PartTouch> out);

// The quick way to the overlap and the contact of a mask, or a map of boxes, with a mask or a convex piece.

/// What collide() says, if one is a sprite and it is not too close to call.
std::optional<bool> blocks_overlap(const Placed& a, const Placed& b, const MaskKernels& kernels);

/// For shapes that collide. Nothing for other kinds, or where there are too many blocks within reach.
std::optional<LeafPenetration> penetration_of_blocks(const Placed& a, const Placed& b, const MaskKernels& kernels);

}  // namespace carom
