#include "narrowphase/contact.hpp"

#include "mask/mask_convex.hpp"
#include "mask/mask_mask.hpp"
#include "narrowphase/escape.hpp"
#include "narrowphase/overlap.hpp"
#include "shapes/gap.hpp"

namespace carom {
namespace {

// The contact of one pair of pieces, to stand for the whole: the deepest. With a mask, whose runs are all about as
// deep, it is the pair nearest the middle of the overlap.
Meeting witness(const Placed& a, const Placed& b) {
  const bool masked = a.shape.as<Mask>() || b.shape.as<Mask>();
  const Rect bounds_a = tight_bounds(a), bounds_b = tight_bounds(b);
  const auto shared_centre = [](const Rect& first, const Rect& second) {
    return Rect{{std::max(first.min.x, second.min.x), std::max(first.min.y, second.min.y)},
                {std::min(first.max.x, second.max.x), std::min(first.max.y, second.max.y)}}
        .centre();
  };
  const Point middle = shared_centre(bounds_a, bounds_b);
  std::optional<std::pair<Convex, Convex>> best;
  std::pair<int, double> best_rank{};
  int budget = masked ? 256 : std::numeric_limits<int>::max();
  for_each_piece_pair(a, b, [&](const Convex& piece_a, const Convex& piece_b) {
    std::pair<int, double> rank{};
    if (masked) {
      const Point off_centre = shared_centre(piece_a.bounds(), piece_b.bounds()) - middle;
      rank.second = dot(off_centre, off_centre);
      if (best && best_rank <= rank) return --budget > 0;
      rank.first = penetrates(piece_a, piece_b) ? 0 : touches(piece_a, piece_b) ? 1 : 2;
    } else {
      rank.second = gap_between(piece_a, piece_b).distance;
    }
    if (!best || rank < best_rank) best.emplace(piece_a, piece_b), best_rank = rank;
    return true;
  });
  return best ? meeting_of(best->first, best->second) : Meeting{{1, 0}, 0, middle};
}

std::optional<Meeting> meeting_of_grids(const Placed& a, const Placed& b) {
  const auto mask_a = a.mask(), mask_b = b.mask();
  if (!mask_a || !mask_b || mask_a->pixel.x != mask_a->pixel.y) return std::nullopt;
  // The search breaks ties along the grid's axes, which must therefore be the world's.
  if (a.frame.x_axis != Point{1, 0}) return std::nullopt;
  const auto offset = grid_offset(*mask_a, *mask_b);
  const auto found = offset ? meeting_on_grid(mask_a->data, mask_b->data, *offset) : std::nullopt;
  if (!found) return std::nullopt;
  return Meeting{found->normal, found->depth * mask_a->pixel.x, mask_a->pixel_frame()(found->point)};
}

Meeting meeting_of_leaves(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  if (is_one_piece(a.shape) && is_one_piece(b.shape)) return meeting_of(*hull_of(a), *hull_of(b));
  if (const auto meeting = meeting_of_grids(a, b)) return *meeting;
  const Meeting local = witness(a, b);
  const Escape escape = find_escape(a, b, {&local.normal, 1}, kernels);
  return {escape.normal, escape.depth, local.point};
}

// Calls visit(leaves, meeting) for each pair of leaves that collide.
template <class Visit>
void for_each_leaf_meeting(const Placed& a, const Placed& b, const MaskKernels& kernels, const Visit& visit) {
  for_each_leaf_pair(a, b, [&](const LeafPair& leaves) {
    if (collide(leaves.a, leaves.b, kernels)) visit(leaves, meeting_of_leaves(leaves.a, leaves.b, kernels));
    return true;
  });
}

Touch touch_of_compounds(const Placed& a, const Placed& b, Vec2 viewpoint, const MaskKernels& kernels) {
  Meeting deepest{{1, 0}, -1, {0, 0}};
  std::pair<std::uint32_t, std::uint32_t> parts{};
  for_each_leaf_meeting(a, b, kernels, [&](const LeafPair& leaves, const Meeting& meeting) {
    const std::pair these{leaves.part_a, leaves.part_b};
    if (meeting.depth > deepest.depth || (meeting.depth == deepest.depth && these < parts)) {
      deepest = meeting, parts = these;
    }
  });
  const Escape escape = find_escape(a, b, {&deepest.normal, 1}, kernels);
  Touch touch = to_touch({escape.normal, escape.depth, deepest.point}, viewpoint);
  std::tie(touch.part_a, touch.part_b) = parts;
  return touch;
}

PartTouch to_part_touch(const LeafPair& leaves, const Meeting& meeting, Vec2 viewpoint) {
  const Touch touch = to_touch(meeting, viewpoint);
  PartTouch part{leaves.part_a, leaves.part_b, touch.normal, touch.depth, {touch.point, touch.point}, 1};
  if (!is_one_piece(leaves.a.shape) || !is_one_piece(leaves.b.shape)) return part;
  const Manifold manifold = manifold_within(*hull_of(leaves.a), *hull_of(leaves.b), meeting);
  if (manifold.count < 2) return part;
  part.points = {narrow(manifold.points[0] + widen(viewpoint)), narrow(manifold.points[1] + widen(viewpoint))};
  part.point_count = 2;
  return part;
}

}  // namespace

Touch touch_of(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b, const MaskKernels& kernels) {
  const Vec2 viewpoint = pose_a.position;
  if (const auto plain_a = as_plain(a, pose_a)) {
    if (const auto plain_b = as_plain(b, pose_b))
      return to_touch(meeting_of(plain_a->plain(), plain_b->plain()), viewpoint);
  }
  const Placed placed_a{a, Frame::of(pose_a, viewpoint)}, placed_b{b, Frame::of(pose_b, viewpoint)};
  if (has_leaves(a) || has_leaves(b)) return touch_of_compounds(placed_a, placed_b, viewpoint, kernels);
  return to_touch(meeting_of_leaves(placed_a, placed_b, kernels), viewpoint);
}

std::size_t part_touches(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                         const MaskKernels& kernels, std::span<PartTouch> out) {
  if (!collide(a, pose_a, b, pose_b, kernels)) return 0;
  const Vec2 viewpoint = pose_a.position;
  const Placed placed_a{a, Frame::of(pose_a, viewpoint)}, placed_b{b, Frame::of(pose_b, viewpoint)};
  // Leaves come in the trees' order, so `out` is kept as a heap of the first so far.
  const auto before = [](const PartTouch& x, const PartTouch& y) {
    return std::pair(x.part_a, x.part_b) < std::pair(y.part_a, y.part_b);
  };
  std::size_t total = 0;
  const auto keep = [&](const LeafPair& leaves, const Meeting& meeting) {
    const PartTouch part = to_part_touch(leaves, meeting, viewpoint);
    const std::size_t held = std::min(++total, out.size());
    if (total > out.size()) {
      if (out.empty() || !before(part, out[0])) return;
      std::pop_heap(out.data(), out.data() + held, before);
    }
    out[held - 1] = part;
    std::push_heap(out.data(), out.data() + held, before);
  };
  if (has_leaves(a) || has_leaves(b)) {
    for_each_leaf_meeting(placed_a, placed_b, kernels, keep);
  } else {
    keep({placed_a, placed_b, 0, 0}, meeting_of_leaves(placed_a, placed_b, kernels));
  }
  std::sort_heap(out.data(), out.data() + std::min(total, out.size()), before);
  return total;
}

}  // namespace carom
