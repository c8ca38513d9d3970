#include "shapes/3d/height_field/placed_field.hpp"

#include <tuple>

#include "base/noinline.hpp"
#include "geometry/3d/gap.hpp"
#include "shapes/3d/height_field/field_kernels.hpp"
#include "shapes/3d/mesh/mesh_ray.hpp"

namespace carom {
namespace {

// A wall is cut into bands, each deeper than the last, so that a piece is never far larger than its distance from the
// top, and tests on it keep their precision. The first is so many cells deep.
constexpr double kFirstBand = 64, kBandGrowth = 16;
/// A shape that is no further inside a wall than this share of a cell leaves by it, even if it is a point.
constexpr double kWallReach = 1.0 / 64;

/// A cell's side: the step to the cell beyond, and the corner at which it starts, going anticlockwise from above.
struct CellSide {
  int step_x, step_z, from_x, from_z;
};
constexpr CellSide kCellSides[4] = {{-1, 0, 0, 0}, {0, 1, 0, 1}, {1, 0, 1, 1}, {0, -1, 1, 0}};

Point3 corner_of(const FieldData& field, const FieldCell& cell, int step_x, int step_z) {
  const float height = step_z == 0 ? (step_x == 0 ? cell.h00 : cell.h10) : (step_x == 0 ? cell.h01 : cell.h11);
  return field.point(cell.x + step_x, height, cell.z + step_z);
}

// The first half lies toward +z, and the second toward +x.
inline Corners top_of(const FieldData& field, const FieldCell& cell, unsigned half) {
  // Which half it is cannot be predicted, so this takes no branch.
  const int second = static_cast<int>(half);
  const float after[2] = {cell.h01, cell.h11}, before[2] = {cell.h11, cell.h10};
  return {field.point(cell.x, cell.h00, cell.z), field.point(cell.x + second, after[half], cell.z + 1),
          field.point(cell.x + 1, before[half], cell.z + 1 - second)};
}

// Up out of a top triangle, as long as twice its area.
Point3 normal_of(const FieldData& field, const FieldCell& cell, unsigned half) {
  const double h00 = cell.h00, h11 = cell.h11;
  const double rise_x = half == 0 ? h11 - cell.h01 : cell.h10 - h00,
               rise_z = half == 0 ? cell.h01 - h00 : h11 - cell.h10;
  const Point size = field.cell_size;
  return {-rise_x * size.y, size.x * size.y, -rise_z * size.x};
}

Rect3 bounds_of(const Corners& at) {
  return {lowest(lowest(at[0], at[1]), at[2]), highest(highest(at[0], at[1]), at[2])};
}

// The first triangle of a band of a wall. The second has the next number.
std::uint32_t wall_piece(int side, std::uint32_t band) { return 2 + 2 * static_cast<std::uint32_t>(side) + 8 * band; }

}  // namespace

Piece3 PlacedField::piece_of(const FieldChunk& chunk, const FieldCell& cell, std::uint32_t piece,
                             const Corners& corners) const {
  return Piece3::triangle({seen(corners[0]), seen(corners[1]), seen(corners[2])}, 1,
                          {.cell = {cell.x, 0, cell.z}, .piece = piece}, chunk.tag(cell.x, cell.z),
                          Piece3::Back::inside);
}

CAROM_FLATTEN Piece3 PlacedField::top_piece(const Top& top) const {
  return piece_of(*top.chunk, top.cell, top.half, top_of(field_, top.cell, top.half));
}

// `near` is the chunk of the cell `beside`, and mostly that of this one too.
bool PlacedField::is_ground(const FieldChunk& near, const FieldCell& beside, int x, int z) const {
  if (!field_.has_cell(x, z)) return false;
  const FieldChunk& chunk = ((x ^ beside.x) | (z ^ beside.z)) < kFieldChunkSide ? near : field_.chunk_at(x, z);
  return !chunk.cell(x, z).is_hole() && (!filters_tags() || admits(chunk.tag(x, z)));
}

bool PlacedField::has_wall(const FieldChunk& chunk, const FieldCell& cell, int side) const {
  return !is_ground(chunk, cell, cell.x + kCellSides[side].step_x, cell.z + kCellSides[side].step_z);
}

// These visit the pieces whose bounds meet `region`, until a visit returns false. They return whether none did.

CAROM_NOINLINE bool PlacedField::visit_wall(const FieldChunk& chunk, const FieldCell& cell, int side,
                                            const Rect3& region, FunctionRef<bool(Piece3&)> visit) const {
  const CellSide &from = kCellSides[side], &to = kCellSides[(side + 1) % 4];
  Point3 left = corner_of(field_, cell, from.from_x, from.from_z),
         right = corner_of(field_, cell, to.from_x, to.from_z);
  const double base = std::min(left.y, right.y);
  // Two fields both go down without end. Those that would meet only further down than this are meant to be parallel.
  const double size = largest(field_.point(field_.columns, 0, field_.rows));
  const double end = region.size().y < kEndless ? region.min.y : std::max(region.min.y, base - size / kParallel);
  double depth = kFirstBand * largest(field_.cell_size);
  for (std::uint32_t band = 0; std::max(left.y, right.y) >= end; ++band, depth *= kBandGrowth) {
    const double bottom = std::max(base - depth, FieldData::kFloor);
    const Point3 low_left{left.x, bottom, left.z}, low_right{right.x, bottom, right.z};
    for (std::uint32_t half = 0; half < 2; ++half) {
      const Corners corners = half == 0 ? Corners{left, low_left, right} : Corners{right, low_left, low_right};
      if (!region.meets(bounds_of(corners))) continue;
      Piece3 piece = piece_of(chunk, cell, wall_piece(side, band) + half, corners);
      if (!visit(piece)) return false;
    }
    if (bottom == FieldData::kFloor) break;
    left = low_left, right = low_right;
  }
  return true;
}

bool PlacedField::visit_walls(const FieldChunk& chunk, const FieldCell& cell, const Rect3& region,
                              FunctionRef<bool(Piece3&)> visit) const {
  for (int side = 0; side < 4; ++side) {
    if (has_wall(chunk, cell, side) && !visit_wall(chunk, cell, side, region, visit)) return false;
  }
  return true;
}

CAROM_FLATTEN float PlacedField::along(const Region3& region, float limit, PieceVisitor visit) const {
  const Rect3 bounds = own_bounds(region, kFirstBand * largest(field_.cell_size));
  QueryVolume volume(region);
  volume.centre = own(volume.centre);
  if (is_turned()) {
    volume.by = turned_back(volume.by);
    for (Point3& arm : std::span(volume.arms.data(), static_cast<std::size_t>(volume.arm_count)))
      arm = turned_back(arm);
  }
  volume.reach = highest(bounds.max - volume.centre, volume.centre - bounds.min);
  const auto visit_part = [&](const FieldChunk& chunk, int x, int z, unsigned part) {
    if (filters_tags() && !admits(chunk.tag(x, z))) return limit;
    if (part != kFieldWalls) {
      Piece3 piece = top_piece({&chunk, chunk.cell(x, z), part});
      return limit = visit(piece);
    }
    if (!region.is_for_drawing) {
      visit_walls(chunk, chunk.cell(x, z), bounds.swept(volume.by * limit),
                  [&](Piece3& piece) { return (limit = visit(piece)) >= 0; });
    }
    return limit;
  };
  context_.kernels.field.along(field_, bounds, volume, field_.has_holes || filters_tags(), limit, visit_part);
  return limit;
}

// Below a chunk's own bits, `block` is still the chunk.
void PlacedField::best_first(const FieldBlock& block, int bits, int x, int z, BoxScore score, const double& bar,
                             CellVisitor visit) const {
  const FieldChunk* chunk = bits <= kFieldChunkBits ? static_cast<const FieldChunk*>(&block) : nullptr;
  if (bits == 0) return visit(*chunk, x, z);
  const int side = 1 << (bits - 2);
  std::array<double, 16> scores;
  for (int place = 0; place < 16; ++place) {
    const int x0 = x + place % 4 * side, z0 = z + place / 4 * side;
    const float top = bits == kFieldLeafBits ? chunk->cell(x0, z0).top() : block.tops_at(bits, x, z).of[place];
    const Point3 far = field_.point(std::min(x0 + side, field_.columns), top, std::min(z0 + side, field_.rows));
    scores.data()[place] = top == kHole ? kInfinity : score({field_.point(x0, FieldData::kFloor, z0), far});
  }
  visit_best_first(scores, bar, [&](int place) {
    best_first(chunk ? block : static_cast<const FieldNode&>(block).child(place), bits - 2, x + place % 4 * side,
               z + place / 4 * side, score, bar, visit);
  });
}

Point3 PlacedField::support(Point3 direction) const {
  const Point3 toward = turned_back(direction);
  Furthest furthest(toward);
  best_first(field_.root(), field_.bits, 0, 0, furthest, furthest.bar, [&](const FieldChunk& chunk, int x, int z) {
    for (const CellSide& side : kCellSides) {
      const Point3 corner = corner_of(field_, chunk.cell(x, z), side.from_x, side.from_z);
      furthest.offer({corner.x, toward.y < 0 ? FieldData::kFloor : corner.y, corner.z});
    }
  });
  return frame(furthest.point);
}

void PlacedField::around(const Rect3& near, double reach, FunctionRef<double(Piece3&)> visit) const {
  const Rect3 from = own_bounds({near}, largest(field_.cell_size));
  const auto visit_piece = [&](Piece3& piece) { return (reach = visit(piece)) >= 0; };
  const auto visit_cell = [&](const FieldChunk& chunk, int x, int z) {
    if (!admits(chunk.tag(x, z))) return;
    const FieldCell cell = chunk.cell(x, z);
    for (unsigned half = 0; half < 2; ++half) {
      if (distance_between(bounds_of(top_of(field_, cell, half)), from) > reach) continue;
      Piece3 piece = top_piece({&chunk, cell, half});
      if (!visit_piece(piece)) return;
    }
    // What is further off than a corner of the top cannot be the nearest.
    const Point3 corner = corner_of(field_, cell, 0, 0);
    const double most = length(highest(from.max - corner, corner - from.min));
    visit_walls(chunk, cell, from.grown(std::min(reach, most)), visit_piece);
  };
  best_first(
      field_.root(), field_.bits, 0, 0, [&](const Rect3& box) { return distance_between(box, from); }, reach,
      visit_cell);
}

// The top triangle over or under a point of the field's frame.
std::optional<PlacedField::Top> PlacedField::under(const Point3& point) const {
  const double across = point.x * field_.per_cell.x, along = point.z * field_.per_cell.y;
  if (!(across >= 0 && across < field_.columns && along >= 0 && along < field_.rows)) return std::nullopt;
  const int x = static_cast<int>(across), z = static_cast<int>(along);
  const FieldChunk& chunk = field_.chunk_at(x, z);
  const FieldCell cell = chunk.cell(x, z);
  if (cell.is_hole() || (filters_tags() && !admits(chunk.tag(x, z)))) return std::nullopt;
  return Top{&chunk, cell, along - z >= across - x ? 0u : 1u};
}

CAROM_FLATTEN bool PlacedField::holds(Point3 point) const {
  const Point3 at = own(point);
  const std::optional<Top> found = at.y < field_.top ? under(at) : std::nullopt;
  return found && dot(normal_of(field_, found->cell, found->half), at - corner_of(field_, found->cell, 0, 0)) < 0;
}

// What is under the ground comes up, however near the rim, unless it still touches a wall and is less deep in that.
std::optional<Piece3> PlacedField::exit_for(const Convex3& buried) const {
  const std::optional<Top> found = under(own(buried.centre()));
  if (!found) return std::nullopt;
  Piece3 exit = top_piece(*found);
  const auto rank = [&](const Piece3& piece) {
    return std::pair(-gap_along(piece.convex, buried, piece.front()), piece.id);
  };
  const Convex3 padded = buried.grown(kWallReach * -largest(-field_.cell_size));
  along({padded.bounds()}, 1, [&](const Piece3& piece) {
    const bool is_way_out =
        piece.id.piece >= wall_piece(0, 0) &&
        dot(piece.front(), buried.centre() - piece.corners[0]) <= blur_between(piece.convex, buried);
    if (is_way_out && rank(piece) < rank(exit) && touches(piece.convex, padded)) exit = piece;
    return 1.0f;
  });
  return exit;
}

/// Where a ray comes into the prism under one triangle.
struct PlacedField::RayHit {
  /// A ray that meets an edge may come into a prism by a side that a neighbour hides. That counts only if rounding has
  /// lost the other hit, so no ray slips through.
  enum class Way : std::uint8_t { from_inside, by_top, by_wall, by_hidden_side };

