// Many frames of plain bodies, against a sweep in double precision: what the pair search keeps and learns between them.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "support/plain_pairs.hpp"
#include "support/scenario.hpp"

namespace carom::test {
namespace {

constexpr DetectOptions kPairsOnly{.contacts = false, .events = false};

using PieceMaker = std::function<Piece(Random&)>;

class Troupe {
 public:
  Troupe(std::size_t count, PieceMaker make, const std::vector<WorldOptions>& options = on_every_isa())
      : worlds(options.begin(), options.end()), make_(std::move(make)) {
    for (std::size_t i = 0; i < count; ++i) pieces_.push_back(added());
  }

  /// Of the bodies from `first` on, going round, most step aside, some jump, and some die as another is born.
  void stir(std::size_t first, std::size_t count) {
    for (std::size_t i = first; i < first + count; ++i) {
      Piece& piece = pieces_[i % pieces_.size()];
      if (random_.one_in(20)) {
        for (World& world : worlds) ASSERT_TRUE(world.remove(piece.id).ok());
        piece = added();
        continue;
      }
      const Vec2 step{random_.uniform(-2, 2), random_.uniform(-2, 2)};
      piece.centre = random_.one_in(5) ? make_(random_).centre : piece.centre + step;
      for (World& world : worlds) ASSERT_TRUE(world.set_position(piece.id, piece.centre).ok());
    }
  }
  void grow(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) pieces_.push_back(added());
  }

  std::vector<Pair> expected() const { return pairs_among(pieces_); }

  testing::AssertionResult detects_right(const DetectOptions& options = kPairsOnly) {
    const std::vector<Pair> wanted = expected();
    for (World& world : worlds) {
      if (const Status status = world.detect(options); !status) return testing::AssertionFailure() << status.message();
      const std::vector<Pair> found = in_id_order(world.pairs());
      if (found == wanted && !found.empty()) continue;
      return testing::AssertionFailure() << isa_name(world.isa()) << " finds " << found.size() << " for "
                                         << wanted.size();
    }
    return testing::AssertionSuccess();
  }

  std::vector<World> worlds;

 private:
  Piece added() {
    Piece piece = make_(random_);
    for (World& world : worlds) piece.id = world.add({.shape = piece.shape(), .position = piece.centre}).value();
    return piece;
  }

