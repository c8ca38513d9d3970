// The pair search among bodies of many filter classes, in 2D and 3D, against a sweep in double precision.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "support/plain_pairs.hpp"
#include "support/scenario3.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

struct FlatSpace {
  using AnyWorld = World;
  using AnyBody = Body;
  static constexpr int kSide = 700;
  static Vec2 point(Vec3 at) { return {at.x, at.y}; }
  static Shape shape(float half, bool round) { return round ? Shape(Circle{half}) : Shape(Box{2 * half, 2 * half}); }
  static Vec3 place(Random& random, int side) {
    return {static_cast<float>(random.between(-side, side)), static_cast<float>(random.between(-side, side)), 0};
  }
};

struct SolidSpace {
  using AnyWorld = World3;
  using AnyBody = Body3;
  static constexpr int kSide = 150;
  static Vec3 point(Vec3 at) { return at; }
  static Shape3 shape(float half, bool round) {
    return round ? Shape3(Sphere{half}) : Shape3(Box3{2 * half, 2 * half, 2 * half});
  }
  static Vec3 place(Random& random, int side) {
    return FlatSpace::place(random, side) + Vec3{0, 0, static_cast<float>(random.between(-side, side))};
  }
};

/// What the bodies of one class have in common.
struct Breed {
  Filter filter;
  bool is_static = false;
  float half = 4;
  /// They lie within so much of their home.
  int spread = 0;
  Vec3 home{};
};

// Squares, cubes and balls at whole coordinates, in several worlds and in a model of them.
template <class Space>
class FilteredCrowd {
 public:
  FilteredCrowd(std::uint64_t seed, const std::vector<WorldOptions>& options)
      : random(seed), worlds(options.begin(), options.end()) {}

  void add(const Breed& breed) {
    Member member{breed, {}, breed.home + Space::place(random, breed.spread), random.one_in(2)};
    for (auto& world : worlds) {
      member.id = world
                      .add(typename Space::AnyBody{.shape = Space::shape(breed.half, member.round),
                                                   .position = Space::point(member.at),
                                                   .filter = breed.filter,
                                                   .is_static = breed.is_static})
                      .value();
    }
    members_.push_back(member);
  }

  /// Moves every `step`th body of the list, from the `first`.
  void move(std::size_t first, std::size_t step) {
    std::vector<BodyId> ids;
    std::vector<decltype(Space::point({}))> positions;
    for (std::size_t i = first; i < members_.size(); i += step) {
      Member& member = members_[i];
      member.at = member.breed.home + Space::place(random, member.breed.spread);
      ids.push_back(member.id), positions.push_back(Space::point(member.at));
    }
    for (auto& world : worlds) ASSERT_TRUE(world.set_positions(ids, positions));
  }

  void edit(const Breed& breed, const std::vector<Pair>& touching) {
    Member& member = members_[static_cast<std::size_t>(random.bits() % members_.size())];
    const auto on_each = [&](const auto& call) {
      for (auto& world : worlds) ASSERT_TRUE(call(world));
    };
    const int choice = random.between(0, 4);
    if (choice == 0) {
      member.breed.filter = breed.filter;
      on_each([&](auto& world) { return world.set_filter(member.id, breed.filter); });
    } else if (choice == 1) {
      member.breed.is_static = !member.breed.is_static;
      on_each([&](auto& world) { return world.set_static(member.id, member.breed.is_static); });
    } else if (choice == 2) {
      member.enabled = !member.enabled;
      on_each([&](auto& world) { return world.set_enabled(member.id, member.enabled); });
    } else if (choice == 3) {
      on_each([&](auto& world) { return world.remove(member.id); });
      member = members_.back();
      members_.pop_back();
      add(breed);
    } else if (!touching.empty()) {
      const Pair pair = touching[static_cast<std::size_t>(random.bits() % touching.size())];
      if (!worlds[0].contains(pair.a) || !worlds[0].contains(pair.b)) return;
      ignored_.insert(pair);
      on_each([&](auto& world) { return world.set_ignored(pair.a, pair.b, true); });
    }
  }

  std::vector<Pair> expected_pairs() const {
    std::vector<Member> sorted = members_;
    const auto left = [](const Member& member) { return member.at.x - member.breed.half; };
    std::sort(sorted.begin(), sorted.end(), [&](const Member& a, const Member& b) { return left(a) < left(b); });
    std::vector<Pair> pairs;
    for (const Member *a = sorted.data(), *end = a + sorted.size(); a != end; ++a) {
      for (const Member* b = a + 1; b != end && left(*b) <= a->at.x + a->breed.half; ++b) {
        if (!touch(*a, *b) || !a->enabled || !b->enabled || (a->breed.is_static && b->breed.is_static)) continue;
        const Pair pair{std::min(a->id, b->id), std::max(a->id, b->id)};
        if (filters_pair(a->breed.filter, b->breed.filter) && !ignored_.contains(pair)) pairs.push_back(pair);
      }
    }
    return in_id_order(pairs);
  }

