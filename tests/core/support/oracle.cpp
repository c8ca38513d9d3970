#include "oracle.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace carom::test {
namespace {

using Patch = Figure::Patch;
using Spots = std::vector<Spot>;

constexpr double kEndless = std::numeric_limits<double>::infinity();

Spot spot(Vec2 v) { return {v.x, v.y}; }
double norm(double x, double y) { return std::sqrt(x * x + y * y); }

Patch patch_of(Spots corners, double radius) {
  Patch patch{std::move(corners), radius, {kEndless, kEndless}, {-kEndless, -kEndless}};
  for (const Spot p : patch.corners) {
    patch.min = {std::min(patch.min.x, p.x - radius), std::min(patch.min.y, p.y - radius)};
    patch.max = {std::max(patch.max.x, p.x + radius), std::max(patch.max.y, p.y + radius)};
  }
  return patch;
}

Patch rectangle(double left, double top, double right, double bottom) {
  return patch_of({{left, top}, {right, top}, {right, bottom}, {left, bottom}}, 0);
}

// With an inset, solid blocks of two and four pixels fill the seams that it would open.
std::vector<Patch> pixel_squares(const Mask& mask, double inset) {
  std::vector<Patch> squares;
  const auto across = [&](double x) { return (x - mask.width() / 2.0) * mask.scale().x; };
  const auto down = [&](double y) { return (y - mask.height() / 2.0) * mask.scale().y; };
  for (int y = 0; y < mask.height(); ++y) {
    for (int x = 0; x < mask.width(); ++x) {
      for (int block = 0; block < (inset > 0 ? 4 : 1); ++block) {
        const int right = x + block % 2, below = y + block / 2;
        if (!mask.solid(x, y) || !mask.solid(right, y) || !mask.solid(x, below) || !mask.solid(right, below)) continue;
        squares.push_back(
            rectangle(across(x + inset), down(y + inset), across(right + 1 - inset), down(below + 1 - inset)));
      }
    }
  }
  return squares;
}

std::vector<Patch> own_patches(const Shape& shape, double inset) {
  if (const auto* circle = shape.as<Circle>()) return {patch_of(Spots(1), circle->radius)};
  if (const auto* box = shape.as<Box>()) {
    return {rectangle(box->width / -2.0, box->height / -2.0, box->width / 2.0, box->height / 2.0)};
  }
  if (const auto* pill = shape.as<Capsule>()) return {patch_of({spot(pill->from), spot(pill->to)}, pill->radius)};
  if (const auto* segment = shape.as<Segment>()) return {patch_of({spot(segment->from), spot(segment->to)}, 0)};
  if (const auto* mask = shape.as<Mask>()) return pixel_squares(*mask, inset);
  std::vector<Patch> patches;
  if (const auto* polygon = shape.as<Polygon>()) {
    Spots corners;
    for (const Vec2 point : polygon->points()) corners.push_back(spot(point));
    patches.push_back(patch_of(corners, 0));
  } else if (const auto* chain = shape.as<Chain>()) {
    const auto points = chain->points();
    for (std::size_t i = 1; i < points.size(); ++i)
      patches.push_back(patch_of({spot(points[i - 1]), spot(points[i])}, 0));
  } else if (const auto* map = shape.as<TileMap>()) {
    for (const TileFigure& tile : tiles_of(*map, {}, Role::solid, inset)) {
      patches.insert(patches.end(), tile.figure.patches.begin(), tile.figure.patches.end());
    }
  } else {
    for (const Part& part : shape.as<Compound>()->parts()) {
      const Figure figure(part.shape, {part.position, part.angle}, inset);
      patches.insert(patches.end(), figure.patches.begin(), figure.patches.end());
    }
  }
  return patches;
}

void place(Figure& figure, const Pose& pose) {
  const double cos = pose.angle.cos(), sin = pose.angle.sin();
  for (Patch& patch : figure.patches) {
    for (Spot& p : patch.corners) {
      p = {cos * p.x - sin * p.y + pose.position.x, sin * p.x + cos * p.y + pose.position.y};
    }
    patch = patch_of(std::move(patch.corners), patch.radius);
  }
}

Figure figure_in_cell(const Tile& tile, const Grid& grid, Cell cell, double inset) {
  Spot corner = spot(grid.origin);
  const auto go = [&](Vec2 step, double times) { corner = {corner.x + step.x * times, corner.y + step.y * times}; };
  go(grid.column_step, cell.x), go(grid.row_step, cell.y);
  go(grid.odd_column_shift, cell.x % 2 != 0 ? 1 : 0), go(grid.odd_row_shift, cell.y % 2 != 0 ? 1 : 0);
  if (tile.shape) return Figure(*tile.shape, {tile.position, tile.angle}, inset).moved(corner.x, corner.y);
  const Spot across = spot(grid.column_step), down = spot(grid.row_step);
  Figure whole;
  whole.patches.push_back(patch_of({{}, across, {across.x + down.x, across.y + down.y}, down}, 0));
  return whole.moved(corner.x, corner.y);
}

double distance_to_edge(Spot p, Spot from, Spot to) {
  const double x = to.x - from.x, y = to.y - from.y, squared = x * x + y * y;
  const double along = squared > 0 ? std::clamp(((p.x - from.x) * x + (p.y - from.y) * y) / squared, 0.0, 1.0) : 0;
  return norm(p.x - from.x - along * x, p.y - from.y - along * y);
}

// To the outline; negative inside it.
double signed_distance(Spot p, const Spots& outline) {
  double nearest = kEndless;
  bool inside = false;
  Spot from = outline.back();
  for (const Spot to : outline) {
    nearest = std::min(nearest, distance_to_edge(p, from, to));
    if ((from.y > p.y) != (to.y > p.y) && p.x - from.x < (p.y - from.y) / (to.y - from.y) * (to.x - from.x)) {
      inside = !inside;
    }
    from = to;
  }
  return inside && outline.size() > 2 ? -nearest : nearest;
}

// Positive if p and q lie on opposite sides of the line: how far the nearer is from it.
double straddle(Spot p, Spot q, Spot from, Spot to) {
  const double x = to.x - from.x, y = to.y - from.y;
  const double side_p = x * (p.y - from.y) - y * (p.x - from.x), side_q = x * (q.y - from.y) - y * (q.x - from.x);
  if (!(side_p < 0 && side_q > 0) && !(side_p > 0 && side_q < 0)) return 0;
  return std::min(std::abs(side_p), std::abs(side_q)) / norm(x, y);
}

// The middle shows an overlap where outlines coincide.
double nearest_corner_or_middle(const Spots& of, const Spots& outline) {
  double least = kEndless;
  Spot sum;
  for (const Spot p : of) {
    least = std::min(least, signed_distance(p, outline));
    sum = {sum.x + p.x, sum.y + p.y};
  }
  const Spot middle{sum.x / static_cast<double>(of.size()), sum.y / static_cast<double>(of.size())};
  return of.size() > 2 && signed_distance(middle, of) > 0 ? least : std::min(least, signed_distance(middle, outline));
}

double core_clearance(const Spots& a, const Spots& b) {
  double least = std::min(nearest_corner_or_middle(a, b), nearest_corner_or_middle(b, a));
  for (std::size_t i = 0, h = a.size() - 1; i < a.size(); h = i++) {
    for (std::size_t k = 0, j = b.size() - 1; k < b.size(); j = k++) {
      const double crossing = std::min(straddle(a[h], a[i], b[j], b[k]), straddle(b[j], b[k], a[h], a[i]));
      if (crossing > 0) least = std::min(least, -crossing);
    }
  }
  return least;
}

// Stops at the first pair of patches at or below `enough`, and skips those further apart than `horizon`.
double least_clearance(const Figure& a, const Figure& b, double enough, double horizon) {
  double least = kEndless;
  for (const Patch& p : a.patches) {
    for (const Patch& q : b.patches) {
      const double apart = std::max({p.min.x - q.max.x, q.min.x - p.max.x, p.min.y - q.max.y, q.min.y - p.max.y});
      if (apart > std::clamp(least, 0.0, horizon)) continue;
      least = std::min(least, core_clearance(p.corners, q.corners) - p.radius - q.radius);
      if (least <= enough) return least;
    }
  }
  return least;
}

struct Disc {
  Spot centre;
  double radius;
};

std::vector<Disc> discs_of(const Figure& figure) {
  std::vector<Disc> discs;
  for (const Patch& patch : figure.patches) {
    for (const Spot corner : patch.corners) discs.push_back({corner, patch.radius});
  }
  return discs;
}

}  // namespace

