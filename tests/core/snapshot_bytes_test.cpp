// Snapshots as bytes, checksums and differences.
#include <gtest/gtest.h>

#include "support/scenario3.hpp"
#include "support/snapshots_version_1.hpp"
#include "support/stored_states.hpp"
#include "support/test_allocator.hpp"

namespace carom::test::stored_states {
namespace {

const Shape& known() {
  static const Shape chain = known_chain();
  return chain;
}

Result<Snapshot> read(const Bytes& bytes, SnapshotOptions options = {}) {
  options.known = {&known(), 1};
  return Snapshot::from_bytes(bytes, options);
}

template <class Kept>
Bytes bytes_of(const Kept& kept) {
  return saved(kept).to_bytes({.known = {&known(), 1}}).value();
}

Bytes from_hex(std::string_view hex) {
  Bytes bytes;
  const auto digit = [&](std::size_t i) { return hex[i] <= '9' ? hex[i] - '0' : hex[i] - 'a' + 10; };
  for (std::size_t i = 0; i < hex.size(); i += 2) bytes.push_back(static_cast<std::byte>(digit(i) * 16 + digit(i + 1)));
  return bytes;
}

template <class Kept>
void restore(Kept& kept, const Bytes& bytes) {
  const Result<Snapshot> snapshot = read(bytes);
  ASSERT_TRUE(snapshot) << snapshot.message();
  ASSERT_TRUE(kept.restore(snapshot.value()));
}

// Through the public calls alone, so that a field which is not written cannot go unseen.
template <class AnyWorld>
std::vector<std::uint64_t> results_of(const AnyWorld& world) {
  std::vector<std::uint64_t> all{hash_results(world), world.pairs().size(), world.ignored_pairs({})};
  const auto add_tile = [&](const TileRef& it) {
    all.insert(all.end(),
               {it.tile, it.layer, static_cast<std::uint32_t>(it.cell.x), static_cast<std::uint32_t>(it.cell.y)});
  };
  for (const BodyId id : all_ids(world)) all.insert(all.end(), {id.index, id.generation});
  for (const auto events : {world.begin_events(), world.end_events()}) {
    for (const Event& it : events) {
      all.insert(all.end(),
                 {it.a.generation, it.b.generation, it.user_data_a, it.user_data_b, it.category_a, it.category_b});
      add_tile(it.tile);
    }
  }
  if constexpr (std::is_same_v<AnyWorld, World>) {
    for (const auto events : {world.enter_events(), world.exit_events()}) {
      for (const TriggerEvent& it : events)
        all.insert(all.end(), {it.body.index, it.user_data, it.whole_layer}), add_tile(it.tile);
    }
  }
  return all;
}

// The second goes through bytes each time; the first never does.
template <class AnyWorld>
void expect_to_carry_on(AnyWorld& plain, AnyWorld& sent) {
  ASSERT_EQ(results_of(sent), results_of(plain));
  const Bytes bytes = bytes_of(plain);
  restore(sent, bytes);
  ASSERT_EQ(results_of(sent), results_of(plain));
  ASSERT_EQ(sent.checksum().value(), plain.checksum().value());
  ASSERT_TRUE(bytes_of(sent) == bytes);
}

TEST(SnapshotBytes, RandomWorldsCarryOnFromThem) {
  for (int seed = 0; seed < rounds(4); ++seed) {
    Scenario flat(static_cast<std::uint64_t>(seed), {.spread = 25}, kEveryKind, {{}, {}});
    Scenario3 solid(static_cast<std::uint64_t>(seed), {.spread = {12, 12, 12}}, {}, {{}, {}});
    flat.add(20), solid.add(12);
    for (int frame = 0; frame < 6; ++frame) {
      flat.edit(6), flat.change_view(), solid.edit(5);
      expect_to_carry_on(flat.worlds()[0], flat.worlds()[1]), expect_to_carry_on(solid.worlds[0], solid.worlds[1]);
      const DetectOptions options{.contacts = frame != 2, .events = frame != 2 && frame != 4};
      flat.detect_and_check(options), solid.detect_and_check(options);
    }
  }
}

template <class AnyWorld>
void expect_fixture_to_carry_on(std::string_view hex, std::uint64_t checksum, AnyWorld plain) {
  AnyWorld sent;
  restore(sent, from_hex(hex));
  EXPECT_EQ(sent.checksum().value(), checksum);
  EXPECT_TRUE(bytes_of(sent) == from_hex(hex));
  EXPECT_FALSE(sent.contacts().empty() || sent.begin_events().empty() || sent.end_events().empty());
  for (int frame = 4; frame < 10; ++frame) {
    const auto difference = saved(sent).first_difference(saved(plain)).value();
    ASSERT_FALSE(difference) << difference->field << " of body " << difference->body.index;
    play_frame(plain, frame), play_frame(sent, frame);
    expect_to_carry_on(plain, sent);
  }
}

TEST(SnapshotBytes, TheFixturesOfVersion1Open) {
  expect_fixture_to_carry_on(kWorldVersion1, kWorldChecksum, every_state());
  expect_fixture_to_carry_on(kWorld3Version1, kWorld3Checksum, every_state3());
  BallSimulation balls;
  restore(balls, from_hex(kBallsVersion1));
  EXPECT_EQ(balls.checksum().value(), kBallsChecksum);
  EXPECT_TRUE(bytes_of(balls) == from_hex(kBallsVersion1));
}

TEST(SnapshotBytes, BallsCarryOnFromThem) {
  BallSimulation plain = every_ball_state(), sent;
  for (int frame = 0; frame < 30; ++frame) {
    if (frame % 3 == 0) restore(sent, bytes_of(plain));
    ASSERT_EQ(sent.hits().size(), plain.hits().size());
    if (frame == 4) {
      EXPECT_EQ(sent.add({{2, 2}}).value(), plain.add({{2, 2}}).value());
    }
    ASSERT_TRUE(sent.step(0.05f) && plain.step(0.05f));
    Ball ours[9], theirs[9];
    for (std::size_t i = 0; i < std::max(plain.balls(ours), sent.balls(theirs)); ++i)
      ASSERT_TRUE(ours[i].position == theirs[i].position && ours[i].velocity == theirs[i].velocity);
    ASSERT_EQ(sent.checksum().value(), plain.checksum().value());
  }
}

TEST(SnapshotBytes, KnownShapesAreLeftOutUntilEdited) {
  const auto noise = [] { return RandomShapes(5).mask(300, 300); };
  const auto strokes = [](Mask mask) {
    for (int i = -140; i < 140; i += 7) mask.draw(Segment{{}, {99, 300}}, {{static_cast<float>(i), -150}});
    return mask;
  };
  World world;
  const Shape ours = strokes(noise()), theirs = strokes(noise());
  const BodyId id = world.add({.shape = ours.as<Mask>()->with_scale(2).value()}).value();
  const Snapshot level = saved(world);
  const Bytes whole = level.to_bytes().value(), brief = level.to_bytes({.known = {&ours, 1}}).value();
  EXPECT_TRUE(whole.size() > 5000 && brief.size() < 80 && level.to_bytes({.base = &level}).value().size() < 80);
  EXPECT_EQ(Snapshot::from_bytes(brief, {.known = {&theirs, 1}}).value().checksum().value(), world.checksum().value());
  EXPECT_NE(read(brief).message().find(std::to_string(content_hash(ours).value())), std::string::npos);
  ASSERT_TRUE(world.draw_pixels(id, Circle{40}, {}) && world.erase_pixels(id, Circle{9}, {}));
  EXPECT_TRUE(read(saved(world).to_bytes({.base = &level}).value()));
}

TEST(SnapshotBytes, PlainBodiesTakeFewOfThem) {
  World world;
  Random random(1);
  for (std::uint64_t i = 0; i < 500; ++i) {
    world.add({.shape = Circle{random.uniform(1, 2)},
               .position = {random.uniform(0, 99), random.uniform(0, 99)},
               .user_data = i});
  }
  ASSERT_TRUE(world.detect() && world.pairs().size() > 200);
  EXPECT_LT(bytes_of(world).size(), 64 * world.size());
}

TEST(SnapshotBytes, DamageIsRefused) {
  const Bytes good = from_hex(kWorldVersion1);
  for (std::size_t i = 0; i < good.size(); ++i) {
    Bytes flipped = good;
    flipped[i] ^= static_cast<std::byte>(1 << i % 8);
    ASSERT_EQ(read(flipped).code(), i / 4 == 2 ? ErrorCode::unsupported : ErrorCode::bad_format) << i;
    ASSERT_EQ(read(Bytes(good.data(), good.data() + i)).code(), ErrorCode::bad_format) << i;
  }
  Bytes longer = good;
  longer.insert(longer.end() - 8, std::byte{99});
  EXPECT_EQ(read(longer).code(), ErrorCode::bad_format);
  reseal(longer);
  EXPECT_EQ(read(longer).code(), ErrorCode::unsupported);
  EXPECT_EQ(read(good, {.max_memory = 9000}).code(), ErrorCode::limit_exceeded);
  EXPECT_EQ(Snapshot().to_bytes().code(), ErrorCode::invalid_argument);
}

TEST(SnapshotBytes, AFewCannotAskForMuchMemory) {
  // A height field of 16,385 samples a side, and 2^24 bodies.
  for (const auto& [sections, code] : {std::pair("01011b8180018180010000803f0000803f", ErrorCode::limit_exceeded),
                                       std::pair("038080800800", ErrorCode::bad_format)}) {
    Bytes bytes = from_hex(std::string(kWorld3Version1, 48) + sections + std::string(16, '0'));
    reseal(bytes);
    TestAllocator allocator;
    allocator.fail_after(6);
    EXPECT_EQ(read(bytes, {.allocator = &allocator}).code(), code);
  }
}

TEST(SnapshotBytes, ForgedOnesMakeNoWorldThatMisbehaves) {
  Random random(1);
  int opened = 0, refused = 0;
  for (const char* hex : {kWorldVersion1, kWorld3Version1, kBallsVersion1}) {
    const Bytes good = from_hex(hex);
    for (int round = 0; round < rounds(80); ++round) {
      Bytes bytes = good;
      std::byte& byte = bytes[static_cast<std::size_t>(random.between(24, static_cast<int>(bytes.size()) - 9))];
      byte = static_cast<std::byte>(random.one_in(2) ? random.between(0, 255) : random.between(0, 9));
      reseal(bytes);
      const Result<Snapshot> snapshot = read(bytes, {.max_memory = 1 << 22});
      ++(snapshot ? opened : refused);
      ASSERT_EQ(snapshot ? misbehaviour_of_any(snapshot.value()) : "", "") << "byte " << &byte - bytes.data();
    }
  }
  EXPECT_TRUE(opened > 3 && refused > 3);
}

TEST(SnapshotBytes, SurviveEachAllocationFailing) {
  for (const char* hex : {kWorldVersion1, kWorld3Version1, kBallsVersion1}) {
    const Bytes bytes = from_hex(hex);
    const Snapshot snapshot = read(bytes).value();
    for (std::size_t allowed = 0;; ++allowed) {
      TestAllocator reading, writing;
      reading.fail_after(allowed), writing.fail_after(allowed);
      const ErrorCode was_read = read(bytes, {.allocator = &reading}).code();
      const Result<Bytes> written = snapshot.to_bytes({.known = {&known(), 1}, .allocator = &writing});
      ASSERT_TRUE(written ? written.value() == bytes : written.code() == ErrorCode::out_of_memory);
      ASSERT_EQ(reading.live_bytes() + writing.live_bytes(), 0u);
      ASSERT_TRUE(was_read == ErrorCode::none || (reading.has_failed() && was_read == ErrorCode::out_of_memory));
      if (!reading.has_failed()) break;
    }
  }
}

TEST(Checksum, IgnoresHistoryThatHasNoEffect) {
  World plain = every_state(), busy = every_state();
  const std::vector<BodyId> ids = all_ids(busy);
  const Snapshot before = saved(busy);
  for (int i = 0; i < 40; ++i) busy.add({.shape = Box{9, 9}, .angle = 1});
  ASSERT_TRUE(busy.detect() && busy.restore(before));
  busy.set_ignored(ids[4], ids[5], true), busy.set_ignored(ids[4], ids[5], false), busy.set_group_z(900, 0);
  busy.set_one_way(ids[2], {1, 0}), busy.set_one_way(ids[2], {});
  busy.set_bullet(ids[2], true), busy.set_bullet(ids[2], false);
  busy.set_tile(ids[1], 0, {99, 99}, 1), busy.set_tile(ids[1], 0, {99, 99}, 0);
  busy.set_position(ids[6], {-0.0f, 1}), plain.set_position(ids[6], {0, 1});
  EXPECT_EQ(busy.checksum().value(), plain.checksum().value());
  ASSERT_TRUE(busy.detect({.contacts = false}) && plain.detect());
  EXPECT_EQ(busy.checksum().value(), plain.checksum().value());
  EXPECT_EQ(saved(busy).checksum().value(), plain.checksum().value());
}

// Each edit is made in place, after the shapes' hashes have been kept.
template <class AnyWorld>
void expect_difference(AnyWorld (*make)(), std::size_t place, const std::string& field, const auto& edit) {
  static const Snapshot before = saved(make());
  AnyWorld world;
  ASSERT_TRUE(world.restore(Snapshot::from_bytes(before.to_bytes().value()).value()));
  const BodyId id = place < world.size() ? all_ids(world)[place] : BodyId();
  const std::uint64_t checksum = world.checksum().value();
  ASSERT_TRUE(edit(world, id)) << field;
  EXPECT_NE(world.checksum().value(), checksum) << field;
  for (const auto& found : {before.first_difference(saved(world)), saved(world).first_difference(before)}) {
    ASSERT_TRUE(found.value()) << field;
    EXPECT_TRUE(found.value()->body == id && found.value()->field == field) << field << ": " << found.value()->field;
  }
}

TEST(Checksum, SeesEachEditWhichTheDifferenceNames) {
#define CAROM_DIFFERS(make, place, field, call) \
  expect_difference(make, place, field, [&](auto& it, [[maybe_unused]] BodyId id) { return it.call; })
  const float height = 9;
  const std::uint8_t tag = 3;
  const Vec3 corners[] = {{0, 0, 0}, {4, 0, 0}, {0, 3, 0}, {0, 0, 3}};
  CAROM_DIFFERS(every_state, 0, "shape", erase_pixels(id, Circle{1}, {{20, 1}}));
  CAROM_DIFFERS(every_state, 1, "shape", set_tile(id, 0, {-1, 0}, 2));
  CAROM_DIFFERS(every_state, 2, "shape", set_shape(id, Circle{3}));
  CAROM_DIFFERS(every_state, 4, "position", set_position(id, {}));
  CAROM_DIFFERS(every_state, 4, "angle", set_angle(id, 2));
  CAROM_DIFFERS(every_state, 4, "user_data", set_user_data(id, 0));
  CAROM_DIFFERS(every_state, 4, "filter", set_filter(id, {1, 1}));
  CAROM_DIFFERS(every_state, 4, "is_static", set_static(id, true));
  CAROM_DIFFERS(every_state, 4, "sensor", set_sensor(id, true));
  CAROM_DIFFERS(every_state, 4, "enabled", set_enabled(id, false));
  CAROM_DIFFERS(every_state, 4, "group", set_group(id, 1));
  CAROM_DIFFERS(every_state, 4, "one_way", set_one_way(id, {1, 0}));
  CAROM_DIFFERS(every_state, 4, "bullet", set_bullet(id, true));
  CAROM_DIFFERS(every_state, 4, "stop_at_solid", set_stop_at_solid(id, true));
  CAROM_DIFFERS(every_state, 4, "id", remove(id));
  CAROM_DIFFERS(every_state, 4, "ignored_pairs", set_ignored(id, all_ids(it)[6], true));
  CAROM_DIFFERS(every_state, 13, "way", set_bullet(id, true));
  CAROM_DIFFERS(every_state, 99, "groups", set_group_z(1, 1));
  CAROM_DIFFERS(every_state, 99, "active_region", set_active_region({}));
  CAROM_DIFFERS(every_state3, 0, "shape", set_heights(id, 65, 2, 1, {&height, 1}));
  CAROM_DIFFERS(every_state3, 0, "shape", set_cell_tags(id, 1, 1, 1, {&tag, 1}));
  CAROM_DIFFERS(every_state3, 1, "shape", set_voxel(id, {1, 1, 1}, 5));
  CAROM_DIFFERS(every_state3, 9, "shape", set_vertices(id, corners));
#undef CAROM_DIFFERS
  World seen, unseen;
  for (World* world : {&seen, &unseen}) world->add({}), world->add({});
  ASSERT_TRUE(seen.detect());
  EXPECT_STREQ(saved(seen).first_difference(saved(unseen)).value()->field, "touches");
  EXPECT_EQ(saved(seen).first_difference(saved(World3())).code(), ErrorCode::invalid_argument);
}

}  // namespace
}  // namespace carom::test::stored_states
