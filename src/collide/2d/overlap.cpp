#include "collide/2d/overlap.hpp"

#include "collide/2d/contact.hpp"
#include "collide/accelerators.hpp"
#include "geometry/2d/gap.hpp"
#include "shapes/2d/mask/mask_convex.hpp"
#include "shapes/2d/mask/sprite_exit.hpp"

namespace carom {
namespace {

bool mask_collides(const Placed& masked, const PlacedMask& mask, const Placed& other) {
  if (is_one_piece(other.shape)) return collides(mask, *hull_of(other));
  const auto cover = cover_of(masked);
  return cover && !for_each_piece(other, *cover, [&](const Convex& piece) { return !collides(mask, piece); });
}

double area(const PlacedMask& mask) { return mask.data.width * mask.pixel.x * mask.data.height * mask.pixel.y; }

bool leaves_collide(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  const auto mask_a = a.mask(), mask_b = b.mask();
  if (mask_a && mask_b) {
    if (const auto offset = grid_offset(*mask_a, *mask_b)) {
      return kernels.grids_overlap(mask_a->data, mask_b->data, offset->x, offset->y);
    }
  }
  if (const std::optional<bool> answer = mask_a || mask_b ? blocks_overlap(a, b, kernels) : std::nullopt)
    return *answer;
  // The smaller is cut into runs.
  if (mask_a && mask_b && area(*mask_a) < area(*mask_b)) return mask_collides(b, *mask_b, a);
  if (mask_a) return mask_collides(a, *mask_a, b);
  if (mask_b) return mask_collides(b, *mask_b, a);
  return !for_each_piece_pair(a, b,
                              [](const Convex& piece_a, const Convex& piece_b) { return !touches(piece_a, piece_b); });
}

std::uint32_t first_segment_touching(const Placed& leaf, const Placed& other) {
  if (!traits_of(leaf.shape).is_lines) return 0;
  std::optional<std::uint32_t> first;
  for_each_piece_pair(leaf, other, [&](const Convex& segment, const Convex& piece) {
    if ((!first || segment.name() < *first) && touches(segment, piece)) first = segment.name();
    return true;
  });
  return first.value_or(0);
}

}  // namespace

bool collide(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  if (is_one_piece(a.shape) && is_one_piece(b.shape)) return touches(*hull_of(a), *hull_of(b));
  if (!has_leaves(a.shape) && !has_leaves(b.shape)) return leaves_collide(a, b, kernels);
  return !for_each_leaf_pair(a, b,
                             [&](const LeafPair& leaves) { return !leaves_collide(leaves.a, leaves.b, kernels); });
}

std::optional<LeafId> first_leaf_touching(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  std::optional<LeafId> first;
  const auto offer = [&](const Placed& leaf, const LeafId& id) {
    if ((!first || id.rank() < first->rank()) && collide(leaf, b, kernels))
      first = id.at(first_segment_touching(leaf, b));
    return true;
  };
  if (!has_leaves(a.shape)) return offer(a, {}), first;
  if (const auto cover = cover_of(b)) for_each_leaf(a, *cover, offer);
  return first;
}

bool collide(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b, const MaskKernels& kernels) {
  if (const std::optional<bool> answer = quick_overlap(a, pose_a, b, pose_b, kernels)) return *answer;
  return collide({a, Frame::of(pose_a, pose_a.position)}, {b, Frame::of(pose_b, pose_a.position)}, kernels);
}

}  // namespace carom