Figure::Figure(const Shape& shape, const Pose& pose, double inset) : patches(own_patches(shape, inset)) {
  place(*this, pose);
}

void Figure::add(const Figure& other) { patches.insert(patches.end(), other.patches.begin(), other.patches.end()); }

Figure Figure::swept(double x, double y) const {
  Figure all = moved(x, y);
  all.add(*this);
  for (const Patch& patch : patches) {
    const std::size_t count = patch.corners.size();
    for (std::size_t i = 0; i < (count == 2 ? 1 : count); ++i) {
      const Spot p = patch.corners[i], q = patch.corners[(i + 1) % count];
      all.patches.push_back(count == 1 ? patch_of({p, {p.x + x, p.y + y}}, patch.radius)
                                       : patch_of({p, q, {q.x + x, q.y + y}, {p.x + x, p.y + y}}, patch.radius));
    }
  }
  return all;
}

Figure Figure::moved(double x, double y) const {
  Figure copy = *this;
  for (Patch& patch : copy.patches) {
    for (Spot& p : patch.corners) p = {p.x + x, p.y + y};
    patch = patch_of(std::move(patch.corners), patch.radius);
  }
  return copy;
}

double Figure::reach(Spot direction) const {
  double furthest = -kEndless;
  for (const Patch& patch : patches) {
    for (const Spot p : patch.corners)
      furthest = std::max(furthest, p.x * direction.x + p.y * direction.y + patch.radius);
  }
  return furthest;
}