  PieceMaker make_;
  Random random_{1};
  std::vector<Piece> pieces_;
};

// One in 20 is of the other kind, and one in 100 is of another size class.
PieceMaker mostly(bool round, Vec2 reach, Vec2 centre = {}) {
  return [=](Random& random) {
    const Vec2 offset{random.uniform(-reach.x, reach.x), random.uniform(-reach.y, reach.y)};
    const float side = random.uniform(6, 12);
    return Piece{centre + offset, Vec2{side, side} * (random.one_in(100) ? 12.0f : 1.0f), round != random.one_in(20)};
  };
}

// The lattice follows the density from frame to frame, and a crowd is swept another way.
TEST(WorldFrames, SparseAndCrowdedBodiesOfEachKind) {
  for (const bool round : {false, true}) {
    for (const float reach : {110.0f, 500.0f, 2500.0f}) {
      Troupe troupe(3200, mostly(round, {reach * 2, reach / 2}));
      for (int frame = 0; frame < 3; ++frame) {
        ASSERT_TRUE(troupe.detects_right()) << round << ", " << reach << ", frame " << frame;
        troupe.stir(0, 3200);
      }
    }
  }
}

// Far out, and where rows cross from bin to bin, rounding eats most of the margin by which entries settle a pair.
TEST(WorldFrames, CirclesWhereFloatsAreCoarse) {
  for (const float far : {-1e5f, 2.4e5f, 3e6f}) {
    Troupe troupe(3000, mostly(true, {5000, 12}, {far, -far}));
    for (int frame = 0; frame < 2; ++frame) {
      ASSERT_TRUE(troupe.detects_right()) << far << ", frame " << frame;
      troupe.stir(0, 3000);
    }
  }
}

// Long enough for the table of resting bodies to be renewed, at each pace, while bodies change under it.
TEST(WorldFrames, BodiesThatWakeAndFallAsleep) {
  for (const std::size_t newcomers : {std::size_t{0}, std::size_t{12}, std::size_t{150}}) {
    Troupe troupe(3100, mostly(newcomers == 12, {1500, 150}));
    for (std::size_t frame = 0; frame < (newcomers == 12 ? 70 : 14); ++frame) {
      const DetectOptions options{.contacts = false, .events = frame % 9 == 8};
      ASSERT_TRUE(troupe.detects_right(options)) << newcomers << ", frame " << frame;
      if (frame % 11 != 10) troupe.stir(frame * newcomers, 160);
      if (newcomers > 0) troupe.grow(8);
    }
  }
}

// Shapes of one outline are settled by two discs. The few with a smaller inner or a larger outer one must not be.
TEST(WorldFrames, RoundishShapesAgreeWithTheFreeFunction) {
  Random random(1);
  const auto polygon = [](int corners, Vec2 radii) {
    std::vector<Vec2> points;
    for (int i = 0; i < corners; ++i) {
      const float angle = 6.2831853f * static_cast<float>(i) / static_cast<float>(corners);
      points.push_back({radii.x * std::cos(angle), radii.y * std::sin(angle)});
    }
    return Shape(Polygon::from_points(points).value());
  };
  const Shape odd[] = {polygon(3, {9, 9}), polygon(12, {12, 2}), Circle{7}, Box{9, 9}};
  for (const Shape& usual : {polygon(16, {8, 8}), polygon(8, {9, 6})}) {
    std::vector<Body> bodies(1200);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
      const float reach = i % 3 == 0 ? 50 : 300;
      bodies[i] = {.shape = random.one_in(8) ? odd[i % 4] : usual,
                   .position = {random.uniform(-reach, reach), random.uniform(-reach, reach)},
                   .enabled = i < 600 || !random.one_in(9)};
    }
    std::vector<Pair> expected;
    for (std::uint32_t i = 0; i < bodies.size(); ++i) {
      for (std::uint32_t k = i + 1; k < bodies.size(); ++k) {
        const Body &a = bodies[i], &b = bodies[k];
        const Vec2 offset = a.position - b.position;
        if (!a.enabled || !b.enabled || std::max(std::abs(offset.x), std::abs(offset.y)) > 25) continue;
        if (overlaps(a.shape, {a.position}, b.shape, {b.position}).value()) expected.push_back({{i, 1}, {k, 1}});
      }
    }
    for (const WorldOptions& options : on_every_isa()) {
      World world(options);
      std::vector<BodyId> ids(bodies.size());
      ASSERT_TRUE(world.add(bodies, ids).ok());
      // A change of region has all searched again, on the finer lattice.
      for (const float edge : {1e3f, 2e3f}) {
        ASSERT_TRUE(world.set_active_region(Bounds{{-edge, -edge}, {edge, edge}}).ok() &&
                    world.detect(kPairsOnly).ok());
        const std::vector<Pair> found = in_id_order(world.pairs());
        EXPECT_TRUE(found == expected) << isa_name(options.isa) << " finds " << found.size() << " for "
                                       << expected.size();
      }
    }
  }
}

TEST(WorldFrames, KeptPairsCountTowardTheLimitAndSurviveAFailure) {
  Troupe troupe(1000, mostly(false, {200, 200}), {{}});
  World& world = troupe.worlds[0];
  for (std::size_t frame = 0; frame < 6; ++frame) {
    const DetectOptions options{.contacts = false, .events = frame % 2 == 0};
    const std::vector<Pair> before = to_vector(world.pairs());
    troupe.stir(10 * frame, 40);
    const std::size_t count = troupe.expected().size();
    ASSERT_TRUE(world.set_max_pairs(count - 1).ok());
    ASSERT_EQ(world.detect(options).code(), ErrorCode::limit_exceeded);
    ASSERT_TRUE(to_vector(world.pairs()) == before);
    ASSERT_TRUE(world.set_max_pairs(count).ok());
    ASSERT_TRUE(troupe.detects_right(options));
  }
}

TEST(WorldFrames, ABulletsPassingIsNotKept) {
  Troupe troupe(400, mostly(false, {100, 100}), {{}});
  World& world = troupe.worlds[0];
  const BodyId bullet = world.add({.shape = Circle{1}, .position = {-500, 0}, .bullet = true}).value();
  ASSERT_TRUE(troupe.detects_right());
  ASSERT_TRUE(world.set_position(bullet, {500, 0}).ok() && world.detect(kPairsOnly).ok());
  ASSERT_GT(world.pairs().size(), troupe.expected().size());
  EXPECT_TRUE(troupe.detects_right());
}

TEST(ThreadsOnFrames, ATableOfSeveralSlicesIsRenewedInSteps) {
  Troupe troupe(20'000, mostly(false, {20'000, 100}), {{.threads = 3}});
  for (std::size_t frame = 0; frame < 24; ++frame) {
    ASSERT_TRUE(troupe.detects_right()) << "frame " << frame;
    troupe.stir(frame * 400, 600);
  }
}

}  // namespace
}  // namespace carom::test
