#include "narrowphase/map_contact.hpp"

#include "shapes/exit_search.hpp"

namespace carom {
namespace {

constexpr int kMostMovesAmongBoxes = 200;

// The moves of `rect` at which it touches `tile`.
Rect touching_moves(const Rect& tile, const Rect& rect) { return {tile.min - rect.max, tile.max - rect.min}; }

auto rank_of(const TileSpot& spot) { return LeafId{0, {spot.cell, spot.layer}}.rank(); }

double depth_within(const Rect& moves, Point move) {
  return std::min(std::min(moves.max.x - move.x, move.x - moves.min.x),
                  std::min(moves.max.y - move.y, move.y - moves.min.y));
}

/// Keeps the obstacle that holds a move deepest. Tiles that come in rows are first joined into one rectangle, whose
/// inner faces then need not be tried.
class DeepestObstacle {
 public:
  DeepestObstacle(Point move, double least) : move_(move), depth_(least) {}

  void add(const Rect& moves) {
    if (moves.min.y == row_.min.y && moves.max.y == row_.max.y) {
      row_.add(moves);
    } else {
      if (!continues_block()) block_ = {};
      block_.add(row_);
      row_ = moves;
    }
    Rect joined = row_;
    if (continues_block()) joined.add(block_);
    if (const double depth = depth_within(joined, move_); depth > depth_) depth_ = depth, deepest = joined;
  }

  /// Empty if none holds it.
  Rect deepest;

 private:
  // All of them hold the move, so those that line up leave no gap between them.
  bool continues_block() const { return row_.min.x == block_.min.x && row_.max.x == block_.max.x; }

  Point move_;
  double depth_;
  Rect row_, block_;
};

}  // namespace

std::optional<LeafMeeting> meeting_with_boxes(const MapData& map, const Rect& rect, bool reversed) {
  // With no area it could lie in a seam.
  if (rect.min.x == rect.max.x || rect.min.y == rect.max.y) return std::nullopt;
  Rect deepest;
  TileSpot spot{};
  double overlap = -1;
  // The normals of the faces that it lies flush on, and whether they are all one.
  Point flush = kZero;
  bool is_on_one_face = true;
  DeepestObstacle at_start(kZero, 0);
  const bool saw_all = for_each_solid_box(map, rect, [&](const Rect& tile, const TileSpot& found) {
    const Rect moves = touching_moves(tile, rect);
    const double depth = depth_within(moves, kZero);
    if (depth > overlap || (depth == overlap && rank_of(found) < rank_of(spot))) {
      overlap = depth, deepest = tile, spot = found;
    }
    if (depth > 0) return at_start.add(moves), true;
    const Point normal{1.0 * (moves.max.x == 0) - (moves.min.x == 0), 1.0 * (moves.max.y == 0) - (moves.min.y == 0)};
    if (normal.x * normal.y != 0) return true;
    is_on_one_face = is_on_one_face && (flush == kZero || flush == normal);
    flush = normal;
    return true;
  });
  if (!saw_all || overlap < 0) return std::nullopt;
  const LeafId id{0, spot.ref()};
  const Point point = deepest.within(rect).centre();
  if (overlap == 0) {
    return is_on_one_face && flush != kZero ? std::optional(LeafMeeting{{flush, 0, point, 0}, id, {}}) : std::nullopt;
  }

  const double tolerance = 1e-14 * rect.magnitude();
  ExitSearch search(tolerance, kInfinity, reversed);
  bool all_boxes = true;
  const std::optional<Point> way = search.run(kMostMovesAmongBoxes, [&](Point move) {
    if (move == kZero) return search.add_rect(at_start.deepest), true;
    DeepestObstacle obstacle(move, tolerance);
    all_boxes = for_each_solid_box(map, rect.moved(move).grown(-2 * tolerance), [&](const Rect& tile, const TileSpot&) {
      return obstacle.add(touching_moves(tile, rect)), true;
    });
    return !obstacle.deepest.empty() && (search.add_rect(obstacle.deepest), true);
  });
  if (!way || !all_boxes) return std::nullopt;
  const double depth = length(*way);
  return LeafMeeting{{*way / depth, depth, point, overlap}, id, {}};
}

}  // namespace carom
