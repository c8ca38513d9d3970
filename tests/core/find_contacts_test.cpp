// find_contacts() and its kernels, against contact(): bit for bit, on every instruction set.
#include <gtest/gtest.h>

#include <limits>

#include "carom/batch.hpp"
#include "collide/2d/contact_groups.hpp"
#include "support/pair_cases.hpp"

namespace carom::test {
namespace {

struct Heap {
  void add(const Posed& posed) { shapes.push_back(posed.shape), poses.push_back(posed.pose); }
  void pair_all() {
    for (std::uint32_t a = 0; a < shapes.size(); ++a) {
      for (std::uint32_t b = 0; b < shapes.size(); ++b) pairs.push_back({a, b});
    }
  }

  std::vector<Shape> shapes;
  std::vector<Pose> poses;
  std::vector<IndexPair> pairs;
};

auto bits_in(const std::optional<Touch>& found) {
  const Touch touch = found.value_or(Touch{});
  const std::array values{touch.normal.x, touch.normal.y, touch.depth, touch.point.x, touch.point.y};
  return std::tuple(found.has_value(), bits_as<std::array<std::uint32_t, 5>>(values), touch.part_a, touch.part_b,
                    touch.tile.cell.x, touch.tile.cell.y, touch.tile.tile);
}

void expect_contacts_of(const Heap& heap) {
  std::vector<std::optional<Touch>> expected;
  for (const auto [a, b] : heap.pairs) {
    expected.push_back(contact(heap.shapes[a], heap.poses[a], heap.shapes[b], heap.poses[b]).value());
  }
  for (const Isa isa : supported_isas()) {
    std::vector<std::optional<Touch>> found(expected.size(), Touch{.depth = -1, .part_a = 7});
    ASSERT_TRUE(find_contacts(heap.shapes, heap.poses, heap.pairs, found, {.isa = isa}));
    for (std::size_t i = 0; i < found.size(); ++i) {
      ASSERT_EQ(bits_in(found[i]), bits_in(expected[i])) << isa_name(isa) << ", pair " << i;
    }
  }
}

// Of 3 to 9 corners on an ellipse, which may be thin or lie off the origin.
Shape oval_polygon(RandomShapes& random, float unit) {
  const int count = random.between(3, 9);
  const float width = random.uniform(1, 4), height = random.one_in(4) ? width / 50 : width;
  const float jitter = random.one_in(2) ? 0 : 0.95f;
  const Vec2 centre = random.one_in(3) ? random.offset(3) : Vec2{};
  std::vector<Vec2> points;
  for (int i = 0; i < count; ++i) {
    const Rotation turn((static_cast<float>(i) + random.uniform(0, 1) * jitter) * 6.2831853f /
                        static_cast<float>(count));
    points.push_back(centre + Vec2{turn.cos() * width, turn.sin() * height} * unit);
  }
  return Polygon::from_points(points).value();
}

TEST(FindContacts, AgreesOnEveryKindOfShape) {
  RandomShapes random(1);
  Heap heap;
  for (const Kind kind : kEveryKind) heap.add(random.posed(kind));
  heap.pair_all();
  expect_contacts_of(heap);
}

TEST(FindContacts, AgreesOnCirclesAndUprightBoxesAtEveryScale) {
  for (int seed = 0; seed < rounds(2); ++seed) {
    for (const Setting& setting : kSettings) {
      RandomShapes random(seed, setting);
      Heap heap;
      for (int i = 0; i < 30; ++i) {
        heap.add(random.posed(seed % 2 == 1 && i % 2 == 1 ? Kind::box : i % 10 == 0 ? Kind::point : Kind::circle));
      }
      heap.pair_all();
      expect_contacts_of(heap);
    }
  }
}

TEST(FindContacts, AgreesOnBoxesAndPolygonsAtEveryScale) {
  for (int seed = 0; seed < rounds(2); ++seed) {
    for (const Setting& setting : kSettings) {
      RandomShapes random(seed, setting);
      Heap heap;
      for (int i = 0; i < 12; ++i) {
        heap.add(random.posed(Kind::turned_box));
        heap.add(random.posed(i % 2 == 0 ? Kind::box : Kind::convex));
        heap.add({oval_polygon(random, setting.unit), random.pose()});
        const float width = std::ldexp(setting.unit, i / 2), height = std::ldexp(setting.unit, -3 * i / 2);
        heap.add({Box{width, i == 0 ? 0 : height}, random.pose()});
      }
      heap.pair_all();
      expect_contacts_of(heap);
    }
  }
}

// As in a stack at rest: faces all but parallel, depths all but nothing, and rotations not quite rigid.
TEST(FindContacts, AgreesOnNearTies) {
  RandomShapes random(3);
  const auto slight = [&] { return std::ldexp(random.uniform(-1, 1), -random.between(4, 26)); };
  const Vec2 corners[] = {{1, -1}, {1, 1}, {0, 2}, {-1, 1}, {-1, -1}};
  const Shape shapes[] = {Box{2, 2}, Polygon::from_points(corners).value()};
  Heap heap;
  for (std::uint32_t i = 0; i < static_cast<std::uint32_t>(rounds(4000)); ++i) {
    const float angle = random.one_in(4) ? 0 : random.uniform(-3, 3), stretch = 1 + random.uniform(-4e-6f, 4e-6f);
    const Rotation turn(angle), other(angle + slight());
    const Vec2 local{2 + slight(), random.one_in(2) ? random.uniform(-2, 2) : static_cast<float>(i % 3) + slight()};
    heap.add({shapes[i % 2], {{}, Rotation::from_cos_sin(turn.cos() * stretch, turn.sin() * stretch)}});
    heap.add(
        {shapes[i / 2 % 2], {Vec2{turn.cos(), turn.sin()} * local.x + Vec2{-turn.sin(), turn.cos()} * local.y, other}});
    heap.pairs.push_back({2 * i, 2 * i + 1});
  }
  expect_contacts_of(heap);
}

TEST(FindContacts, AgreesOnRoundShapesAtEveryScale) {
  for (int seed = 0; seed < rounds(1); ++seed) {
    for (const Setting& setting : kSettings) {
      RandomShapes random(seed, setting);
      Heap heap;
      for (int i = 0; i < 5; ++i) {
        for (const Kind kind : {Kind::circle, Kind::point, Kind::capsule, Kind::segment, Kind::box, Kind::turned_box}) {
          heap.add(random.posed(kind));
        }
        heap.add({oval_polygon(random, setting.unit), random.pose()});
      }
      heap.pair_all();
      expect_contacts_of(heap);
    }
  }
}

// contact() runs the same kernel for round shapes, so that is also held against the way for any two convex pieces.
TEST(FindContacts, RoundShapesMeetAsAnyConvexPiecesDo) {
  for (const Setting& setting : kSettings) {
    RandomShapes random(5, setting);
    for (int round = 0; round < rounds(1500); ++round) {
      const Posed a = random.posed(kKinds[random.bits() % 7]);
      const Posed b = random.posed(round % 2 == 0 ? Kind::capsule : Kind::circle);
      const auto touch = contact(a.shape, a.pose, b.shape, b.pose).value();
      if (!touch) continue;
      const Penetration general = penetration_of(*carom::hull_of({a.shape, Frame::of(a.pose, a.pose.position)}),
                                                 *carom::hull_of({b.shape, Frame::of(b.pose, a.pose.position)}));
      ASSERT_LT(length(widen(touch->normal) - general.normal), 1e-5) << round;
      if (touch->depth > 0) {
        ASSERT_NEAR(touch->depth, general.depth, 1e-5 * setting.unit) << round;
      }
    }
  }
}

// Were the kernels to decline every pair, the tests above would still pass.
TEST(FindContacts, KernelsSettleMostPairs) {
  struct Tally {
    void touching(std::size_t /*slot*/, const Touch& /*touch*/) const { ++*touches; }
    void apart(std::size_t /*slot*/) const {}

    int* touches;
  };
  const Vec2 corners[] = {{3, 0}, {2, 2}, {0, 3}, {-3, 1}, {-2, -2}, {1, -3}};
  const Shape shapes[] = {Box{5, 4}, Polygon::from_points(corners).value(), Circle{3}, Capsule{{-1, 0}, {2, 1}, 2}};
  for (const Isa isa : supported_isas()) {
    RandomShapes random(4);
    int touches = 0;
    SlotList leftovers;
    meet_in_groups(contact_kernels(isa), Tally{&touches}, leftovers, [&](auto& groups) {
      for (std::size_t i = 0; i < SlotList::kStretch; ++i) {
        const Pose a{random.offset(4), random.uniform(0, 6)}, b{random.offset(4), random.uniform(0, 6)};
        groups.add(i, shapes[i % 4], a, shapes[i / 4 % 4], b);
      }
    });
    EXPECT_GT(touches, 250) << isa_name(isa);
    EXPECT_LT(leftovers.slots().size(), 5u) << isa_name(isa);
  }
}

TEST(FindContacts, NamesBadInputAndWritesNothing) {
  Heap good;
  for (int i = 0; i < 37; ++i) good.add({Circle{1}, {}});
  good.pair_all();
  const auto expect_error = [](const Heap& heap, const std::string& message) {
    for (const Isa isa : supported_isas()) {
      std::vector<std::optional<Touch>> found(heap.pairs.size());
      EXPECT_EQ(find_contacts(heap.shapes, heap.poses, heap.pairs, found, {.isa = isa}).message(), message);
      EXPECT_EQ(found[0].has_value(), message.empty());
    }
  };
  for (const std::size_t index : {5, 36}) {
    const std::string place = "[" + std::to_string(index) + "]: ";
    Heap heap = good;
    heap.poses[index].position.y = std::numeric_limits<float>::quiet_NaN();
    expect_error(heap, "poses" + place + "position.y is NaN");
    heap.poses[index] = {{}, Rotation::from_cos_sin(1, 1)};
    expect_error(heap, "poses" + place + "angle has cosine 1 and sine 1, whose squares do not sum to 1");
    heap = good;
    heap.shapes[index] = Box{1, -1};
    expect_error(heap, "shapes" + place + "height is -1, and cannot be negative");
    heap.shapes[index] = Polygon();
    expect_error(heap, "shapes" + place + "the polygon was never built");
    std::erase_if(heap.pairs, [&](IndexPair pair) { return pair.a == index || pair.b == index; });
    expect_error(heap, "");
    heap = good;
    heap.pairs[index * 38].b = 37;
    expect_error(heap, "pairs[" + std::to_string(index * 38) + "]: there is no shape 37 among 37");
  }
  EXPECT_EQ(find_contacts(good.shapes, good.poses, good.pairs, {}).message(),
            "pairs and touches differ in length: 1369 and 0");
  EXPECT_EQ(find_contacts(good.shapes, {}, {}, {}).message(), "shapes and poses differ in length: 37 and 0");
  EXPECT_TRUE(find_contacts({}, {}, {}, {}));
}

}  // namespace
}  // namespace carom::test
