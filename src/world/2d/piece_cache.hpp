#pragma once
#include "geometry/2d/upright_approach.hpp"
#include "shapes/2d/tile_map/tile_boxes.hpp"
#include "world/2d/world.hpp"

namespace carom {

/// The convex pieces in a small region, on the stack. They are in the order of for_each_leaf(), so that a cast among
/// them breaks ties as one through the world does. Most are upright boxes, of which only the bounds are kept.
class PieceCache {
 public:
  struct Piece {
    /// Calls use(solid), and returns what that does.
    template <class Use>
    auto as_solid(const Use& use) const {
      return solid ? use(*solid) : use(Solid(bounds));
    }

    Rect bounds;
    /// Null for an upright box.
    const Solid* solid;
    LeafId leaf;
    std::uint32_t body;
  };

  PieceCache(const Finder& finder, Vec2 viewpoint, bool without_one_way)
      : finder_(finder), viewpoint_(viewpoint), without_one_way_(without_one_way) {}

  std::span<const Piece> pieces() const { return {pieces_, count_}; }
  /// Empties it, for a region that is relative to the viewpoint.
  void start(const Rect& region) { region_ = region, count_ = solid_count_ = 0; }
  /// False if the body's pieces do not fit, or if only a full cast can tell which of them block.
  bool add_body(std::uint32_t body) {
    const Bodies& bodies = finder_.bodies;
    const TileMap* map = bodies.map(body);
    if (!map || bodies.rotations[body] != Rotation() || bodies.is_one_way(body)) return add_shape(body);
    const MapData& data = *block_of<MapData>(*map);
    const Point origin = widen(bodies.position(body)) - widen(viewpoint_);
    const double distance = std::abs(origin.x) + std::abs(origin.y);
    const Rect region = region_.moved(-origin).grown(kSearchMargin * (region_.magnitude() + distance));
    return data.layers_of(finder_.filter.role).for_each_near(region, [&](std::size_t layer, const Rect&) {
      return add_layer(data, layer, region, origin, body);
    });
  }

 private:
  static constexpr std::size_t kMostPieces = 36, kMostSolids = 10;

  /// `region` is in the frame of the map, which lies upright at `origin`.
  bool add_layer(const MapData& map, std::size_t index, const Rect& region, Point origin, std::uint32_t body) {
    const Palette& palette = map.palette();
    const Palette::Layer& layer = palette.layers[index];
    const auto add_tile = [&](const TileFigure& figure, Point corner, Cell cell, TileId tile) {
      return !figure.bounds.moved(corner).meets(region) || !palette.roles(index, tile).has(finder_.filter.role) ||
             add_figure(figure, corner, origin, {cell, static_cast<std::uint16_t>(index), tile}, palette.tile(tile),
                        body);
    };
    if (layer.objects.empty()) {
      const Frame& steps = layer.grid.steps;
      const bool has_plain_cells = layer.is_upright && finder_.filter.role == Role::solid;
      const auto add_cell = [&](Cell cell, TileId tile, bool is_whole) {
        if (!is_whole || !has_plain_cells || palette.tile(tile).one_way != Vec2{})
          return add_tile(palette.figure(index, tile), layer.grid.corner(cell), cell, tile);
        const Point corner = Point{steps.x_axis.x * cell.x, steps.y_axis.y * cell.y} + steps.origin;
        return add(layer.whole_cell.bounds.moved(corner).moved(origin), nullptr,
                   {0, {cell, static_cast<std::uint16_t>(index), tile}}, body);
      };
      return for_each_filled_cell(map.layers[index], layer.grid.to_cells, region, add_cell);
    }
    const Point corner = layer.grid.steps.origin;
    const Rect local = region.moved(-corner);
    // The buckets are quicker, but only the tree has the order.
    const auto is_elsewhere = [&](std::uint32_t i) { return !layer.solids[i].bounds.meets(local); };
    if (finder_.filter.role == Role::solid && layer.buckets.for_each_near(local, is_elsewhere).value_or(false))
      return true;
    return layer.tree.for_each_near(local, [&](std::uint32_t i) {
      return add_tile(layer.object_figures[i], corner, {static_cast<std::int32_t>(i), 0}, layer.objects[i].tile);
    });
  }

