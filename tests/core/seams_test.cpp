// Rays, points and segments at the joints of flush solids.
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "carom/carom.hpp"
#include "support/random_shapes.hpp"

namespace carom::test {
namespace {

constexpr float kQuarterTurn = std::numbers::pi_v<float> / 2;

Mask mask_of_rows(std::initializer_list<std::string_view> rows) {
  std::vector<std::uint8_t> rgba;
  for (const std::string_view row : rows) {
    for (const char pixel : row) rgba.insert(rgba.end(), 4, pixel == '#' ? 255 : 0);
  }
  return Mask::from_rgba(rgba, static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())).value();
}

std::size_t count_at(const World& world, Vec2 point, const QueryFilter& filter = {}) {
  return world.find_at(point, {}, filter).value();
}

/// Two solid sprites, from x = 0 to 4, that meet at y = 0.
World stacked_sprites(const Body& like = {}) {
  World world;
  for (const float y : {-2.0f, 2.0f}) {
    Body body = like;
    body.shape = Mask::filled(4, 4, true).value(), body.position = {2, y};
    EXPECT_TRUE(world.add(body).ok());
  }
  return world;
}

TEST(Seams, TheJointOfTwoSpritesIsSolidButTheirOuterEdgesAreNot) {
  World world = stacked_sprites();
  const Segment joint{{-4, 0}, {12, 0}};
  Hit hits[3];
  ASSERT_EQ(world.cast_ray_all(joint, hits).value(), 2u);
  for (const Hit& hit : {hits[0], hits[1]}) {
    EXPECT_TRUE(hit.fraction == 0.25f && hit.normal == (Vec2{-1, 0}) && hit.point == Vec2{} && !hit.started_inside);
  }
  EXPECT_FALSE(world.line_of_sight(joint).value());
  EXPECT_EQ(count_at(world, {1, 0}), 2u);
  EXPECT_TRUE(world.find_topmost({1, 0}).value()->body == hits[1].body);
  EXPECT_EQ(world.find_in({{-4, 0}, {12, 0}}, {}).value(), 2u);

  EXPECT_FALSE(world.cast_ray({{-4, 4}, {12, 4}}).value());
  EXPECT_FALSE(world.cast_ray({{0, 0}, {-4, 0}}).value());
  EXPECT_EQ(count_at(world, {0, 0}) + count_at(world, {1, 4}), 0u);
  EXPECT_TRUE(world.detect() && world.pairs().empty());

  const BodyId one[] = {hits[0].body};
  EXPECT_FALSE(world.cast_ray(joint, {.ignore = one}).value());
  EXPECT_EQ(count_at(world, {1, 0}, {.ignore = one}), 0u);
}

TEST(Seams, ALineThatStartsOrEndsInAJointIsInside) {
  const World world = stacked_sprites();
  EXPECT_TRUE(world.cast_ray({{1, 0}, {1, 9}}).value()->started_inside);
  EXPECT_FALSE(world.cast_ray({{1, 0}, {9, 0}}, {.skip_started_inside = true}).value());
  EXPECT_TRUE(world.line_of_sight({{1, 0}, {9, 0}}).value() && world.line_of_sight({{9, 0}, {1, 0}}).value());
}

TEST(Seams, ABulletWithNoWidthHitsAJointButNotAnOuterEdge) {
  for (const float y : {0.0f, 4.0f}) {
    World world = stacked_sprites();
    const BodyId bullet = world.add({.shape = Circle{0}, .position = {-4, y}, .bullet = true}).value();
    ASSERT_TRUE(world.detect() && world.set_position(bullet, {12, y}) && world.detect());
    EXPECT_EQ(world.begin_events().size(), y == 0 ? 2u : 0u);
  }
}

TEST(Seams, SensorsJoinOnlyForQueriesThatFindThem) {
  const World world = stacked_sprites({.sensor = true});
  EXPECT_EQ(count_at(world, {1, 0}), 2u);
  EXPECT_FALSE(world.cast_ray({{-4, 0}, {12, 0}}).value());
  EXPECT_TRUE(world.cast_ray({{-4, 0}, {12, 0}}, {.hit_sensors = true}).value());
}

TEST(Seams, TheJointOfOneWaySpritesBlocksFromTheirSideAlone) {
  const World world = stacked_sprites({.one_way = {-1, 0}});
  EXPECT_EQ(world.cast_ray({{-4, 0}, {12, 0}}).value().value_or(Hit{}).fraction, 0.25f);
  EXPECT_FALSE(world.cast_ray({{12, 0}, {-4, 0}}).value());
  EXPECT_FALSE(world.cast_ray({{1, 0}, {12, 0}}).value());
}

TEST(Seams, PixelsThatShareACornerCloseIt) {
  const Mask wall = mask_of_rows({"#...", ".#..", "..#.", "...#"});
  for (const Vec2 by : {Vec2{4, -4}, Vec2{-4, 4}, Vec2{6, -2}, Vec2{-1, 5}}) {
    const std::optional<Hit> hit = cast_ray({-by, by}, wall, {}).value();
    ASSERT_TRUE(hit && hit->fraction == 0.5f);
    EXPECT_LT(hit->normal.x * by.x + hit->normal.y * by.y, 0);
    EXPECT_NEAR(sweep(Circle{0}, {-by}, by * 2, wall, {}).value().value_or(Hit{}).fraction, 0.5f, 1e-6);
  }
  EXPECT_FALSE(cast_ray({{-4, 0}, {0, -4}}, wall, {}).value()) << "the end of the wall is only grazed";
}

TEST(Seams, APointThatStepsFromCornerToCornerStaysOnItsSide) {
  for (const Vec2 centre : {Vec2{}, Vec2{300, -700}}) {
    World world;
    ASSERT_TRUE(world.add({.shape = mask_of_rows({"#...", ".#..", "..#.", "...#"}), .position = centre}).ok());
    Vec2 swept = centre + Vec2{-2, 2};
    for (int step = 0; step < 6; ++step) {
      const std::optional<Hit> hit = world.sweep(Circle{0}, {swept}, {1, -1}).value();
      swept += Vec2{1, -1} * (hit ? hit->fraction : 1);
    }
    EXPECT_TRUE(swept.x < centre.x && swept.x > centre.x - 0.01f) << swept.x;
    EXPECT_FALSE(world.sweep(Circle{0}, {swept}, {-1, 1}).value());
  }
}

TEST(Seams, APointOnTheFloorDoesNotSlideUnderACrate) {
  World world;
  ASSERT_TRUE(world.add({.shape = Box{40, 2}, .position = {0, 1}}).ok());
  ASSERT_TRUE(world.add({.shape = Box{2, 2}, .position = {5, -1}}).ok());
  const Vec2 line[] = {{-2, 0}, {-1, 0}, {0, 0}};
  for (const Shape& thin : {Shape(Circle{0}), Shape(Segment{{-1, 0}, {}}), Shape(Chain::from_points(line).value())}) {
    const std::optional<Hit> hit = world.sweep(thin, {}, {8, 0}).value();
    EXPECT_TRUE(hit && hit->fraction == 0.5f && hit->normal == (Vec2{-1, 0}));
    EXPECT_FALSE(world.sweep(thin, {{4, 0}}, {-8, 0}).value());
  }
}

TEST(Seams, JointsHoldWhereFloatsCannotMakeThemExact) {
  Random random(1);
  for (int round = 0; round < rounds(200); ++round) {
    const float pixel = random.uniform(0.01f, 0.3f), side = 12 * pixel;
    const Rotation turn(round % 2 == 0 ? 0 : random.uniform(-3, 3));
    const Vec2 origin{random.uniform(-50, 50), random.uniform(-50, 50)};
    const auto at = [&](float x, float y) {
      return origin + Vec2{turn.cos() * x - turn.sin() * y, turn.sin() * x + turn.cos() * y} * side;
    };
    const Shape blocks[] = {Box{side, side}, Mask::filled(12, 12, true).value().with_scale(pixel).value()};
    World world;
    for (float y = 0.5f; y < 6; ++y) {
      ASSERT_TRUE(world.add({.shape = blocks[random.between(0, 1)], .position = at(0.5f, y), .angle = turn}).ok());
    }
    for (float y = 1; y < 6; ++y) {
      const std::optional<Hit> hit = world.cast_ray({at(-1, y), at(3, y)}).value();
      ASSERT_TRUE(hit) << round << ", " << y;
      EXPECT_NEAR(hit->fraction, 0.25f, 1e-3) << round << ", " << y;
      EXPECT_GT(count_at(world, at(0.5f, y)), 0u) << round << ", " << y;
    }
  }
}

/// Random pixels on a lattice, dealt in blocks of 2 by 2 to sprites that are flipped and turned into place.
class Mosaic {
 public:
  static constexpr int kSide = 8;
  enum class Holder { bodies, compound, map };

