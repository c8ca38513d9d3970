#include "collide/2d/contact.hpp"

#include "base/first_few.hpp"
#include "base/noinline.hpp"
#include "collide/2d/map_contact.hpp"
#include "collide/2d/mtv.hpp"
#include "collide/2d/overlap.hpp"
#include "collide/accelerators.hpp"
#include "geometry/2d/gap.hpp"
#include "geometry/2d/manifold.hpp"
#include "shapes/2d/mask/sprite_exit.hpp"

namespace carom {
namespace {

/// In a narrow notch, the way out of what rounding left is this many times its depth at most.
constexpr double kNarrowestNotch = 64;

/// Two shapes' positions, and so how finely a game can move them.
struct Positions {
  Vec2 a, b;
};

// A piece with no area that lies along a seam overlaps each side by next to nothing, however deep it is.
CAROM_NOINLINE bool has_piece_in_seam(const Placed& a, const Placed& b, double rounding) {
  const auto is_clear_of = [](const Placed& whole, const Convex& thin) {
    return for_each_piece(whole, thin, [&](const Convex& piece) { return !touches(piece, thin); });
  };
  return !for_each_piece_pair(a, b, [&](const Convex& piece_a, const Convex& piece_b) {
    if (!(piece_a.thin() || piece_b.thin()) || !touches(piece_a, piece_b)) return true;
    const auto frees = [&](Point direction) {
      const Point out = direction * (2 * rounding);
      return piece_b.thin() ? is_clear_of(a, piece_b.moved(out)) : is_clear_of(b, piece_a.moved(-out));
    };
    return frees(gap_between(piece_a, piece_b).normal) || std::any_of(std::begin(kCompass), std::end(kCompass), frees);
  });
}

// `size` is that of the smaller shape, or 0 for a pair of convex ones. `a` and `b` are needed if a piece may be thin.
inline Touch to_touch(const Penetration& penetration, Positions positions, double size, const Placed* a = nullptr,
                      const Placed* b = nullptr) {
  const Point magnitudes = magnitudes_of(positions.a, positions.b);
  // Among many pieces, a move that is rounded sideways can enter another.
  const double rounding = (magnitudes.x + magnitudes.y) * kPositionRounding + size * kMoveRounding;
  const bool is_rounding =
      (penetration.overlap > 0 ? penetration.overlap : penetration.depth) <= rounding &&
      (penetration.depth <= std::clamp(size / kNarrowestNotch, rounding, kNarrowestNotch * rounding) || !a ||
       !has_piece_in_seam(*a, *b, rounding));
  return {.normal = narrow(penetration.normal),
          .depth = is_rounding ? 0 : float_depth(penetration.normal, penetration.depth, magnitudes),
          .point = narrow(penetration.point + widen(positions.a)),
          .wedged = penetration.wedged};
}

double smaller_size(const Placed& a, const Placed& b) {
  const auto size_of = [](const Placed& placed) {
    if (const auto mask = placed.mask()) return mask->data.breadth() * std::max(mask->pixel.x, mask->pixel.y);
    const Point size = cover_of(placed)->bounds().size();
    return size.x + size.y;
  };
  const double size_a = size_of(a), size_b = size_of(b);
  // A point has no size to go by.
  return std::min(size_a, size_b) > 0 ? std::min(size_a, size_b) : std::max(size_a, size_b) / 16;
}

CAROM_NOINLINE std::optional<Penetration> penetration_of_grids(const Placed& a, const Placed& b,
                                                               const MaskKernels& kernels) {
  const auto mask_a = a.mask(), mask_b = b.mask();
  if (!mask_a || !mask_b || mask_a->pixel.x != mask_a->pixel.y) return std::nullopt;
  // Ties are broken along the grid's axes, which must therefore be the world's.
  if (a.frame.x_axis != Point{1, 0}) return std::nullopt;
  const auto offset = grid_offset(*mask_a, *mask_b);
  if (!offset || mask_a->data.blocks.count == 0 || mask_b->data.blocks.count == 0) return std::nullopt;
  const SpritePair pair{&mask_a->data, &mask_b->data, offset->x, offset->y};
  std::optional<Penetration> found;
  meet_sprites({&pair, 1}, &found, kernels);
  if (!found) return std::nullopt;
  const double pixel = mask_a->pixel.x;
  return Penetration{found->normal, found->depth * pixel, mask_a->pixel_frame()(found->point), found->overlap * pixel};
}

Penetration penetration_of_leaves(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  if (is_one_piece(a.shape) && is_one_piece(b.shape)) return penetration_of(*hull_of(a), *hull_of(b));
  if (const auto penetration = penetration_of_grids(a, b, kernels)) return *penetration;
  if (const auto found = penetration_of_blocks(a, b, kernels)) return found->penetration;
  const Penetration local = deepest_pieces(a, b);
  const Mtv mtv = find_mtv(a, b, {&local.normal, 1}, kernels);
  return {mtv.normal, mtv.depth, local.point, local.depth, false, local.piece_a, local.piece_b};
}

// Calls visit(leaves, penetration) for each pair of leaves that collide.
template <class Visit>
void for_each_leaf_penetration(const Placed& a, const Placed& b, const MaskKernels& kernels, const Visit& visit) {
  for_each_leaf_pair(a, b, [&](const LeafPair& leaves) {
    if (collide(leaves.a, leaves.b, kernels)) visit(leaves, penetration_of_leaves(leaves.a, leaves.b, kernels));
    return true;
  });
}

PartTouch to_part_touch(const LeafPair& leaves, const Penetration& penetration, Positions positions) {
  const Vec2 viewpoint = positions.a;
  const Touch touch = to_touch(penetration, positions, smaller_size(leaves.a, leaves.b), &leaves.a, &leaves.b);
  PartTouch part{leaves.id_a.part,
                 leaves.id_b.part,
                 touch.normal,
                 touch.depth,
                 {touch.point, touch.point},
                 1,
                 tile_of(leaves.id_a, leaves.id_b),
                 leaves.id_a.at(penetration.piece_a).sub_shape(),
                 leaves.id_b.at(penetration.piece_b).sub_shape()};
  if (!is_one_piece(leaves.a.shape) || !is_one_piece(leaves.b.shape)) return part;
  const Manifold manifold = manifold_within(*hull_of(leaves.a), *hull_of(leaves.b), penetration);
  if (manifold.count < 2) return part;
  part.points = {narrow(manifold.points[0] + widen(viewpoint)), narrow(manifold.points[1] + widen(viewpoint))};
  part.point_count = 2;
  return part;
}

// Whether the way out of one tile leads through a face that has more of the map behind it, or off a corner that
// more of the map makes flat.
bool is_hidden(const Placed& a, const Placed& b, const LeafPair& leaves, const Penetration& penetration) {
  const bool map_is_b = static_cast<bool>(leaves.id_b.tile);
  const Convex tile = *hull_of(map_is_b ? leaves.b : leaves.a);
  const Point out = map_is_b ? -penetration.normal : penetration.normal;
  const Rect bounds = tile.bounds();
  // As shares of the tile: how far a probe starts toward its middle, and how far it reaches past its surface.
  constexpr double kInward = 1e-4, kPast = 1e-6;
  // From a little way toward the tile's middle, so that a corner looks at its own neighbour.
  const Point start = penetration.point + (bounds.centre() - penetration.point) * kInward;
  const auto crossing = cross_along(tile, Convex::disc(start, 0), out);
  const double hair = kPast * length(bounds.size());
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

LeafPenetration penetration_of_wholes(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  const auto named = [](const Penetration& penetration, const LeafId& id_a, const LeafId& id_b) {
    return LeafPenetration{penetration, id_a.at(penetration.piece_a), id_b.at(penetration.piece_b)};
  };
  if (!has_leaves(a.shape) && !has_leaves(b.shape)) return named(penetration_of_leaves(a, b, kernels), {}, {});
  if (const auto found = penetration_of_blocks(a, b, kernels)) return *found;
  LeafPenetration deepest{{{1, 0}, -1, {0, 0}}, {}, {}};
  double overlap = 0;
  for_each_leaf_penetration(a, b, kernels, [&](const LeafPair& leaves, const Penetration& penetration) {
    overlap = std::max(overlap, std::min(penetration.overlap, penetration.depth));
    if (std::tuple(-penetration.depth, leaves.id_a.rank(), leaves.id_b.rank()) <
        std::tuple(-deepest.penetration.depth, deepest.id_a.rank(), deepest.id_b.rank())) {
      deepest = named(penetration, leaves.id_a, leaves.id_b);
    }
  });
  const Mtv mtv = find_mtv(a, b, {&deepest.penetration.normal, 1}, kernels);
  return {{mtv.normal, mtv.depth, deepest.penetration.point, overlap}, deepest.id_a, deepest.id_b};
}

// Whether keep_local() would surely leave the penetration as it is.
CAROM_NOINLINE bool is_local(const BoxOnMap& pair, const Penetration& penetration) {
  const Point size = pair.rect.size(), centre = pair.rect.centre();
  // A move that is shorter than half the box cannot take its centre through anything.
  if (2 * penetration.depth <= std::min(size.x, size.y)) return true;
  Rect way{centre, centre};
  if (touches_boxes(pair.map, way) == true) return true;
  way.add(centre + penetration.normal * penetration.depth);
  return penetration.depth <= length(size) && touches_boxes(pair.map, way) == false;
}

}  // namespace

Penetration deepest_pieces(const Placed& a, const Placed& b) {
  // Among so many pairs that overlap, one is about as deep as any.
  constexpr int kEnoughPairs = 256;
  const bool masked = finest_pixel(a.shape) != kInfinity || finest_pixel(b.shape) != kInfinity;
  std::optional<std::pair<Convex, Convex>> best;
  double least = kInfinity;
  int left = kEnoughPairs;
  for_each_piece_pair(a.in_blocks(), b.in_blocks(), [&](const Convex& piece_a, const Convex& piece_b) {
    const double distance = gap_between(piece_a, piece_b).distance;
    // A piece with no area that is within a mask comes before one that lies on its edge.
    const double rank = masked && distance == 0 && penetrates(piece_a, piece_b) ? -1e-300 : distance;
    if (rank < least) best.emplace(piece_a, piece_b), least = rank;
    return distance >= 0 || --left > 0;
  });
  return best ? penetration_of(best->first, best->second)
              : Penetration{{1, 0}, 0, tight_bounds(a).within(tight_bounds(b)).centre()};
}

LeafPenetration whole_penetration(const Placed& a, const Placed& b, const MaskKernels& kernels) {
  LeafPenetration found = penetration_of_wholes(a, b, kernels);
  if (may_be_detour(found.penetration, smaller_size(a, b))) keep_local(found.penetration, a, b, kernels);
  return found;
}

Touch touch_of(const Plain& a, const Plain& b) {
  return to_touch(penetration_of(a, b), {narrow(a.centre), narrow(b.centre)}, 0);
}

Touch touch_of(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b, const MaskKernels& kernels) {
  Touch touch;
  if (quick_contact(a, pose_a, b, pose_b, kernels, touch) != true) touch = general_touch(a, pose_a, b, pose_b, kernels);
  return touch;
}

Touch general_touch(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                    const MaskKernels& kernels) {
  const Positions positions{pose_a.position, pose_b.position};
  const Placed placed_a{a, Frame::of(pose_a, positions.a)}, placed_b{b, Frame::of(pose_b, positions.a)};
  LeafPenetration found = penetration_of_wholes(placed_a, placed_b, kernels);
  const double size = smaller_size(placed_a, placed_b);
  if (may_be_detour(found.penetration, size)) keep_local(found.penetration, placed_a, placed_b, kernels);
  Touch touch = to_touch(found.penetration, positions, size, &placed_a, &placed_b);
  touch.part_a = found.id_a.part, touch.part_b = found.id_b.part, touch.tile = tile_of(found.id_a, found.id_b);
  touch.sub_shape_a = found.id_a.sub_shape(), touch.sub_shape_b = found.id_b.sub_shape();
  return touch;
}

const TileId* touch_on_map(const BoxOnMap& pair, Vec2 position_a, Vec2 position_b, Touch& touch) {
  Penetration penetration;
  TileSpot spot;
  if (!meet_boxes(pair.map, pair.rect, pair.map_is_b, penetration, spot)) return nullptr;
  const Point size = pair.rect.size();
  if (may_be_detour(penetration, size.x + size.y) && !is_local(pair, penetration)) return nullptr;
  if (pair.map_is_b)
    penetration.normal = -penetration.normal,
    penetration.point = penetration.point + (widen(position_b) - widen(position_a));
  touch = to_touch(penetration, {position_a, position_b}, size.x + size.y);
  touch.tile.cell = spot.cell, touch.tile.layer = spot.layer;
  (pair.map_is_b ? touch.sub_shape_b : touch.sub_shape_a).cell = {spot.cell.x, spot.cell.y, spot.layer};
  return spot.tile;
}

// Rounded step for step as the general way rounds it.
Touch touch_of_sprites(const SpritePair& pair, const Penetration& penetration, Vec2 position_a, Vec2 position_b) {
  Penetration placed = penetration;
  placed.point = penetration.point - pair.a->centre;
  return to_touch(placed, {position_a, position_b}, std::min(pair.a->breadth(), pair.b->breadth()));
}

std::size_t part_touches(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                         const MaskKernels& kernels, std::span<PartTouch> out) {
  if (!collide(a, pose_a, b, pose_b, kernels)) return 0;
  const Positions positions{pose_a.position, pose_b.position};
  const Placed placed_a{a, Frame::of(pose_a, positions.a)}, placed_b{b, Frame::of(pose_b, positions.a)};
  FirstFew parts(out, [](const PartTouch& part) {
    return std::tuple(part.tile.layer, part.tile.cell.y, part.tile.cell.x, part.part_a, part.part_b);
  });
  if (!has_leaves(a) && !has_leaves(b)) {
    parts.add(
        to_part_touch({placed_a, placed_b, {}, {}}, penetration_of_leaves(placed_a, placed_b, kernels), positions));
    return parts.finish();
  }
  std::optional<Penetration> whole;
  for_each_leaf_penetration(placed_a, placed_b, kernels, [&](const LeafPair& leaves, const Penetration& penetration) {
    PartTouch part = to_part_touch(leaves, penetration, positions);
    if (part.tile && is_hidden(placed_a, placed_b, leaves, penetration)) {
      if (!whole) whole = whole_penetration(placed_a, placed_b, kernels).penetration;
      part.normal = narrow(whole->normal);
      part.depth = narrow(std::clamp(depth_along(leaves, whole->normal), 0.0, whole->depth));
    }
    parts.add(part);
  });
  return parts.finish();
}

}  // namespace carom
