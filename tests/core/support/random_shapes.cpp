#include "random_shapes.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace carom::test {

int rounds(int usual) {
  const char* effort = std::getenv("CAROM_TEST_EFFORT");
  return effort ? static_cast<int>(std::ceil(usual * std::max(0.01, std::strtod(effort, nullptr)))) : usual;
}

// SplitMix64.
std::uint64_t Random::bits() {
  std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB;
  return mixed ^ mixed >> 31;
}

int Random::between(int low, int high) {
  return low + static_cast<int>(bits() % static_cast<std::uint64_t>(high - low + 1));
}

float Random::uniform(float low, float high) {
  return low + (high - low) * (static_cast<float>(bits() >> 40) * 0x1p-24f);
}

const char* name_of(Kind kind) {
  constexpr std::array kNames{"circle", "point",   "box",   "turned box", "capsule",  "segment",
                              "convex", "concave", "chain", "mask",       "compound", "map"};
  return kNames[static_cast<std::size_t>(kind)];
}

Kind RandomShapes::kind() { return kKinds[bits() % kKinds.size()]; }

Shape RandomShapes::shape(Kind kind) {
  switch (kind) {
    case Kind::circle:
      return Circle{length(0.5f, 5)};
    case Kind::point:
      return Circle{0};
    case Kind::box:
    case Kind::turned_box:
      return Box{2 * length(0.2f, 4), 2 * length(0.6f, 4)};
    case Kind::capsule:
      return Capsule{offset(4), offset(4), length(0.5f, 2)};
    case Kind::segment:
      return Segment{offset(5), offset(5)};
    case Kind::convex:
    case Kind::concave:
      return polygon(kind == Kind::convex);
    case Kind::chain:
      return chain();
    case Kind::mask:
      return sprite();
    case Kind::map:
      return map(2);
    case Kind::compound:
      break;
  }
  return compound();
}

Pose RandomShapes::pose() { return {setting_.centre + offset(setting_.spread), rotation()}; }

Posed RandomShapes::posed(Kind kind) {
  Posed result{shape(kind), pose()};
  if (kind == Kind::box) result.pose.angle = quarter_turn();
  // Sprites mostly stand upright, and such pairs have a path of their own.
  if ((kind == Kind::mask || kind == Kind::map) && one_in(2)) result.pose.angle = {};
  return result;
}

Mask RandomShapes::mask(int width, int height) {
  enum Pattern { blob, ring, noise, block };
  const int pattern = between(blob, block);
  std::vector<std::uint8_t> rgba;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const double across = (2.0 * x + 1) / width - 1, down = (2.0 * y + 1) / height - 1;
      const double squared = across * across + down * down;
      const bool solid = pattern == noise  ? one_in(3)
                         : pattern == ring ? squared < 1 && squared > 0.4
                                           : pattern == block || squared + 0.4 * across * down + 0.3 * across < 0.8;
      rgba.insert(rgba.end(), 4, solid ? 255 : 0);
    }
  }
  return Mask::from_rgba(rgba, width, height).value();
}

float RandomShapes::length(float low, float high) {
  const float units = uniform(low, high);
  return (setting_.on_grid ? std::floor(units + 0.5f) : units) * setting_.unit;
}

Vec2 RandomShapes::offset(float reach) { return {length(-reach, reach), length(-reach, reach)}; }

Rotation RandomShapes::quarter_turn() { return static_cast<float>(between(0, 3)) * 1.5707964f; }

Rotation RandomShapes::rotation() {
  return setting_.on_grid || one_in(4) ? quarter_turn() : Rotation(uniform(-3.2f, 3.2f));
}

