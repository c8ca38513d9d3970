// What height fields and voxels hold: building, edits, sharing, memory and bad input.
#include <gtest/gtest.h>

#include <cmath>
#include <map>
#include <set>

#include "carom/carom.hpp"
#include "support/grounds.hpp"
#include "support/test_allocator.hpp"

namespace carom::test {
namespace {

void expect_refusal(const Status& status, ErrorCode code, const std::string& words) {
  EXPECT_EQ(status.code(), code) << words;
  EXPECT_NE(status.message().find(words), std::string::npos) << status.message();
}

std::vector<float> heights_of(const HeightField& field) {
  std::vector<float> heights(field.columns() * field.rows());
  EXPECT_TRUE(field.read_heights(0, 0, field.columns(), heights));
  return heights;
}

std::vector<std::uint8_t> cell_tags_of(const HeightField& field) {
  std::vector<std::uint8_t> tags((field.columns() - 1) * (field.rows() - 1), 0xFF);
  EXPECT_TRUE(field.read_cell_tags(0, 0, field.columns() - 1, tags));
  return tags;
}

using VoxelList = std::map<Cell3, VoxelId>;

VoxelList list_of_voxels(const Voxels& voxels) {
  constexpr int kSide = kVoxelChunkSide;
  std::vector<Cell3> chunks(voxels.chunks({}));
  EXPECT_EQ(voxels.chunks(chunks), chunks.size());
  VoxelList list;
  std::vector<VoxelId> ids(std::size_t{kSide} * kSide * kSide);
  for (const Cell3 first : chunks) {
    const std::size_t before = list.size();
    EXPECT_TRUE(voxels.read_voxels(first, kSide, kSide, ids));
    const VoxelId* id = ids.data();
    for (int i = 0; i < kSide * kSide * kSide; ++i) {
      if (id[i] != 0) list[{first.x + i % kSide, first.y + i / kSide / kSide, first.z + i / kSide % kSide}] = id[i];
    }
    EXPECT_GT(list.size(), before) << "an empty chunk is kept";
  }
  return list;
}

TEST(HeightFields, EditsGiveWhatABuildWould) {
  Random random(1);
  for (int round = 0; round < rounds(4); ++round) {
    constexpr int kSizes[][2] = {{2, 2}, {65, 66}, {131, 7}, {5, 300}};
    const int columns = kSizes[round % 4][0], rows = kSizes[round % 4][1];
    HeightField field = field_of(columns, rows, {0.5f, 2}, [&](int, int) { return random.uniform(-1, 1); });
    std::vector<float> heights = heights_of(field);
    std::vector<std::uint8_t> tags = cell_tags_of(field);
    const HeightField copy = field;
    const std::vector<float> at_first = heights;
    const auto edit = [&]<class T>(std::vector<T>& all, int width, int length, const auto& draw, auto set) {
      const int x = random.between(0, width - 1), z = random.between(0, length - 1);
      const int across = random.between(1, width - x), count = across * random.between(1, std::min(length - z, 9));
      std::vector<T> block;
      for (int i = 0; i < count; ++i) block.push_back(all.data()[(z + i / across) * width + x + i % across] = draw());
      EXPECT_TRUE((field.*set)(std::size_t(x), std::size_t(z), std::size_t(across), block));
    };
    for (int i = 0; i < 12; ++i) {
      edit(
          heights, columns, rows, [&] { return random.one_in(30) ? kHole : random.uniform(-9, 9); },
          &HeightField::set_heights);
      edit(
          tags, columns - 1, rows - 1, [&] { return static_cast<std::uint8_t>(random.bits()); },
          &HeightField::set_cell_tags);
    }
    ASSERT_EQ(heights_of(field), heights);
    ASSERT_EQ(cell_tags_of(field), tags);
    EXPECT_EQ(heights_of(copy), at_first);
    EXPECT_EQ(cell_tags_of(copy), std::vector<std::uint8_t>(tags.size()));
    const HeightField built = HeightField::from_heights(field.columns(), heights, {{0.5f, 2}, tags}).value();
    EXPECT_EQ(bounds_of(field, {}).value(), bounds_of(built, {}).value());
    const auto place = [&](float y) {
      return Vec3{random.uniform(0, 0.5f) * static_cast<float>(columns), y,
                  random.uniform(0, 2) * static_cast<float>(rows)};
    };
    for (int i = 0; i < 100; ++i) {
      const Segment3 ray{place(10), place(-10)};
      const Hit3 hit = cast_ray(ray, field, {}).value().value_or(Hit3{});
      const Hit3 same = cast_ray(ray, built, {}).value().value_or(Hit3{});
      ASSERT_EQ(std::tie(hit.fraction, hit.tag, hit.sub_shape), std::tie(same.fraction, same.tag, same.sub_shape));
      const auto down = cast_ray({ray.from, {ray.from.x, -10, ray.from.z}}, field, {}).value();
      const float height = field.height_at(ray.from.x, ray.from.z).value();
      ASSERT_TRUE(down ? std::abs(down->point.y - height) < 1e-5f : height == kHole) << height;
    }
  }
}

TEST(HeightFields, TakeUnderSixBytesASampleAndShareWhatIsNotEdited) {
  for (const std::size_t side : {129, 200, 257}) {
    TestAllocator memory;
    const std::vector<float> heights(side * side, 1);
    const std::vector<std::uint8_t> tags((side - 1) * (side - 1), 1);
    const HeightField field = HeightField::from_heights(side, heights, {.tags = tags, .allocator = &memory}).value();
    const std::size_t built = memory.live_bytes();
    EXPECT_LT(built, 6 * heights.size()) << side;
    HeightField copy = field;
    ASSERT_TRUE(copy.set_heights(0, 0, side, heights));
    EXPECT_EQ(memory.live_bytes(), built) << "nothing changed";
    ASSERT_TRUE(copy.set_heights(9, 9, 1, std::array{2.0f}));
    EXPECT_LT(memory.live_bytes() - built, 25'000u) << "one chunk";
    const std::size_t calls = memory.calls();
    ASSERT_TRUE(copy.set_heights(10, 9, 1, std::array{3.0f}));
    EXPECT_EQ(memory.calls(), calls);
  }
}

TEST(HeightFields, SurviveFailedAllocations) {
  const std::vector<float> flat(130 * 3, 0), raised(100, 5);
  const std::vector<std::uint8_t> tags(100, 7);
  for (std::size_t call = 0;; ++call) {
    TestAllocator memory;
    memory.fail_after(call);
    if (const Result<HeightField> built = HeightField::from_heights(130, flat, {.allocator = &memory})) {
      HeightField field = built.value();
      const bool rose = field.set_heights(20, 1, 100, raised).ok(), tagged = field.set_cell_tags(20, 1, 100, tags).ok();
      EXPECT_EQ(rose && tagged, !memory.has_failed());
      EXPECT_EQ(heights_of(field) == flat, !rose);
      EXPECT_EQ(bounds_of(field, {}).value().max.y, rose ? 5 : 0);
      EXPECT_EQ(cell_tags_of(field) == cell_tags_of(built.value()), !tagged);
    }
    EXPECT_EQ(memory.live_bytes(), 0u);
    if (!memory.has_failed()) break;
  }
}

TEST(HeightFields, NameBadInput) {
  const auto build = [](std::size_t columns, const std::vector<float>& heights,
                        const HeightFieldOptions& options = {}) {
    return HeightField::from_heights(columns, heights, options).status();
  };
  const std::uint8_t two_tags[] = {1, 2};
  expect_refusal(build(0, {}), ErrorCode::invalid_shape, "at least 2");
  expect_refusal(build(2, {0, 0}), ErrorCode::invalid_shape, "at least 2");
  expect_refusal(build(2, {0, 0, 0, 0, 0}), ErrorCode::invalid_argument, "5 heights do not fill rows of 2");
  expect_refusal(build(2, {0, 0, NAN, 0}), ErrorCode::invalid_argument, "heights[2] is NaN");
  expect_refusal(build(2, {0, INFINITY, 0, 0}), ErrorCode::invalid_argument, "heights[1] is infinite");
  expect_refusal(build(2, {0, 0, 0, 1e30f}), ErrorCode::limit_exceeded, "heights[3]");
  expect_refusal(build(2, {0, 0, 0, 0}, {.cell_size = {1, 0}}), ErrorCode::invalid_argument, "cell_size");
  expect_refusal(build(3, {0, 0, 0, 0, 0, 0}, {.cell_size = {1e18f, 1}}), ErrorCode::limit_exceeded, "width");
  expect_refusal(build(2, {0, 0, 0, 0}, {.tags = two_tags}), ErrorCode::invalid_argument, "tags and cells");
  expect_refusal(build(kMaxFieldSide + 1, {}), ErrorCode::limit_exceeded, "columns");
  expect_refusal(build(2, std::vector<float>(2 * kMaxFieldSide + 2)), ErrorCode::limit_exceeded, "rows");
  EXPECT_TRUE(build(2, std::vector<float>(2 * kMaxFieldSide)));

  HeightField field = field_of(3, 3, {1, 1}, [](int, int) { return 0.0f; });
  expect_refusal(field.set_heights(2, 0, 2, std::array{1.0f, 1.0f}), ErrorCode::invalid_argument, "3 by 3 samples");
  expect_refusal(field.set_heights(0, SIZE_MAX, 1, std::array{1.0f, 1.0f}), ErrorCode::invalid_argument, "within");
  expect_refusal(field.set_heights(0, 0, 0, std::array{1.0f}), ErrorCode::invalid_argument, "rows of 0");
  expect_refusal(field.set_heights(0, 0, 2, std::array{1.0f, NAN}), ErrorCode::invalid_argument, "NaN");
  expect_refusal(field.set_cell_tags(1, 0, 2, two_tags), ErrorCode::invalid_argument, "2 by 2 cells");
  expect_refusal(field.height_at(NAN, 0).status(), ErrorCode::invalid_argument, "x is NaN");
  EXPECT_EQ(heights_of(field), std::vector<float>(9));
  expect_refusal(HeightField().height_at(0, 0).status(), ErrorCode::invalid_shape, "never built");
  expect_refusal(bounds_of(HeightField(), {}).status(), ErrorCode::invalid_shape, "never built");
}

// Makes one edit of both. The list changes only if the voxels say that they did.
void edit_voxels_at_random(Random& random, Voxels& voxels, VoxelList& list) {
  constexpr int kCentres[] = {0, 0, 0, -37, 1 << 20, 40 - kMaxCell};
  const int centre = kCentres[random.between(0, 5)], most_id = random.between(1, 2);
  const Cell3 first{centre + random.between(-9, 4), random.between(-9, 4), random.between(-9, 4) - centre};
  const int width = random.between(1, 7), depth = random.between(1, 7), layers = random.between(1, 7);
  const bool is_fill = random.one_in(2);
  std::vector<VoxelId> ids;
  for (int i = 0; i < width * depth * layers; ++i) {
    ids.push_back(is_fill && i > 0 ? ids[0] : static_cast<VoxelId>(random.between(0, most_id)));
  }
  const Status status =
      is_fill ? voxels.fill_voxels(first, {first.x + width - 1, first.y + layers - 1, first.z + depth - 1}, ids[0])
              : voxels.set_voxels(first, std::size_t(width), std::size_t(depth), ids);
  EXPECT_TRUE(status.ok() || status.code() == ErrorCode::out_of_memory);
  for (int i = 0; status.ok() && i < width * depth * layers; ++i) {
    const Cell3 cell{first.x + i % width, first.y + i / width / depth, first.z + i / width % depth};
    if ((list[cell] = ids.data()[i]) == 0) list.erase(cell);
  }
}

void expect_voxels(const Voxels& voxels, const VoxelList& list) {
  ASSERT_TRUE(list_of_voxels(voxels) == list);
  ASSERT_EQ(voxels.solid_count(), list.size());
  Cell3 low = list.empty() ? Cell3{} : list.begin()->first, high = list.empty() ? Cell3{-1, -1, -1} : low;
  for (const auto& [cell, id] : list) {
    ASSERT_EQ(voxels.voxel_at(cell), id);
    low = {std::min(low.x, cell.x), std::min(low.y, cell.y), std::min(low.z, cell.z)};
    high = {std::max(high.x, cell.x), std::max(high.y, cell.y), std::max(high.z, cell.z)};
  }
  EXPECT_TRUE(voxels.first_cell() == low && voxels.last_cell() == high);
}

TEST(Voxels, HoldWhatAListWouldThoughAllocationsFail) {
  for (int round = 0; round < rounds(3) && !HasFailure(); ++round) {
    Random random(static_cast<std::uint64_t>(round));
    TestAllocator memory;
    Voxels voxels = Voxels::create({1, 2, 3}, &memory).value();
    const std::size_t when_empty = memory.live_bytes();
    VoxelList list;
    for (int step = 0; step < 12; ++step) {
      const Voxels copy = random.one_in(2) ? voxels : Voxels();
      const VoxelList before = list;
      for (int i = 0; i < 4; ++i) {
        if (random.one_in(3)) memory.fail_after(static_cast<std::size_t>(random.between(0, 12)));
        edit_voxels_at_random(random, voxels, list);
      }
      expect_voxels(voxels, list);
      if (copy.solid_count() > 0) expect_voxels(copy, before);
    }
    memory.fail_after(1000);
    ASSERT_TRUE(voxels.fill_voxels({-kMaxCell, -kMaxCell, -kMaxCell}, {kMaxCell, kMaxCell, kMaxCell}, 0));
    expect_voxels(voxels, {});
    EXPECT_EQ(memory.live_bytes(), when_empty);
  }
}

TEST(Voxels, ShareWhatIsNotEdited) {
  TestAllocator memory;
  Voxels voxels = Voxels::create({1, 1, 1}, &memory).value();
  ASSERT_TRUE(voxels.fill_voxels({-64, -32, -64}, {63, -1, 63}, 5));
  const std::size_t built = memory.live_bytes();
  EXPECT_LT(built, voxels.solid_count() / 4) << "cells of one kind take little over a bit each";
  Voxels copy = voxels;
  ASSERT_TRUE(copy.set_voxel({3, -1, 3}, 0));
  EXPECT_LT(memory.live_bytes() - built, 3000u);
  const std::size_t calls = memory.calls();
  ASSERT_TRUE(copy.set_voxel({3, -2, 3}, 0) && copy.set_voxel({3, -1, 3}, 5));
  EXPECT_EQ(memory.calls(), calls);
  EXPECT_TRUE(voxels.voxel_at({3, -2, 3}) == 5 && copy.voxel_at({3, -2, 3}) == 0);
  // A whole chunk of another kind, over one of two kinds.
  ASSERT_TRUE(copy.set_voxel({3, -3, 3}, 6) && copy.fill_voxels({0, -16, 0}, {15, -1, 15}, 7));
  EXPECT_TRUE(copy.voxel_at({3, -3, 3}) == 7 && copy.voxel_at({3, -17, 3}) == 5);
  EXPECT_LT(memory.live_bytes() - built, 3000u);
}

TEST(Voxels, TurnPointsIntoCellsAndNameBadInput) {
  Voxels voxels = Voxels::create({0.5f, 3, 1}).value();
  EXPECT_EQ(voxels.cell_at({1, -3, -0.1f}).value(), (Cell3{2, -1, -1}));
  EXPECT_EQ(voxels.corner_of({2, -1, 7}).value(), (Vec3{1, -3, 7}));
  EXPECT_EQ(voxels.voxel_at({INT32_MAX, INT32_MIN, 0}), 0);
  const VoxelId ids[] = {1, 1, 1};
  expect_refusal(Voxels::create({1, 0, 1}).status(), ErrorCode::invalid_argument, "above 0");
  expect_refusal(Voxels::create({1, 1, NAN}).status(), ErrorCode::invalid_argument, "cell_size.z is NaN");
  expect_refusal(voxels.set_voxel({0, kMaxCell + 1, 0}, 1), ErrorCode::limit_exceeded, "lies past the limit");
  expect_refusal(voxels.set_voxels({kMaxCell - 1, 0, 0}, 3, 1, ids), ErrorCode::limit_exceeded, "lies past the limit");
  expect_refusal(voxels.set_voxels({}, 1, 2, ids), ErrorCode::invalid_argument, "do not fill layers of 1 by 2");
  expect_refusal(voxels.fill_voxels({1, 0, 0}, {}, 1), ErrorCode::invalid_argument, "past the last");
  expect_refusal(voxels.fill_voxels({}, {20'000, 0, 20'000}, 1), ErrorCode::limit_exceeded, "chunks");
  expect_refusal(voxels.cell_at({1e12f, 0, 0}).status(), ErrorCode::limit_exceeded, "lies past the limit");
  expect_refusal(Voxels::create({1e17f, 1, 1}).value().corner_of({99, 0, 0}).status(), ErrorCode::limit_exceeded,
                 "place");
  expect_refusal(Voxels().set_voxel({}, 1), ErrorCode::invalid_shape, "never built");
  expect_refusal(bounds_of(Voxels(), {}).status(), ErrorCode::invalid_shape, "never built");
  EXPECT_EQ(voxels.solid_count(), 0u);
}

}  // namespace
}  // namespace carom::test
