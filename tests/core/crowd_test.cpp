#include "carom/crowd.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "carom/carom.hpp"
#include "character/2d/map_walk.hpp"
#include "character/mover.hpp"
#include "support/levels.hpp"
#include "support/random_shapes.hpp"
#include "support/test_allocator.hpp"

namespace carom::test::crowds {
namespace {

auto all_of(const Hit& hit) {
  return std::tie(hit.body, hit.fraction, hit.point, hit.normal, hit.part, hit.tile, hit.started_inside, hit.sub_shape);
}
auto all_of(const Sighting& seen) { return std::tie(seen.body, seen.pose.position, seen.pose.angle, seen.stays); }
auto all_of(const Move& it) {
  const Footing& footing = it.footing;
  return std::tuple_cat(std::tie(it.position, it.on_floor, it.on_wall, it.on_ceiling, it.crushed, it.hit_count,
                                 it.entered_count, it.velocity, it.floor_velocity, footing.body, footing.pose.position,
                                 footing.airborne, footing.origin_stamp),
                        all_of(footing.nearby[0]), all_of(footing.nearby[1]));
}
bool is_same(const Move& a, const Move& b) {
  return all_of(a) == all_of(b) && all_of(a.floor) == all_of(b.floor) && all_of(a.wall) == all_of(b.wall) &&
         all_of(a.ceiling) == all_of(b.ceiling);
}

TileMap random_level(Random& random) {
  std::string rows[8];
  for (std::string& row : rows) {
    while (row.size() < 12) row += random.one_in(4) ? "######--t/"[random.between(0, 9)] : '.';
  }
  return level({rows[0], rows[1], rows[2], rows[3], rows[4], rows[5], rows[6], rows[7], "############"});
}

TEST(MapWalk, GivesTheSlidersAnswerOrNone) {
  int taken = 0, touching = 0;
  for (int seed = 0; seed < rounds(100); ++seed) {
    Random random(static_cast<std::uint64_t>(seed));
    const bool on_grid = random.one_in(2);
    const auto number = [&](float low, float high) {
      const float value = random.uniform(low, high);
      return on_grid ? std::round(value) : value;
    };
    World world;
    const Vec2 origin = random.one_in(2) ? Vec2{} : Vec2{number(-900, 900), number(-900, 900)};
    const BodyId map = world.add({.shape = random_level(random), .position = origin}).value();
    const Body other{.shape = Circle{4}, .position = origin + Vec2{90, 70}, .sensor = random.one_in(2)};
    if (random.one_in(3)) world.add(other).value();
    const Shape shape = random.one_in(6) ? Shape(Circle{5}) : Shape(Box{number(4, 16), number(4, 32)});
    Hit hits[2], own_hits[2];
    MoveOptions options{.up = {0, static_cast<float>(random.between(-2, 1))}};
    if (random.one_in(6)) options.step_height = number(0, 20);
    if (random.one_in(8)) options.corner_correction = 3;
    Vec2 at, by;
    for (int frame = 0; frame < 100; ++frame) {
      if (frame % 25 == 0) at = origin + Vec2{number(-40, 200), number(-80, 120)};
      if (random.one_in(8)) by = Vec2{number(-6, 6), number(-6, 6)} * (random.one_in(8) ? 6.0f : 1.0f);
      if (random.one_in(90)) world.set_position(map, origin + Vec2{0, number(-2, 2)});
      options.drop_through = random.one_in(20), options.hits = hits;
      const Move general = trace_move<2>(world, &shape, {at}, by, options, {}, [](const Trail<2>&) {}).value();
      Move quick;
      options.hits = own_hits;
      const Surroundings<2>::Request request{options.filter, &shape, {at}, {}, widen(by), {}, options.drop_through};
      if (walk_on_map(world, request, options, options.footing, quick)) {
        ASSERT_TRUE(is_same(quick, general)) << "seed " << seed << ", frame " << frame;
        for (std::size_t i = 0; i < std::min<std::size_t>(quick.hit_count, 2); ++i)
          ASSERT_TRUE(all_of(hits[i]) == all_of(own_hits[i]));
        ++taken, touching += quick.hit_count > 0;
      }
      at = general.position, options.footing = general.footing;
      by.y = general.on_floor ? -options.up.y : by.y;
    }
  }
  EXPECT_GT(taken, rounds(2000));
  EXPECT_GT(touching, rounds(400));
}

TEST(Crowds, MoveAsEachWouldAlone) {
  Random random(3);
  for (const int others : {0, 40}) {
    World world;
    const BodyId map = world.add({.shape = random_level(random)}).value();
    const auto anywhere = [&] { return Vec2{random.uniform(0, 190), random.uniform(0, 120)}; };
    for (int i = 0; i < others; ++i) world.add({.shape = Circle{2}, .position = anywhere(), .sensor = i > 9}).value();
    constexpr std::size_t kCount = 30;
    std::vector<BodyId> ids;
    std::vector<Vec2> at, by;
    for (std::size_t i = 0; i < kCount; ++i) {
      at.push_back(anywhere()), by.push_back({random.uniform(-3, 3), 2});
      ids.push_back(world.add({.shape = i % 3 ? Shape(Box{6, 9}) : Capsule{{}, {0, 3}, 3}, .position = at[i]}).value());
    }
    std::vector<Move> moves(kCount);
    Overlap entered[kCount], own[1];
    for (int frame = 0; frame < 8; ++frame) {
      if (frame == 5) world.set_position(map, {1, -1});
      const std::vector<Move> last = moves;
      ASSERT_TRUE(
          move_crowd(world, {.positions = at, .by = by, .bodies = ids, .moves = moves}, {.entered = entered}).ok());
      for (std::size_t i = 0; i < kCount; ++i) {
        const MoveOptions options{.footing = last[i].footing, .filter = {.ignore = ids}, .entered = own};
        const Move alone = move_and_slide(world, ids[i], by[i], options).value();
        ASSERT_TRUE(is_same(moves[i], alone) && at[i] == alone.position) << frame << ", " << i;
        ASSERT_TRUE(alone.entered_count == 0 || entered[i].tile == own[0].tile);
      }
      world.set_positions(ids, at);
    }
  }
}

/// Members of three shapes, who chase a point beyond a doorway. They are listed from `first` on.
template <int N>
struct Chase {
  using Vec = VecIn<N>;
  static Vec place(float x, float y, [[maybe_unused]] float height = 0) {
    if constexpr (N == 2)
      return {x, y};
    else
      return {x, height, y};
  }