std::vector<TileFigure> tiles_of(const TileMap& map, const Pose& pose, Role role, double inset,
                                 const CellRange& range) {
  std::vector<TileFigure> found;
  const auto plays = [&](TileId id) { return id != 0 && map.tiles()[id - 1u].roles.has(role); };
  for (std::size_t index = 0; index < map.layers().size(); ++index) {
    const auto& [grid, roles, objects] = map.layers()[index];
    const auto layer = static_cast<std::uint16_t>(index);
    for (std::size_t i = 0; roles.has(role) && i < objects.size(); ++i) {
      const auto& [shape, position, angle, id] = objects[i];
      if (!plays(id)) continue;
      found.push_back({{{static_cast<int>(i), 0}, layer, id},
                       Figure(shape, {position, angle}, inset).moved(grid.origin.x, grid.origin.y)});
    }
    for (int y = range.first.y; roles.has(role) && y <= range.last.y; ++y) {
      for (int x = range.first.x; x <= range.last.x; ++x) {
        const TileId id = map.tile_at(index, {x, y});
        if (plays(id))
          found.push_back({{{x, y}, layer, id}, figure_in_cell(map.tiles()[id - 1u], grid, {x, y}, inset)});
      }
    }
  }
  for (TileFigure& tile : found) place(tile.figure, pose);
  return found;
}

double clearance(const Figure& a, const Figure& b) { return least_clearance(a, b, -kEndless, kEndless); }

double distance(const Figure& a, const Figure& b) { return std::max(0.0, least_clearance(a, b, 0, kEndless)); }

Verdict verdict(const Figure& a, const Figure& b, double tolerance) {
  const double least = least_clearance(a, b, -2 * tolerance, tolerance);
  return least > tolerance ? Verdict::apart : least < -tolerance ? Verdict::touching : Verdict::too_close;
}

bool contains(const Figure& figure, Vec2 point, double tolerance) {
  return verdict(figure, Figure(Circle{0}, {point}), tolerance) != Verdict::apart;
}

bool collide_on_grid(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
  constexpr double kInset = 1e-5;
  return verdict(Figure(a, pose_a, kInset), Figure(b, pose_b, kInset), 1e-10) != Verdict::apart;
}

// The best direction is normal to a tangent of two corners of one figure, or joins a corner of each.
double hull_depth(const Figure& a, const Figure& b) {
  const auto depth_along = [&](double x, double y) { return a.reach({x, y}) + b.reach({-x, -y}); };
  double least = depth_along(1, 0);
  const std::vector<Disc> discs_a = discs_of(a), discs_b = discs_of(b);
  for (const auto* discs : {&discs_a, &discs_b}) {
    const double sign = discs == &discs_a ? 1 : -1;
    for (const Disc& p : *discs) {
      for (const Disc& q : *discs) {
        const double apart = norm(q.centre.x - p.centre.x, q.centre.y - p.centre.y);
        if (apart <= std::abs(p.radius - q.radius)) continue;
        const double x = sign * (q.centre.x - p.centre.x) / apart, y = sign * (q.centre.y - p.centre.y) / apart;
        const double lean = (p.radius - q.radius) / apart, upright = std::sqrt(1 - lean * lean);
        least = std::min(least, depth_along(x * lean + y * upright, y * lean - x * upright));
      }
    }
  }
  for (const Disc& p : discs_a) {
    for (const Disc& q : discs_b) {
      const double x = q.centre.x - p.centre.x, y = q.centre.y - p.centre.y, apart = norm(x, y);
      if (apart > 0) least = std::min(least, depth_along(x / apart, y / apart));
    }
  }
  return least;
}

}  // namespace carom::test
