#include "narrowphase/contact.hpp"

#include "base/first_few.hpp"
#include "mask/mask_convex.hpp"
#include "mask/mask_mask.hpp"
#include "narrowphase/escape.hpp"
#include "narrowphase/overlap.hpp"
#include "shapes/crossing.hpp"
#include "shapes/gap.hpp"

namespace carom {
namespace {

// The contact of one pair of pieces, to stand for the whole: the deepest. With a mask, whose runs are all about as
// deep, it is the pair nearest the middle of the overlap.
Meeting witness(const Placed& a, const Placed& b) {
  const bool masked = a.shape.as<Mask>() || b.shape.as<Mask>();
  const Rect bounds_a = tight_bounds(a), bounds_b = tight_bounds(b);
  const Point middle = bounds_a.within(bounds_b).centre();
  std::optional<std::pair<Convex, Convex>> best;
  std::pair<int, double> best_rank{};
  int budget = masked ? 256 : std::numeric_limits<int>::max();
  for_each_piece_pair(a, b, [&](const Convex& piece_a, const Convex& piece_b) {
    std::pair<int, double> rank{};
    if (masked) {
      const Point off_centre = piece_a.bounds().within(piece_b.bounds()).centre() - middle;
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

std::optional<Meeting> meeting_of_grids(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  const auto mask_a = a.mask(), mask_b = b.mask();
  if (!mask_a || !mask_b || mask_a->pixel.x != mask_a->pixel.y) return std::nullopt;
  // The search breaks ties along the grid's axes, which must therefore be the world's.
  if (a.frame.x_axis != Point{1, 0}) return std::nullopt;
  const auto offset = grid_offset(*mask_a, *mask_b);
  const auto found = offset ? meeting_on_grid(mask_a->data, mask_b->data, *offset, kernels) : std::nullopt;
  if (!found) return std::nullopt;
  return Meeting{found->normal, found->depth * mask_a->pixel.x, mask_a->pixel_frame()(found->point)};
}

Meeting meeting_of_leaves(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  if (is_one_piece(a.shape) && is_one_piece(b.shape)) return meeting_of(*hull_of(a), *hull_of(b));
  if (const auto meeting = meeting_of_grids(a, b, kernels)) return *meeting;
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

PartTouch to_part_touch(const LeafPair& leaves, const Meeting& meeting, Vec2 viewpoint) {
  const Touch touch = to_touch(meeting, viewpoint);
  PartTouch part{leaves.id_a.part,
                 leaves.id_b.part,
                 touch.normal,
                 touch.depth,
                 {touch.point, touch.point},
                 1,
                 tile_of(leaves.id_a, leaves.id_b)};
  if (!is_one_piece(leaves.a.shape) || !is_one_piece(leaves.b.shape)) return part;
  const Manifold manifold = manifold_within(*hull_of(leaves.a), *hull_of(leaves.b), meeting);
  if (manifold.count < 2) return part;
  part.points = {narrow(manifold.points[0] + widen(viewpoint)), narrow(manifold.points[1] + widen(viewpoint))};
  part.point_count = 2;
  return part;
}

// Whether the way out of one tile leads through a face that has more of the map behind it, or off a corner that
// more of the map makes flat.
bool is_hidden(const Placed& a, const Placed& b, const LeafPair& leaves, const Meeting& meeting) {
  const bool map_is_b = static_cast<bool>(leaves.id_b.tile);
  const Convex tile = *hull_of(map_is_b ? leaves.b : leaves.a);
  const Point out = map_is_b ? -meeting.normal : meeting.normal;
  const Rect bounds = tile.bounds();
  // From a little way toward the tile's middle, so that a corner looks at its own neighbour.
  const Point start = meeting.point + (bounds.centre() - meeting.point) * 1e-4;
  const auto crossing = cross_along(tile, Convex::disc(start, 0), out);
  const double hair = 1e-6 * length(bounds.size());
  const auto is_solid = [&](Point point) {
    const Convex probe = Convex::disc(point, 0);
    return !for_each_piece(map_is_b ? b : a, probe, [&](const Convex& piece) { return !touches(piece, probe); });
  };
  if (crossing && is_solid(start + out * (crossing->leave + hair))) return true;
  const std::uint32_t tip = tile.support(out);
  const auto is_lower = [&](std::uint32_t i) { return dot(tile.vertex(tip) - tile.vertex(i), out) > hair; };
  if (!is_lower(tile.next(tip)) || !is_lower(tile.previous(tip))) return false;
  const Point above = tile.vertex(tip) + out * (tile.radius() + 1e-3 * hair), aside = outward(out) * (1e3 * hair);
  return is_solid(above + aside) || is_solid(above - aside);
}

double depth_along(const LeafPair& leaves, Point normal) {
  const auto crossing = cross_along(*hull_of(leaves.a), *hull_of(leaves.b), normal);
  return crossing ? crossing->leave : 0;
}

}  // namespace

LeafMeeting deepest_meeting(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  LeafMeeting deepest{{{1, 0}, -1, {0, 0}}, {}, {}};
  for_each_leaf_meeting(a, b, kernels, [&](const LeafPair& leaves, const Meeting& meeting) {
    if (std::tuple(-meeting.depth, leaves.id_a.rank(), leaves.id_b.rank()) <
        std::tuple(-deepest.meeting.depth, deepest.id_a.rank(), deepest.id_b.rank())) {
      deepest = {meeting, leaves.id_a, leaves.id_b};
    }
  });
  return deepest;
}

LeafMeeting whole_meeting(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  if (!has_leaves(a.shape) && !has_leaves(b.shape)) return {meeting_of_leaves(a, b, kernels), {}, {}};
  const auto [deepest, id_a, id_b] = deepest_meeting(a, b, kernels);
  const Escape escape = find_escape(a, b, {&deepest.normal, 1}, kernels);
  return {{escape.normal, escape.depth, deepest.point}, id_a, id_b};
}

Touch touch_of(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b, const MaskKernels& kernels) {
  const Vec2 viewpoint = pose_a.position;
  if (const auto plain_a = as_plain(a, pose_a)) {
    if (const auto plain_b = as_plain(b, pose_b))
      return to_touch(meeting_of(plain_a->plain(), plain_b->plain()), viewpoint);
  }
  const auto [meeting, id_a, id_b] =
      whole_meeting({a, Frame::of(pose_a, viewpoint)}, {b, Frame::of(pose_b, viewpoint)}, kernels);
  Touch touch = to_touch(meeting, viewpoint);
  touch.part_a = id_a.part;
  touch.part_b = id_b.part;
  touch.tile = tile_of(id_a, id_b);
  return touch;
}

std::size_t part_touches(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                         const MaskKernels& kernels, std::span<PartTouch> out) {
  if (!collide(a, pose_a, b, pose_b, kernels)) return 0;
  const Vec2 viewpoint = pose_a.position;
  const Placed placed_a{a, Frame::of(pose_a, viewpoint)}, placed_b{b, Frame::of(pose_b, viewpoint)};
  FirstFew parts(out, [](const PartTouch& part) {
    return std::tuple(part.tile.layer, part.tile.cell.y, part.tile.cell.x, part.part_a, part.part_b);
  });
  if (!has_leaves(a) && !has_leaves(b)) {
    parts.add(to_part_touch({placed_a, placed_b, {}, {}}, meeting_of_leaves(placed_a, placed_b, kernels), viewpoint));
    return parts.finish();
  }
  std::optional<Escape> whole;
  for_each_leaf_meeting(placed_a, placed_b, kernels, [&](const LeafPair& leaves, const Meeting& meeting) {
    PartTouch part = to_part_touch(leaves, meeting, viewpoint);
    if (part.tile && is_hidden(placed_a, placed_b, leaves, meeting)) {
      if (!whole) whole = find_escape(placed_a, placed_b, {}, kernels);
      part.normal = narrow(whole->normal);
      part.depth = narrow(std::clamp(depth_along(leaves, whole->normal), 0.0, whole->depth));
    }
    parts.add(part);
  });
  return parts.finish();
}

}  // namespace carom