  std::vector<Pair> detect_and_check(bool sorted) {
    std::vector<Pair> expected = expected_pairs();
    for (auto& world : worlds) {
      EXPECT_TRUE(world.detect({.contacts = false, .events = false, .sort_pairs = sorted}));
      EXPECT_TRUE((sorted ? to_vector(world.pairs()) : in_id_order(world.pairs())) == expected)
          << isa_name(world.isa()) << " finds " << world.pairs().size() << " pairs for " << expected.size();
    }
    return expected;
  }

  Random random;
  std::vector<typename Space::AnyWorld> worlds;

 private:
  struct Member {
    Breed breed;
    BodyId id;
    Vec3 at;
    bool round;
    bool enabled = true;
  };

  static bool touch(const Member& a, const Member& b) {
    const double radius = (a.round ? a.breed.half : 0) + (b.round ? b.breed.half : 0);
    const double flat = a.breed.half + b.breed.half - radius;
    double squared = 0;
    for (const float offset : {a.at.y - b.at.y, a.at.z - b.at.z, a.at.x - b.at.x}) {
      const double gap = (offset < 0 ? -offset : offset) - flat;
      if (gap > radius) return false;
      squared += gap > 0 ? gap * gap : 0;
    }
    return squared <= radius * radius;
  }

  std::vector<Member> members_;
  std::set<Pair> ignored_;
};

std::vector<WorldOptions> every_isa_and_some_threads() {
  std::vector<WorldOptions> options = on_every_isa();
  options.push_back({.threads = 3});
  return options;
}

template <class Space>
Breed any_breed(Random& random) {
  const auto some_bits = [&] { return static_cast<std::uint32_t>(random.bits() % 256); };
  const std::uint32_t own = 1u << random.between(0, 7), more = some_bits();
  Breed breed{{own | (random.one_in(4) ? some_bits() : 0), more | some_bits()},
              random.one_in(5),
              static_cast<float>(random.between(1, 12)),
              Space::kSide};
  if (random.one_in(4)) {
    // A pile of shots.
    breed.filter.collides_with &= ~breed.filter.category;
    breed.spread = 6, breed.home = Space::place(random, Space::kSide);
  }
  return breed;
}

template <class Space>
void follow_random_filters() {
  std::uint64_t seed = 0;
  std::size_t pairs = 0;
  for (int round = 0; round < rounds(1); ++round) {
    for (const int classes : {2, 3, 5, 9, 30, 150}) {
      SCOPED_TRACE(++seed);
      FilteredCrowd<Space> crowd(seed, every_isa_and_some_threads());
      Random& random = crowd.random;
      std::vector<Breed> breeds;
      for (int i = 0; i < classes; ++i) breeds.push_back(any_breed<Space>(random));
      // The last are by far the most common, and come when the others have taken every class number.
      const auto pick = [&] {
        const int rank =
            random.between(0, random.one_in(4) ? classes - 1 : random.between(0, std::min(classes - 1, 2)));
        return breeds[static_cast<std::size_t>(classes - 1 - rank)];
      };
      for (const Breed& breed : breeds) crowd.add(breed);
      std::vector<Pair> touching = crowd.detect_and_check(false);
      for (int i = 0; i < 1200; ++i) crowd.add(pick());
      for (std::size_t frame = 0; frame < 12 && !testing::Test::HasFailure(); ++frame) {
        SCOPED_TRACE(frame);
        touching = crowd.detect_and_check(frame % 4 >= 2);
        pairs += touching.size();
        crowd.move(frame, frame == 8 ? 1 : 29);
        for (int i = 0; i < 8; ++i) crowd.edit(random.one_in(8) ? any_breed<Space>(random) : pick(), touching);
      }
    }
  }
  EXPECT_GT(pairs, 2000u);
}

TEST(WorldFilters, FollowRandomEdits) { follow_random_filters<FlatSpace>(); }
TEST(World3Filters, FollowRandomEdits) { follow_random_filters<SolidSpace>(); }

// The larger class is streamed past the smaller, whose bodies may be far larger or far smaller than its own.
template <class Space>
void stream_every_size() {
  std::uint64_t seed = 0;
  for (const float few_half : {0.0f, 1.0f, 12.0f, 90.0f}) {
    for (const int few : {3, 300}) {
      SCOPED_TRACE(++seed);
      FilteredCrowd<Space> crowd(seed, every_isa_and_some_threads());
      for (int i = 0; i < few; ++i) crowd.add({{1, 2}, i % 2 == 0, i % 50 == 1 ? 200 : few_half, Space::kSide});
      const int large = seed % 4 == 0 ? 2 : 40;
      for (int i = 0; i < 1400; ++i) crowd.add({{2, 1}, false, i % large == 0 ? 60.0f : 3.0f, Space::kSide});
      for (std::size_t frame = 0; frame < 2; ++frame) {
        EXPECT_FALSE(crowd.detect_and_check(false).empty());
        crowd.move(frame, 15);
      }
    }
  }
}