  Mosaic(Random& random, Holder holder, float pixel) : pixel_(pixel) {
    for (auto& row : solid_) {
      for (bool& one : row) one = random.one_in(3);
    }
    std::vector<Part> parts;
    for (int y = 0; y < kSide; y += 2) {
      for (int x = 0; x < kSide; x += 2) parts.push_back(block_at(x, y, random));
    }
    if (holder == Holder::bodies) {
      for (const Part& part : parts) add({.shape = part.shape, .position = part.position, .angle = part.angle});
    } else if (holder == Holder::compound) {
      add({.shape = Compound::from_parts(parts).value()});
    } else {
      std::vector<Tile> tiles;
      std::vector<TileId> ids;
      for (const Part& part : parts) {
        tiles.push_back({.shape = part.shape, .position = {pixel, pixel}, .angle = part.angle});
        ids.push_back(static_cast<TileId>(tiles.size()));
      }
      const TileLayer layers[] = {{Grid::of_cells(2 * pixel, 2 * pixel), {.solid = true, .opaque = true}}};
      TileMap map = TileMap::create(layers, tiles).value();
      EXPECT_TRUE(map.set_tiles(0, {}, kSide / 2, ids).ok());
      add({.shape = map});
    }
  }

  /// Whether the pixels round a point, in pixels, leave it no single open side.
  bool holds(double x, double y) const {
    const bool around[] = {is_solid(x - kNudge, y - kNudge), is_solid(x + kNudge, y - kNudge),
                           is_solid(x + kNudge, y + kNudge), is_solid(x - kNudge, y + kNudge)};
    return around[0] == around[2] && around[1] == around[3] && (around[0] || around[1]);
  }
  /// The first point at which a line is within pixels or has them on both sides, tried at every 1/120 of its way.
  std::optional<double> first_stop(Cell from, Cell by) const {
    for (int i = 0; i < 120; ++i) {
      const double x = from.x + by.x * i / 120.0, y = from.y + by.y * i / 120.0;
      bool sides[2] = {}, is_ahead = is_solid(x + by.x * kNudge, y + by.y * kNudge);
      for (const double dx : {-kNudge, kNudge}) {
        for (const double dy : {-kNudge, kNudge}) {
          const double left = std::floor(x + dx) - x, top = std::floor(y + dy) - y;
          const double middle = by.x * (top + 0.5) - by.y * (left + 0.5);
          const bool is_beside = std::abs(middle) >= (std::abs(by.x) + std::abs(by.y)) / 2.0 - 1e-9;
          if (is_beside && is_solid(x + dx, y + dy)) sides[middle > 0 ? 1 : 0] = true;
        }
      }
      const bool is_on_line = by.x == 0 || by.y == 0;
      const bool goes_on = is_on_line && holds(x + by.x * 4 * kNudge, y + by.y * 4 * kNudge);
      if (goes_on || (is_ahead && !is_on_line) || (i > 0 && sides[0] && sides[1])) return i / 120.0;
    }
    return std::nullopt;
  }
  Vec2 at(Cell point) const { return Vec2{static_cast<float>(point.x), static_cast<float>(point.y)} * pixel_; }