// Points in order of angle. Rounding to the grid can spoil them, and then it tries again.
Polygon RandomShapes::polygon(bool convex) {
  for (;;) {
    std::vector<Vec2> points;
    const int count = between(convex ? 3 : 5, 12);
    const Vec2 radii{uniform(2, 6), uniform(2, 6)};
    for (int i = 0; i < count; ++i) {
      const Rotation spoke((static_cast<float>(i) + uniform(0, 0.8f)) * 6.2831853f / static_cast<float>(count));
      const Vec2 at = Vec2{spoke.cos() * radii.x, spoke.sin() * radii.y} * (convex ? 1 : uniform(0.2f, 1.2f));
      points.push_back({length(at.x, at.x), length(at.y, at.y)});
    }
    if (one_in(2)) std::reverse(points.begin(), points.end());
    const Result<Polygon> made = Polygon::from_points(points);
    if (made && made.value().convex() == convex) return made.value();
  }
}

Chain RandomShapes::chain() {
  std::vector<Vec2> points{offset(3)};
  for (int left = between(1, 6); left > 0; --left) points.push_back(points.back() + offset(3));
  if (one_in(4)) points.push_back(Vec2(points.front()));
  return Chain::from_points(points).value();
}

Mask RandomShapes::sprite() {
  const bool wide = one_in(8);
  const int width = wide ? between(65, 80) : between(1, 10), height = between(1, wide ? 3 : 10);
  Vec2 scale{setting_.unit, setting_.unit};
  if (one_in(3)) scale = {length(0.5f, 2), length(0.5f, 2)};
  if (wide) scale.x /= 8;
  const auto flip = static_cast<Flip>(between(0, 3));
  return mask(width, height).flipped(flip).value().with_scale(scale).value();
}

Compound RandomShapes::compound() {
  std::vector<Part> parts;
  for (int left = between(1, 4); left > 0; --left) {
    const Kind part_kind = kKinds[bits() % (kKinds.size() - 1)];
    parts.push_back({shape(part_kind), offset(4), rotation()});
  }
  return Compound::from_parts(parts).value();
}

Grid RandomShapes::grid(float side) {
  Grid grid = Grid::of_cells(side, side);
  if (one_in(4)) grid.origin = offset(2);
  const int kind = between(0, 7);
  if (kind == 0) grid.column_step = {side, side / 2}, grid.row_step = {-side, side / 2};
  if (kind == 1) grid.odd_row_shift = {side / 2, 0};
  if (kind == 2) grid.odd_column_shift = {0, -side / 2}, grid.row_step = -grid.row_step;
  return grid;
}

TileMap RandomShapes::map(int reach) {
  const float side = 2 * length(1, 2);
  const Vec2 slope[] = {{0, side}, {side, side}, {side, 0}};
  const Tile tiles[] = {{},
                        {.shape = Polygon::from_points(slope).value()},
                        {.shape = mask(4, 4).with_scale(side / 4).value(), .position = {side / 2, side / 2}},
                        {.shape = shape(kind()), .position = offset(2), .angle = rotation()},
                        {.roles = {.opaque = true, .trigger = true}}};
  const MapObject objects[] = {{shape(kind()), offset(6), rotation()}, {Circle{length(1, 2)}, offset(6), {}, 5}};
  std::vector<TileLayer> layers{{grid(side), {true, true, false}}};
  if (one_in(2)) layers.push_back({one_in(2) ? layers[0].grid : grid(side), {one_in(2), one_in(2), true}});
  const std::size_t cell_layers = layers.size();
  if (one_in(4)) layers.push_back({grid(side), {true, true, true}, objects});

  TileMap map = TileMap::create(layers, tiles).value();
  const std::size_t width = 2 * static_cast<std::size_t>(reach);
  const bool is_plain = one_in(3);
  for (std::size_t layer = 0; layer < cell_layers; ++layer) {
    std::vector<TileId> cells(width * width);
    for (TileId& cell : cells) {
      if (one_in(layer == 0 ? 2 : 4)) cell = static_cast<TileId>(is_plain ? 1 : std::max(1, between(-6, 5)));
    }
    if (!map.set_tiles(layer, {-reach, -reach}, width, cells)) return {};
  }
  return map;
}

}  // namespace carom::test