  CAROM_NOINLINE bool add_figure(const TileFigure& figure, Point corner, Point origin, TileRef ref, const Tile& tile,
                                 std::uint32_t body) {
    const bool is_one_way = tile.one_way != Vec2{};
    if (is_one_way && without_one_way_) return true;
    const LeafId id{0, ref, is_one_way ? unit(widen(tile.one_way)) : kZero};
    if (figure.is_box && figure.frame.x_axis.x == 1)
      return add(figure.bounds.moved(corner).moved(origin), nullptr, id, body);
    return add_leaves({figure.shape, figure.frame.moved(corner).moved(origin)}, id, body);
  }

  CAROM_NOINLINE bool add_shape(std::uint32_t body) {
    Shape spare;
    return add_leaves(finder_.placed(body, viewpoint_, spare), {0, {}, finder_.bodies.one_way(body)}, body);
  }

  /// Each leaf takes from `whole` the tile and the one-way direction that it lacks.
  CAROM_NOINLINE bool add_leaves(const Placed& shape, const LeafId& whole, std::uint32_t body) {
    const Convex near = Convex::rectangle(region_);
    return for_each_leaf(shape, near, [&](const Placed& leaf, const LeafId& own) {
      const LeafId id{own.part, own.tile ? own.tile : whole.tile, own.one_way != kZero ? own.one_way : whole.one_way};
      if (id.one_way != kZero && without_one_way_) return true;
      // Only a full cast can tell such a shape's outer faces from those between its pieces.
      if (id.one_way != kZero && !is_one_piece(leaf.shape) && !leaf.shape.as<Chain>()) return false;
      return for_each_piece(leaf, near, [&](const Convex& piece) { return add_piece(Solid(piece), id, body); });
    });
  }

  bool add_piece(const Solid& solid, const LeafId& id, std::uint32_t body) {
    if (!solid.bounds.meets(region_)) return true;
    const bool is_box = solid.upright && solid.convex.count() == 4 && solid.convex.vertex(0) == solid.bounds.min;
    if (is_box) return add(solid.bounds, nullptr, id, body);
    return solid_count_ < kMostSolids && add(solid.bounds, new (&solids_[solid_count_++]) Solid(solid), id, body);
  }

  bool add(const Rect& bounds, const Solid* solid, const LeafId& id, std::uint32_t body) {
    if (count_ == kMostPieces) return false;
    new (&pieces_[count_++]) Piece{bounds, solid, id, body};
    return true;
  }

  const Finder& finder_;
  Vec2 viewpoint_;
  bool without_one_way_;
  Rect region_;
  std::size_t count_ = 0, solid_count_ = 0;
  // Unions leave them unset.
  union {
    Piece pieces_[kMostPieces];
  };
  union {
    Solid solids_[kMostSolids];
  };
};

/// All that can stop a shape with these bounds. A way along an axis only grazes what lies beside it, such as the floor.
inline Rect way_of(const Rect& bounds, Point from, Point by, double tolerance) {
  const Rect swept = bounds.moved(from).swept(by);
  const Point margin{(by.x == 0 ? -0.5 : 4) * tolerance, (by.y == 0 ? -0.5 : 4) * tolerance};
  return {swept.min - margin, swept.max + margin};
}

struct PieceStop {
  /// Null if there is none.
  const PieceCache::Piece* piece = nullptr;
  Stop stop{};
};

/// What first stops a convex shape, among the pieces that meet its `way`. stop_at(piece) tries one.
template <class StopAt>
PieceStop first_stop_among(std::span<const PieceCache::Piece> pieces, const Rect& way, const Motion& motion,
                           const StopAt& stop_at) {
  PieceStop first;
  double least = kInfinity;
  for (const PieceCache::Piece& piece : pieces) {
    if (!piece.bounds.meets(way)) continue;
    const std::optional<Stop> found = stop_at(piece);
    if (!found || (piece.leaf.one_way != kZero ? !faces(*found, piece.leaf.one_way) : found->fleeting)) continue;
    const double order = found->order(motion);
    if (order < least || (order == least && piece.body < first.piece->body)) first = {&piece, *found}, least = order;
  }
  return first;
}

/// cast_hit_of(), for an upright box that is `there` when it meets the face of another.
inline CastHit box_hit_of(const PieceStop& met, const Rect& there) {
  return {met.stop, met.piece->bounds.within(there).centre(), met.piece->leaf, {}, met.piece->bounds, true};
}

}  // namespace carom
