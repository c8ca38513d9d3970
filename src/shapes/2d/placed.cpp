#include "shapes/2d/placed.hpp"

#include "shapes/2d/mask/mask_convex.hpp"
#include "shapes/2d/tile_map/tile_walk.hpp"

namespace carom {
namespace {

constexpr std::size_t kFewCorners = 48;

// These two are for the pairs whose trees are walked against each other.
const Outline* outline_of(const Shape& shape) {
  if (const auto* polygon = shape.as<Polygon>()) return block_of<Outline>(*polygon);
  return shape.as<Chain>() ? block_of<Outline>(*shape.as<Chain>()) : nullptr;
}
const CompoundData* compound_of(const Shape& shape) {
  const auto* compound = shape.as<Compound>();
  return compound ? block_of<CompoundData>(*compound) : nullptr;
}

Placed part_of(const Placed& compound, const Part& part) {
  return {part.shape, compound.frame * Frame::of({part.position, part.angle})};
}

// Past `most_corners` it gives the hull's bounds. `scale` is that of `frame` over the shape's own.
std::optional<Convex> hull_or_bounds(const Placed& placed, std::size_t most_corners) {
  using Found = std::optional<Convex>;
  const auto stored = [&](const ConvexHull& hull, const Frame& frame, Point scale) -> Found {
    if (hull.corners.empty()) return std::nullopt;
    if (hull.corners.size() <= most_corners) return Convex::polygon(hull.corners.span(), nullptr, frame);
    return Convex::rectangle({{hull.bounds.min.x * scale.x, hull.bounds.min.y * scale.y},
                              {hull.bounds.max.x * scale.x, hull.bounds.max.y * scale.y}},
                             {placed.frame.x_axis, placed.frame.y_axis, frame.origin});
  };
  return visit_form(
      placed.shape, [&](const Primitive auto& kind) -> Found { return piece_of(kind, placed.frame); },
      [&](const Outline& outline) -> Found {
        return outline.pieces.size() == 1 ? outline.piece(0, placed.frame) : stored(outline.hull, placed.frame, {1, 1});
      },
      [&](const Mask& own) {
        const PlacedMask mask(own, placed.frame);
        return stored(mask.data.hull, mask.pixel_frame(), mask.pixel);
      },
      [&](const CompoundData& compound) {
        return stored(compound.hull, placed.frame, {1, 1});
      },
      [&](const MapData& map) {
        return map.bounds(placed.role).empty() ? Found() : Convex::rectangle(map.bounds(placed.role), placed.frame);
      });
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

bool for_each_tile_leaf(const Placed& placed, const MapData& map, const Convex& near,
                        FunctionRef<bool(const Placed&, const LeafId&)> visit) {
  const auto visit_tile = [&](const PlacedTile& tile) {
    const bool one_way = tile.one_way != Point{0, 0};
    if (one_way && placed.without_one_way) return true;
    const LeafId id{0, tile.ref, one_way ? unit(placed.frame.rotate(tile.one_way)) : Point{0, 0}};
    const Placed whole{tile.shape, placed.frame * tile.frame};
    if (!has_leaves(tile.shape)) return visit(whole, id);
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

}  // namespace

Status check(const Shape& shape) {
  const auto built = [](const auto& kind, const char* name) {
    return detail::Access::handle(kind).get() ? Status() : never_built(name);
  };
  return shape.visit(Overloaded{[](const Primitive auto& kind) { return check_shape(kind); },
                                [](const Mask& mask) { return check(mask); },
                                [&](const Polygon& polygon) { return built(polygon, "polygon"); },
                                [&](const Chain& chain) { return built(chain, "chain"); },
                                [&](const Compound& compound) { return built(compound, "compound"); },
                                [&](const TileMap& map) { return built(map, "map"); }});
}

std::optional<Convex> hull_of(const Placed& placed) { return hull_or_bounds(placed, ~std::size_t{0}); }
std::optional<Convex> cover_of(const Placed& placed) { return hull_or_bounds(placed, kFewCorners); }

Rect tight_bounds(const Placed& placed) {
  Rect bounds;
  const auto add = [&](const Placed& leaf) {
    if (const auto hull = hull_of(leaf)) bounds.add(hull->bounds());
  };
  visit_form(
      placed.shape,
      [&](const CompoundData& compound) {
        for (const Part& part : compound.parts) add(part_of(placed, part));
      },
      [&](const MapData&) {
        for (const Role role : kRoles) add({placed.shape, placed.frame, role});
      },
      [&](const auto&) { add(placed); });
  return bounds.empty() ? Rect{placed.frame.origin, placed.frame.origin} : bounds;
}

Rect safe_bounds(const Placed& placed) {
  // A map's cover holds the tiles of only one role.
  const auto cover = map_of(placed.shape) ? std::nullopt : cover_of(placed);
  const Rect bounds = cover ? cover->bounds() : tight_bounds(placed);
  return bounds.grown(kRotationStretch * (bounds.size().x + bounds.size().y) + kSearchMargin * bounds.magnitude());
}

bool for_each_leaf(const Placed& placed, const Convex& near, FunctionRef<bool(const Placed&, const LeafId&)> visit) {
  return visit_form(
      placed.shape, [&](const Primitive auto&) { return visit(placed, {}); },
      [&](const Outline&) { return visit(placed, {}); }, [&](const Mask&) { return visit(placed, {}); },
      [&](const CompoundData& compound) {
        return for_each_in_tree(compound.tree, placed, near,
                                [&](std::uint32_t i) { return visit(part_of(placed, compound.parts[i]), {i}); });
      },
      [&](const MapData& map) { return for_each_tile_leaf(placed, map, near, visit); });
}

bool for_each_piece(const Placed& placed, const Convex& near, FunctionRef<bool(const Convex&)> visit) {
  const auto of_leaves = [&] {
    return for_each_leaf(placed, near, [&](const Placed& leaf, const LeafId&) {
      return for_each_piece(placed.as_blocks ? leaf.in_blocks() : leaf, near, visit);
    });
  };
  return visit_form(
      placed.shape, [&](const Primitive auto& kind) { return visit(piece_of(kind, placed.frame)); },
      [&](const Outline& outline) {
        const auto visit_piece = [&](std::uint32_t i) { return visit(outline.piece(i, placed.frame)); };
        return outline.pieces.size() == 1 ? visit_piece(0) : for_each_in_tree(outline.tree, placed, near, visit_piece);
      },
      [&](const Mask& own) {
        const PlacedMask mask(own, placed.frame);
        if (placed.as_blocks && mask.data.blocks.count > 0) return for_each_block_near(mask, near, visit);
        return for_each_run_near(mask, near, [&](int row, Run run) {
          return visit(Convex::rectangle(mask.rect(run, {row, row + 1}), mask.frame));
        });
      },
      [&](const CompoundData&) { return of_leaves(); }, [&](const MapData&) { return of_leaves(); });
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