  World world;

 private:
  static constexpr double kNudge = 1e-6;

  bool is_solid(double x, double y) const {
    return x >= 0 && y >= 0 && x < kSide && y < kSide && solid_[static_cast<int>(y)][static_cast<int>(x)];
  }
  void add(const Body& body) { EXPECT_TRUE(world.add(body).ok()); }

  Part block_at(int x, int y, Random& random) const {
    const Rotation turn(kQuarterTurn * static_cast<float>(random.between(0, 3)));
    const bool is_flipped = random.one_in(2);
    std::vector<std::uint8_t> rgba;
    for (const double v : {-0.5, 0.5}) {
      for (const double column : {-0.5, 0.5}) {
        const double u = is_flipped ? -column : column;
        const bool solid = is_solid(x + 1 + turn.cos() * u - turn.sin() * v, y + 1 + turn.sin() * u + turn.cos() * v);
        rgba.insert(rgba.end(), 4, solid ? 255 : 0);
      }
    }
    const Mask mask = Mask::from_rgba(rgba, 2, 2).value().with_scale(pixel_).value();
    return {is_flipped ? mask.flipped(Flip::x).value() : mask, at({x + 1, y + 1}), turn};
  }

  float pixel_;
  bool solid_[kSide][kSide];
};

TEST(Seams, HowPixelsAreDealtToSpritesChangesNoAnswer) {
  Random random(2);
  for (int round = 0; round < rounds(60) && !HasFailure(); ++round) {
    const auto holder = static_cast<Mosaic::Holder>(round % 3);
    const Mosaic mosaic(random, holder, round % 2 == 0 ? 1 : 0.375f);
    const World& world = mosaic.world;
    for (int i = 0; i < 150 && !HasFailure(); ++i) {
      const Cell from{random.between(-1, 9), random.between(-1, 9)};
      const Cell by{random.one_in(4) ? 0 : random.between(-6, 6), random.one_in(4) ? 0 : random.between(-6, 6)};
      SCOPED_TRACE(testing::Message() << round << ": " << from.x << ", " << from.y << " by " << by.x << ", " << by.y);
      const Segment line{mosaic.at(from), mosaic.at({from.x + by.x, from.y + by.y})};
      const bool is_inside = mosaic.holds(from.x, from.y), ends_inside = mosaic.holds(from.x + by.x, from.y + by.y);
      EXPECT_EQ(count_at(world, line.from) > 0, is_inside);
      const std::optional<double> stop = is_inside ? 0 : mosaic.first_stop(from, by);
      const std::optional<Hit> hit = world.cast_ray(line).value();
      // One that ends in an inner corner may hit or not.
      ASSERT_NEAR(hit ? hit->fraction : 1, stop.value_or(1), 1e-6);
      EXPECT_TRUE(hit ? hit->started_inside == is_inside : !ends_inside);
      EXPECT_EQ(world.cast_ray_any(line).value(), hit.has_value());
      const bool is_found = world.find_touching(line, {}, {}).value() > 0;
      EXPECT_TRUE(is_found ? hit.has_value() : !stop && !ends_inside);
      if (holder == Mosaic::Holder::map) {
        EXPECT_EQ(world.line_of_sight(line).value(), !hit);
      }
      if (is_inside) continue;
      const std::optional<Hit> swept = world.sweep(Circle{0}, {line.from}, line.to - line.from).value();
      EXPECT_NEAR(swept ? swept->fraction : 1, stop.value_or(1), 1e-4);
    }
  }
}

}  // namespace
}  // namespace carom::test