  Chase(std::size_t count, int threads, std::size_t first, Isa isa = Isa::best)
      : world({.threads = threads, .isa = isa}) {
    std::vector<ShapeIn<N>> kinds;
    if constexpr (N == 2) {
      kinds = {Circle{0.5f}, Box{0.8f, 0.8f}, Capsule{{-0.1f, -0.1f}, {0.1f, 0.1f}, 0.3f}};
      for (const float y : {-51.5f, 51.5f}) world.add({.shape = Box{0.1f, 100}, .position = {0, y}}).value();
      options.up = {};
    } else {
      kinds = {Capsule3{{0, -0.4f, 0}, {0, 0.4f, 0}, 0.5f}, Box3{0.8f, 1.8f, 0.8f}, Cylinder{0.4f, 1.8f}};
      for (const float z : {-51.5f, 51.5f}) world.add({.shape = Box3{0.1f, 9, 100}, .position = {0, 0, z}}).value();
      world.add({.shape = Box3{200, 2, 200}, .position = {0, -1.9f, 0}}).value();
    }
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t name = (first + i * (first > 0 ? count - 1 : 1)) % count, column = name / 16;
      names.push_back(name), shapes.push_back(kinds[name % 16 == 0 ? 2 : name % 2]);
      at.push_back(place(-1 - 0.9f * static_cast<float>(column), 0.9f * static_cast<float>(name % 16) - 7));
    }
  }

  void run(int frames) {
    std::vector<Vec> by(at.size());
    const CrowdViewIn<N> crowd{.positions = at, .by = by, .shapes = shapes};
    for (; frames > 0; --frames) {
      for (std::size_t i = 0; i < at.size(); ++i) {
        const PointIn<N> way = widen(place(9, 0) - at[i]);
        by[i] = narrow(way * (0.1 / (length(way) + 0.1))) + place(0, 0, -0.01f);
      }
      ASSERT_TRUE(move_crowd(world, crowd, options).ok());
      deepest = part_crowd(world, crowd, options).value();
    }
  }
  std::vector<Vec> by_name() const {
    std::vector<Vec> sorted(at.size());
    for (std::size_t i = 0; i < at.size(); ++i) sorted[names[i]] = at[i];
    return sorted;
  }