  auto rank() const { return std::tuple(narrow(time), way, time, cell.x, cell.z, half); }

  double time = kInfinity;
  Way way = Way::by_hidden_side;
  unsigned half = 0;
  int side = 0;
  FieldCell cell{};
  const FieldChunk* chunk = nullptr;
};

CAROM_FLATTEN void PlacedField::cast_at(const FieldChunk& chunk, int x, int z, const Point3& from, const Point3& by,
                                        RayHit& best) const {
  if (filters_tags() && !admits(chunk.tag(x, z))) return;
  const FieldCell cell = chunk.cell(x, z);
  const Point3 corner = corner_of(field_, cell, 0, 0), far = field_.point(x + 1, 0, z + 1), start = from - corner;
  TimeSpan over;
  const double at_x = over.clip(corner.x, far.x, from.x, by.x), at_z = over.clip(corner.z, far.z, from.z, by.z);
  if (over.empty()) return;
  // How far it is on the first half's side of the diagonal.
  const Point size = field_.cell_size;
  const double aside = start.z * size.x - start.x * size.y, drift = by.z * size.x - by.x * size.y;
  const double crossing = drift != 0 ? -aside / drift : aside >= 0 ? -kInfinity : kInfinity;
  for (unsigned half = 0; half < 2; ++half) {
    const bool comes_later = (half == 0) == (drift >= 0);
    const double first = comes_later ? std::max(over.first, crossing) : over.first;
    const double last = comes_later ? over.last : std::min(over.last, crossing);
    if (first > last) continue;
    const Point3 normal = normal_of(field_, cell, half);
    const double height = dot(normal, start), rise = dot(normal, by);
    // A ray that ends on the ground or grazes it must hit, whichever way the sums round.
    const double slack_at_start = kSlopShare * dot(magnitudes(normal), magnitudes(from) + magnitudes(corner));
    const double slack_growth = kSlopShare * dot(magnitudes(normal), magnitudes(by));
    const double coming = height + rise * first, slack = slack_at_start + slack_growth * first;
    if (coming > slack && height + rise * last > slack_at_start + slack_growth * last) continue;
    RayHit hit{first, RayHit::Way::by_top, half, 0, cell, &chunk};
    if (coming > slack) {
      hit.time = rise < 0 ? std::clamp(-height / rise, first, last) : last;
    } else if (first == 0) {
      hit.way = RayHit::Way::from_inside;
    } else if (coming < -slack || rise >= -slack_growth) {
      hit.way = RayHit::Way::by_hidden_side;
      for (const auto& [time, side] : {std::pair(at_z, by.z > 0 ? 3 : 1), std::pair(at_x, by.x > 0 ? 0 : 2)}) {
        if (time == first && has_wall(chunk, cell, side)) hit.way = RayHit::Way::by_wall, hit.side = side;
      }
    }
    if (skips_start() && hit.way != RayHit::Way::by_top && hit.way != RayHit::Way::by_wall) continue;
    if (!best.chunk || hit.rank() < best.rank()) best = hit;
  }
}

std::optional<Hit3> PlacedField::first_hit(const Segment3& ray, float limit) const {
  const Point3 way = widen(ray.to) - widen(ray.from);
  const Point3 from = own(ray.from), by = turned_back(way);
  RayHit best;
  context_.kernels.field.along_ray(field_, from, by, limit, [&](const FieldChunk& chunk, int x, int z, unsigned) {
    cast_at(chunk, x, z, from, by, best);
    return best.chunk ? std::min(limit, limit_for_ties(narrow(best.time))) : limit;
  });
  if (!best.chunk) return std::nullopt;

  const FieldCell& cell = best.cell;
  const Point3 at = from + by * best.time - corner_of(field_, cell, 0, 0);
  const double u = std::clamp(at.x * field_.per_cell.x, 0.0, 1.0), v = std::clamp(at.z * field_.per_cell.y, 0.0, 1.0);
  const double most = std::max(u, v), least = std::min(u, v);
  Hit3 hit{.fraction = narrow(best.time),
           .point = narrow(widen(ray.from) + way * best.time),
           .triangle = best.half,
           .tag = best.chunk->tag(cell.x, cell.z),
           .barycentrics = {narrow(1 - most), narrow(best.half == 0 ? most - least : least),
                            narrow(best.half == 0 ? least : most - least)}};
  if (best.way == RayHit::Way::from_inside) {
    hit.normal = narrow_normal(way == kZero3 ? Point3{1, 0, 0} : unit(-way)), hit.started_inside = true;
  } else if (best.way == RayHit::Way::by_wall) {
    const CellSide& side = kCellSides[best.side];
    hit.normal = narrow_normal(turned({1.0 * side.step_x, 0, 1.0 * side.step_z})),
    hit.triangle = wall_piece(best.side, 0);
  } else {
    const Point3 normal = normal_of(field_, cell, best.half);
    hit.normal = narrow_normal(turned(normal * (1 / length(normal))));
  }
  hit.sub_shape = {.cell = {cell.x, 0, cell.z}, .piece = hit.triangle};
  return hit;
}

}  // namespace carom
