#include "collide/2d/placed.hpp"

#include "base/overloaded.hpp"
#include "collide/2d/compound_data.hpp"
#include "collide/shape_check.hpp"
#include "shapes/2d/mask/mask_convex.hpp"
#include "shapes/2d/outline.hpp"
#include "shapes/2d/tile_map/tile_walk.hpp"

namespace carom {
namespace {

constexpr std::size_t kFewCorners = 48;

const Outline* outline_of(const Shape& shape) {
  if (const auto* polygon = shape.as<Polygon>()) return block_of<Outline>(*polygon);
  if (const auto* chain = shape.as<Chain>()) return block_of<Outline>(*chain);
  return nullptr;
}

const CompoundData* compound_of(const Shape& shape) {
  const auto* compound = shape.as<Compound>();
  return compound ? block_of<CompoundData>(*compound) : nullptr;
}

Placed part_of(const Placed& compound, const Part& part) {
  return {part.shape, compound.frame * Frame::of({part.position, part.angle})};
}

Convex only_piece(const Placed& placed) {
  const Shape& shape = placed.shape;
  const Frame& frame = placed.frame;
  if (const auto* circle = shape.as<Circle>()) return Convex::disc(frame.origin, circle->radius);
  if (const auto* box = shape.as<Box>()) {
    const Point half = Point{box->width, box->height} * 0.5;
    return Convex::rectangle({-half, half}, frame);
  }
  if (const auto* capsule = shape.as<Capsule>()) {
    return Convex::capsule(frame(widen(capsule->from)), frame(widen(capsule->to)), capsule->radius);
  }
  if (const auto* segment = shape.as<Segment>()) {
    return Convex::capsule(frame(widen(segment->from)), frame(widen(segment->to)), 0);
  }
  return outline_of(shape)->piece(0, frame);
}

// The hull of a shape of many pieces, and the frame that places it.
std::pair<const ConvexHull&, Frame> stored_hull(const Placed& placed) {
  if (const auto mask = placed.mask()) return {mask->data.hull, mask->pixel_frame()};
  if (const CompoundData* compound = compound_of(placed.shape)) return {compound->hull, placed.frame};
  return {outline_of(placed.shape)->hull, placed.frame};
}

// Bounds of an outline that was mapped to the shape's own frame. Rotations are not quite rigid, which the radius must
// allow for.
Rect local_bounds(const Placed& placed, const Convex& local) {
  const Rect bounds = local.bounds();
  const double distance = std::abs(placed.frame.origin.x) + std::abs(placed.frame.origin.y);
  return bounds.grown(kSearchMargin * (bounds.magnitude() + distance) + kRotationStretch * local.radius());
}

template <class Visit>
bool for_each_in_tree(const PieceBvh& tree, const Placed& placed, const Convex& near, const Visit& visit) {
  const Convex local = near.mapped(placed.frame.inverse());
  return tree.for_each_near(local_bounds(placed, local), local, visit);
}

double breadth(const Convex& convex) {
  const Point size = convex.bounds().size();
  return size.x + size.y;
}

// The side for an outer loop: a single piece, or else the smaller shape.
bool has_fewer_pieces_in_reach(const Placed& a, const Convex& cover_a, const Placed& b, const Convex& cover_b) {
  return is_one_piece(a.shape) || (!is_one_piece(b.shape) && breadth(cover_a) <= breadth(cover_b));
}

std::optional<Convex> map_cover(const Placed& placed, const MapData& map) {
  const Rect& bounds = map.bounds(placed.role);
  return bounds.empty() ? std::nullopt : std::optional(Convex::rectangle(bounds, placed.frame));
}

bool for_each_tile_leaf(const Placed& placed, const MapData& map, const Convex& near,
                        FunctionRef<bool(const Placed&, const LeafId&)> visit) {
  const auto visit_tile = [&](const PlacedTile& tile) {
    const bool one_way = tile.one_way != Point{0, 0};
    if (one_way && placed.without_one_way) return true;
    const LeafId id{0, tile.ref, one_way ? unit(placed.frame.rotate(tile.one_way)) : Point{0, 0}};
    const Placed whole{tile.shape, placed.frame * tile.frame};
    if (!tile.shape.as<Compound>()) return visit(whole, id);
    return for_each_leaf(whole, near, [&](const Placed& leaf, const LeafId& inner) {
      return visit(leaf, {inner.part, id.tile, id.one_way});
    });
  };
  if (placed.frame.x_axis == Point{1, 0} && !is_long_and_slanted(near, map.cell_size())) {
    const Rect bounds = near.bounds();
    const double distance = std::abs(placed.frame.origin.x) + std::abs(placed.frame.origin.y);
    const Rect region = bounds.moved(-placed.frame.origin).grown(kSearchMargin * (bounds.magnitude() + distance));
    return for_each_tile(map, placed.role, region, nullptr, visit_tile);
  }
  const Convex local = near.mapped(placed.frame.inverse());
  return for_each_tile(map, placed.role, local_bounds(placed, local), &local, visit_tile);
}

bool for_each_block_near(const PlacedMask& mask, const Convex& near, FunctionRef<bool(const Convex&)> visit) {
  const Rect bounds = near.mapped(mask.frame.inverse()).bounds();
  const Rect region =
      bounds.grown(kSearchMargin * (bounds.magnitude() + length(mask.frame.origin)) + kRotationStretch * near.radius());
  for (int i = 0; i < mask.data.blocks.count; ++i) {
    const auto [low, high] = mask.data.blocks.rect(i);
    const Rect block{{low.x * mask.pixel.x, low.y * mask.pixel.y}, {high.x * mask.pixel.x, high.y * mask.pixel.y}};
    if (block.meets(region) && !visit(Convex::rectangle(block, mask.frame))) return false;
  }
  return true;
}

// Walks one shape's tree against the other's.
template <class Visit>
bool for_each_tree_pair(const PieceBvh& tree_a, const Placed& a, const PieceBvh& tree_b, const Placed& b,
                        const Rect& bounds_b, const Visit& visit) {
  const double distance = length(a.frame.origin) + length(b.frame.origin) + bounds_b.magnitude();
  return tree_a.for_each_pair(tree_b, a.frame.inverse() * b.frame, kSearchMargin * distance, visit);
}

Status check_ends(Vec2 from, Vec2 to) {
  CAROM_TRY(check("from", from));
  return check("to", to);
}

}  // namespace

Status check(const Shape& shape) {
  const auto built = [](const auto& kind, const char* name) {
    return detail::Access::handle(kind).get() ? Status() : never_built(name);
  };
  return shape.visit(Overloaded{
      [](const Circle& circle) { return check_size("radius", circle.radius); },
      [](const Box& box) {
        return is_size(box.width) ? check_size("height", box.height) : check_size("width", box.width);
      },
      [](const Segment& segment) { return check_ends(segment.from, segment.to); },
      [](const Capsule& capsule) {
        return is_valid(capsule.from) && is_valid(capsule.to) ? check_size("radius", capsule.radius)
                                                              : check_ends(capsule.from, capsule.to);
      },
      [](const Mask& mask) { return check(mask); }, [&](const Polygon& polygon) { return built(polygon, "polygon"); },
      [&](const Chain& chain) { return built(chain, "chain"); },
      [&](const Compound& compound) { return built(compound, "compound"); },
      [&](const TileMap& map) { return built(map, "map"); }});
}

bool has_leaves(const Shape& shape) { return shape.as<Compound>() || shape.as<TileMap>(); }

bool is_one_piece(const Shape& shape) {
  if (const Outline* outline = outline_of(shape)) return outline->pieces.size() == 1;
  return !shape.as<Mask>() && !has_leaves(shape);
}

double finest_pixel(const Shape& shape) {
  if (const auto* mask = shape.as<Mask>()) return std::min(mask->scale().x, mask->scale().y);
  if (const MapData* map = map_of(shape)) return map->palette().finest_pixel;
  const CompoundData* compound = compound_of(shape);
  return compound ? compound->finest_pixel : kInfinity;
}

std::optional<Convex> hull_of(const Placed& placed) {
  if (is_one_piece(placed.shape)) return only_piece(placed);
  if (const MapData* map = map_of(placed.shape)) return map_cover(placed, *map);
  const auto [hull, frame] = stored_hull(placed);
  if (hull.corners.empty()) return std::nullopt;
  return Convex::polygon(hull.corners.span(), nullptr, frame);
}

std::optional<Convex> cover_of(const Placed& placed) {
  if (is_one_piece(placed.shape)) return only_piece(placed);
  if (const MapData* map = map_of(placed.shape)) return map_cover(placed, *map);
  const auto [hull, frame] = stored_hull(placed);
  if (hull.corners.size() <= kFewCorners) return hull_of(placed);
  const Point scale = placed.shape.as<Mask>() ? placed.mask()->pixel : Point{1, 1};
  const Rect scaled{{hull.bounds.min.x * scale.x, hull.bounds.min.y * scale.y},
                    {hull.bounds.max.x * scale.x, hull.bounds.max.y * scale.y}};
  return Convex::rectangle(scaled, {placed.frame.x_axis, placed.frame.y_axis, frame.origin});
}

Rect tight_bounds(const Placed& placed) {
  Rect bounds;
  const auto add = [&](const Placed& leaf) {
    if (const auto hull = hull_of(leaf)) bounds.add(hull->bounds());
  };
  if (const CompoundData* compound = compound_of(placed.shape)) {
    for (const Part& part : compound->parts) add(part_of(placed, part));
  } else if (placed.shape.as<TileMap>()) {
    for (const Role role : kRoles) add({placed.shape, placed.frame, role});
  } else {
    add(placed);
  }
  return bounds.empty() ? Rect{placed.frame.origin, placed.frame.origin} : bounds;
}

Rect safe_bounds(const Placed& placed) {
  const auto cover = placed.shape.as<TileMap>() ? std::nullopt : cover_of(placed);
  const Rect bounds = cover ? cover->bounds() : tight_bounds(placed);
  return bounds.grown(kRotationStretch * (bounds.size().x + bounds.size().y) + kSearchMargin * bounds.magnitude());
}

bool for_each_leaf(const Placed& placed, const Convex& near, FunctionRef<bool(const Placed&, const LeafId&)> visit) {
  if (const MapData* map = map_of(placed.shape)) return for_each_tile_leaf(placed, *map, near, visit);
  const CompoundData* compound = compound_of(placed.shape);
  if (!compound) return visit(placed, {});
  return for_each_in_tree(compound->tree, placed, near,
                          [&](std::uint32_t i) { return visit(part_of(placed, compound->parts[i]), {i}); });
}

bool for_each_piece(const Placed& placed, const Convex& near, FunctionRef<bool(const Convex&)> visit) {
  if (is_one_piece(placed.shape)) return visit(only_piece(placed));
  if (const auto mask = placed.mask()) {
    if (placed.as_blocks && mask->data.blocks.count > 0) return for_each_block_near(*mask, near, visit);
    return for_each_run_near(*mask, near, [&](int row, Run run) {
      return visit(Convex::rectangle(mask->rect(run, {row, row + 1}), mask->frame));
    });
  }
  if (const Outline* outline = outline_of(placed.shape)) {
    return for_each_in_tree(outline->tree, placed, near,
                            [&](std::uint32_t i) { return visit(outline->piece(i, placed.frame)); });
  }
  return for_each_leaf(placed, near, [&](const Placed& leaf, const LeafId&) {
    return for_each_piece(placed.as_blocks ? leaf.in_blocks() : leaf, near, visit);
  });
}

bool for_each_leaf_pair(const Placed& a, const Placed& b, FunctionRef<bool(const LeafPair&)> visit) {
  const CompoundData *compound_a = compound_of(a.shape), *compound_b = compound_of(b.shape);
  if (compound_a && compound_b) {
    return for_each_tree_pair(
        compound_a->tree, a, compound_b->tree, b, compound_b->hull.bounds, [&](std::uint32_t i, std::uint32_t j) {
          return visit({part_of(a, compound_a->parts[i]), part_of(b, compound_b->parts[j]), {i}, {j}});
        });
  }
  const auto cover_b = cover_of(b);
  return !cover_b || for_each_leaf(a, *cover_b, [&](const Placed& leaf_a, const LeafId& id_a) {
    const auto cover = cover_of(leaf_a);
    return !cover || for_each_leaf(b, *cover, [&](const Placed& leaf_b, const LeafId& id_b) {
      return visit({leaf_a, leaf_b, id_a, id_b});
    });
  });
}

bool for_each_piece_pair(const Placed& a, const Placed& b, FunctionRef<bool(const Convex&, const Convex&)> visit) {
  if (compound_of(a.shape) && compound_of(b.shape)) {
    return for_each_leaf_pair(a, b, [&](const LeafPair& leaves) {
      return a.as_blocks ? for_each_piece_pair(leaves.a.in_blocks(), leaves.b.in_blocks(), visit)
                         : for_each_piece_pair(leaves.a, leaves.b, visit);
    });
  }
  if (const Outline* outline_a = outline_of(a.shape), *outline_b = outline_of(b.shape); outline_a && outline_b) {
    return for_each_tree_pair(outline_a->tree, a, outline_b->tree, b, outline_b->hull.bounds,
                              [&](std::uint32_t i, std::uint32_t j) {
                                return visit(outline_a->piece(i, a.frame), outline_b->piece(j, b.frame));
                              });
  }
  const auto cover_a = cover_of(a), cover_b = cover_of(b);
  if (!cover_a || !cover_b) return true;
  if (has_fewer_pieces_in_reach(a, *cover_a, b, *cover_b)) {
    return for_each_piece(a, *cover_b, [&](const Convex& piece_a) {
      return for_each_piece(b, piece_a, [&](const Convex& piece_b) { return visit(piece_a, piece_b); });
    });
  }
  return for_each_piece(b, *cover_a, [&](const Convex& piece_b) {
    return for_each_piece(a, piece_b, [&](const Convex& piece_a) { return visit(piece_a, piece_b); });
  });
}

bool for_each_piece_pair_within(const Placed& a, const Placed& b, const double& reach,
                                FunctionRef<bool(const LeafPair&, const Convex&, const Convex&)> visit) {
  const auto cover_a = cover_of(a), cover_b = cover_of(b);
  if (!cover_a || !cover_b) return true;
  const auto for_each_near = [&](const Placed& placed, const Convex& other, const auto& visit_piece) {
    const Convex near = other.grown(reach);
    return for_each_leaf(placed, near, [&](const Placed& leaf, const LeafId& id) {
      return for_each_piece(leaf, near, [&](const Convex& piece) { return visit_piece(leaf, id, piece); });
    });
  };
  const bool a_leads = has_fewer_pieces_in_reach(a, *cover_a, b, *cover_b);
  return for_each_near(a_leads ? a : b, a_leads ? *cover_b : *cover_a,
                       [&](const Placed& outer, const LeafId& outer_id, const Convex& first) {
                         return for_each_near(a_leads ? b : a, first,
                                              [&](const Placed& inner, const LeafId& id, const Convex& second) {
                                                return a_leads ? visit({outer, inner, outer_id, id}, first, second)
                                                               : visit({inner, outer, id, outer_id}, second, first);
                                              });
                       });
}

}  // namespace carom