TEST(WorldFilters, StreamBodiesOfEverySize) { stream_every_size<FlatSpace>(); }
TEST(World3Filters, StreamBodiesOfEverySize) { stream_every_size<SolidSpace>(); }

// Five teams, each of which meets the two next to it, pile up far apart. One sweep of them all is tried and given up,
// as is one index of those that rest.
// Were it not, it would have 800 million candidates.
template <class Space>
void pile_up_teams() {
  FilteredCrowd<Space> crowd(1, {{}, {.threads = 2}});
  constexpr std::uint32_t kTeams = 5;
  const auto each = static_cast<std::uint32_t>(std::min(rounds(18'000), 18'000));
  const auto team = [](std::uint32_t i, std::uint32_t pile) {
    const Filter filter{1u << i, 1u << (i + 1) % kTeams | 1u << (i + kTeams - 1) % kTeams};
    return Breed{filter, false, 4, 1, {500.0f * static_cast<float>(pile), 0, 0}};
  };
  for (std::uint32_t i = 0; i < kTeams * each; ++i) crowd.add(team(i % kTeams, i % kTeams));
  crowd.add(team(1, 0)), crowd.add(team(2, 0));
  for (const std::size_t step : {1, 1, 20, 20, 20}) {
    crowd.move(0, step);
    for (auto& world : crowd.worlds) {
      ASSERT_TRUE(world.detect({.contacts = false, .events = false}));
      EXPECT_EQ(world.pairs().size(), each + 1);
    }
  }
}

TEST(WorldFilters, PilesThatCannotMeetAreNotSearched) { pile_up_teams<FlatSpace>(); }
TEST(World3Filters, PilesThatCannotMeetAreNotSearched) { pile_up_teams<SolidSpace>(); }

template <class Space>
void fill_with_three_classes(FilteredCrowd<Space>& crowd) {
  const Breed breeds[] = {
      {{1, 6}, true, 9, Space::kSide}, {{2, 7}, false, 6, Space::kSide}, {{4, 3}, false, 2, Space::kSide}};
  for (int i = 0; i < 2000; ++i) crowd.add(breeds[i % 16 == 0 ? 1 : i % 3 == 0 ? 0 : 2]);
}

template <class Space>
void keep_steady_frames_from_allocating() {
  for (const std::size_t step : {1, 23}) {
    TestAllocator allocator;
    FilteredCrowd<Space> crowd(1, {{.allocator = &allocator}});
    fill_with_three_classes(crowd);
    std::size_t calls = 0;
    for (std::size_t frame = 0; frame < 60; ++frame) {
      if (frame == 8) calls = allocator.calls();
      crowd.move(frame % step, step);
      ASSERT_TRUE(crowd.worlds[0].detect({.contacts = false, .events = false, .sort_pairs = true}));
    }
    EXPECT_EQ(allocator.calls(), calls) << "one in " << step << " moves";
    crowd.detect_and_check(true);
  }
}

TEST(WorldFilters, SteadyFramesDoNotAllocate) { keep_steady_frames_from_allocating<FlatSpace>(); }
TEST(World3Filters, SteadyFramesDoNotAllocate) { keep_steady_frames_from_allocating<SolidSpace>(); }

template <class Space>
void survive_each_failed_allocation() {
  TestAllocator allocator;
  FilteredCrowd<Space> crowd(2, {{.allocator = &allocator}});
  fill_with_three_classes(crowd);
  int failures = 0;
  for (std::size_t frame = 0; frame < 4; ++frame) {
    // What a call has allocated stays, so each fails one allocation further on.
    for (std::size_t allowed = 0;; allowed = 1, ++failures) {
      allocator.fail_after(allowed);
      const Status status = crowd.worlds[0].detect({.contacts = false, .events = false, .sort_pairs = true});
      if (status) break;
      ASSERT_EQ(status.code(), ErrorCode::out_of_memory);
    }
    allocator.fail_after(1'000'000);
    EXPECT_TRUE(to_vector(crowd.worlds[0].pairs()) == crowd.expected_pairs()) << "frame " << frame;
    crowd.move(frame, 23);
  }
  EXPECT_GT(failures, 30);
}

TEST(WorldFilters, SurviveEachFailedAllocation) { survive_each_failed_allocation<FlatSpace>(); }
TEST(World3Filters, SurviveEachFailedAllocation) { survive_each_failed_allocation<SolidSpace>(); }

}  // namespace
}  // namespace carom::test