  ByDimension<N, World, World3> world;
  MoveOptionsIn<N> options;
  std::vector<std::size_t> names;
  std::vector<ShapeIn<N>> shapes;
  std::vector<Vec> at;
  float deepest = 0;
};

template <int N>
void chase_through_a_doorway(int frames) {
  Chase<N> chase(144, 1, 0), shuffled(144, 1, 50);
  chase.run(frames), shuffled.run(frames);
  EXPECT_TRUE(chase.by_name() == shuffled.by_name());
  EXPECT_LT(chase.deepest, 0.4f);
  int through = 0;
  for (std::size_t i = 0; i < chase.at.size(); ++i) {
    EXPECT_TRUE(fits(chase.world, chase.shapes[i], {chase.at[i]}).value());
    EXPECT_TRUE(N == 2 || std::abs(chase.at[i].y) < 1e-4f);
    through += chase.at[i].x > 0;
  }
  EXPECT_TRUE(through >= frames / 10 && through <= frames / 2) << through;
}

TEST(Crowds, ChaseThroughADoorwayInAnyOrder) { chase_through_a_doorway<2>(60), chase_through_a_doorway<3>(20); }

template <int N>
void chase_on_threads() {
  Chase<N> alone(400, 1, 0), shared(400, 3, 0);
  alone.run(2), shared.run(2);
  EXPECT_TRUE(alone.at == shared.at && alone.deepest == shared.deepest && alone.deepest > 0);
}

template <int N>
void chase_on_each_isa() {
  Chase<N> scalar(100, 1, 0, Isa::scalar);
  scalar.run(3);
  for (const Isa isa : supported_isas()) {
    Chase<N> chase(100, 1, 0, isa);
    chase.run(3);
    EXPECT_TRUE(chase.at == scalar.at && chase.deepest == scalar.deepest && chase.deepest > 0) << isa_name(isa);
  }
}

TEST(Crowds, EndAlikeOnEveryInstructionSet) { chase_on_each_isa<2>(), chase_on_each_isa<3>(); }

TEST(Threads, CrowdsEndAsOnOne) { chase_on_threads<2>(), chase_on_threads<3>(); }

TEST(Crowds, PartFromAPileBesideAWall) {
  World world;
  world.add({.shape = Segment{{0, -50}, {0, 50}}}).value();
  const Shape kinds[] = {Circle{1}, Box{2, 1}, Mask::filled(2, 2, true).value()};
  for (const Shape& shape : kinds) {
    std::vector<Vec2> at(8, Vec2{1, 0});
    int calls = 0;
    while (part_crowd(world, {.positions = at, .shapes = {&shape, 1}}, {.up = {}}).value() > 0) ASSERT_LT(++calls, 20);
    for (std::size_t i = 0; i < at.size(); ++i) {
      EXPECT_TRUE(at[i].x >= 1 && at[i].x < 12 && std::abs(at[i].y) < 12);
      for (std::size_t j = 0; j < i; ++j)
        EXPECT_EQ(contact(shape, {at[i]}, shape, {at[j]}).value().value_or(Touch{}).depth, 0);
    }
  }
}

TEST(Crowds, TheOneThatWalksOrIsSmallGivesWay) {
  const World world;
  const auto parted = [&](float radius, Vec2 by) {
    Vec2 at[] = {{-radius + 0.5f, 0}, {1, 0}};
    const Vec2 steps[] = {{}, by};
    const Shape shapes[] = {Circle{radius}, Circle{1}};
    EXPECT_EQ(part_crowd(world, {.positions = at, .by = steps, .shapes = shapes}).value(), 0);
    EXPECT_NEAR(at[1].x - at[0].x, radius + 1, 1e-3);
    return at[1].x - 1;
  };
  EXPECT_NEAR(parted(1, {}), 0.25f, 1e-3);
  EXPECT_NEAR(parted(3, {}), 0.45f, 1e-3);
  EXPECT_GT(parted(1, {-1, 0}), 0.45f);
}

TEST(Crowds, BadCallsNameTheCauseAndChangeNothing) {
  TestAllocator allocator;
  World world({.allocator = &allocator});
  const BodyId a = world.add({.shape = Circle{1}}).value(), b = world.add({.shape = Circle{1}}).value();
  const BodyId twice[] = {a, a}, stale[] = {a, {}}, both[] = {a, b};
  const Shape flat[] = {Circle{1}, Box{1, 0}};
  Vec2 at[] = {{0, 0}, {1, 0}};
  const Vec2 by[] = {{1, 0}, {NAN, 0}};
  const auto says = [&](CrowdView crowd, const char* words, const MoveOptions& options = {}) {
    crowd.positions = at;
    const Status status = move_crowd(world, crowd, options);
    EXPECT_NE(status.message().find(words), std::string::npos) << status.message();
    EXPECT_TRUE(at[0] == Vec2{} && at[1] == (Vec2{1, 0}));
  };
  says({}, "bodies or shapes");
  says({.by = by, .bodies = both}, "by[1]");
  says({.by = {by, 1}, .bodies = both}, "by");
  says({.bodies = twice}, "twice");
  says({.shapes = flat}, "shapes[1]");
  says({.bodies = both}, "crates", {.pushable = 1});
  EXPECT_EQ(part_crowd(world, {.positions = at, .bodies = stale}).code(), ErrorCode::stale_id);
  for (std::size_t more = 0; at[0] == Vec2{}; ++more) {
    allocator.fail_after(more);
    const Result<float> parted = part_crowd(world, {.positions = at, .bodies = both});
    ASSERT_EQ(parted.code(), at[0] == Vec2{} ? ErrorCode::out_of_memory : ErrorCode::none);
  }
}

}  // namespace
}  // namespace carom::test::crowds
