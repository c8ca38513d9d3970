// Islands, against a flood from cell to cell.
#include <gtest/gtest.h>

#include <cmath>
#include <set>

#include "carom/carom.hpp"
#include "support/random_shapes.hpp"
#include "support/test_allocator.hpp"

namespace carom::test::islands {

enum Terrain { kMask, kSquares, kRowsRight, kRowsLeft, kColumns, kVoxels, kTerrains };

/// Cells from `corner` on, in the order of islands. In 2D, z is 0.
struct Field {
  Field(Terrain terrain, Random& random) : kind(terrain) {
    size = kind == kVoxels ? Cell3{random.between(1, 36), random.between(1, 20), random.between(1, 20)}
                           : Cell3{random.between(1, 140), random.between(1, 100), 1};
    if (kind != kMask) corner = {random.between(-80, 10), random.between(-80, 10), kind == kVoxels ? -7 : 0};
    // Noise about the density at which it just hangs together, or solid ground with cuts.
    const int density = random.one_in(2) ? 100 : (kind == kVoxels ? 32 : 56) + random.between(-10, 10);
    for (int i = 0; i < size.x * size.y * size.z; ++i)
      ids.push_back(random.between(1, 100) <= density ? static_cast<TileId>(random.between(1, 2)) : 0);
    for (int cuts = random.between(0, 12); cuts > 0; --cuts) {
      auto [low, high] = block(random, 90);
      std::int32_t Cell3::*const thin[] = {&Cell3::x, &Cell3::y, &Cell3::z};
      const auto axis = thin[random.between(0, kind == kVoxels ? 2 : 1)];
      high.*axis = low.*axis;
      for (std::size_t i = 0; i < ids.size(); ++i) ids[i] = is_within(cell(i), low, high) ? 0 : ids[i];
    }
  }

  static bool is_within(Cell3 c, Cell3 low, Cell3 high, int margin = 0) {
    return std::max({low.x - c.x, low.y - c.y, low.z - c.z, c.x - high.x, c.y - high.y, c.z - high.z}) <= margin;
  }
  std::pair<Cell3, Cell3> block(Random& random, int reach) const {
    const Cell3 at = cell(static_cast<std::size_t>(random.between(0, static_cast<int>(ids.size()) - 1)));
    const Cell3 half{random.between(0, reach), random.between(0, reach),
                     kind == kVoxels ? random.between(0, reach) : 0};
    return {{at.x - half.x, at.y - half.y, at.z - half.z}, {at.x + half.x, at.y + half.y, at.z + half.z}};
  }
  Cell3 cell(std::size_t index) const {
    const int i = static_cast<int>(index);
    return {corner.x + i % size.x, corner.y + i / size.x / size.z, corner.z + i / size.x % size.z};
  }
  int index(Cell3 c) const {
    if (!is_within(c, corner, cell(ids.size() - 1))) return -1;
    return ((c.y - corner.y) * size.z + c.z - corner.z) * size.x + c.x - corner.x;
  }

  std::vector<std::vector<Cell3>> pieces() const {
    std::vector<std::vector<Cell3>> all;
    std::vector<TileId> left = ids;
    for (std::size_t start = 0; start < left.size(); ++start) {
      if (std::exchange(left[start], 0) == 0) continue;
      std::vector<Cell3>& piece = all.emplace_back(1, cell(start));
      const auto reach = [&](Cell3 c) {
        if (index(c) >= 0 && std::exchange(left[static_cast<std::size_t>(index(c))], 0) != 0) piece.push_back(c);
      };
      for (std::size_t i = 0; i < piece.size(); ++i) {
        const Cell3 c = piece[i];
        for (const int step : {-1, 1}) {
          reach({c.x + step, c.y, c.z}), reach({c.x, c.y + step, c.z}), reach({c.x, c.y, c.z + step});
          if (kind == kRowsRight || kind == kRowsLeft)
            reach({c.x + ((c.y & 1) == (kind == kRowsRight) ? 1 : -1), c.y + step, 0});
          if (kind == kColumns) reach({c.x + step, c.y + (c.x & 1 ? 1 : -1), 0});
        }
      }
    }
    return all;
  }

  Shape shape(Allocator* memory = nullptr) const {
    if (kind == kMask) {
      std::vector<std::uint8_t> pixels;
      for (const TileId id : ids) pixels.insert(pixels.end(), 4, id != 0 ? 255 : 0);
      return Mask::from_rgba(pixels, size.x, size.y, {.allocator = memory}).value().with_scale(2).value();
    }
    Grid grid = Grid::of_cells(2, 2);
    grid.odd_row_shift.x = kind == kRowsRight  ? 1.0f
                           : kind == kRowsLeft ? -1.0f
                                               : 0,
    grid.odd_column_shift.y = kind == kColumns ? 1 : 0;
    const TileLayer layers[] = {{}, {grid}};
    const Tile tiles[2];
    TileMap map = TileMap::create(layers, tiles, memory).value();
    map.set_tiles(1, {corner.x, corner.y}, static_cast<std::size_t>(size.x), ids);
    return map;
  }
  Voxels voxels(Allocator* memory = nullptr) const {
    Voxels made = Voxels::create({2, 2, 2}, memory).value();
    made.set_voxels(corner, static_cast<std::size_t>(size.x), static_cast<std::size_t>(size.z), ids);
    return made;
  }
  /// In the shape's frame.
  Vec3 middle(Cell3 c) const {
    Cell3 at{2 * c.x + 1, 2 * c.y + 1, 2 * c.z + 1};
    if (kind == kMask) at.x -= size.x, at.y -= size.y;
    at.x += (c.y & 1) * (kind == kRowsRight ? 1 : kind == kRowsLeft ? -1 : 0), at.y += kind == kColumns ? c.x & 1 : 0;
    return {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)};
  }
  std::size_t layer() const { return kind == kMask ? 0 : 1; }

  Terrain kind;
  Cell3 corner, size;
  std::vector<TileId> ids;
};

Vec2 flat(Vec3 v) { return {v.x, v.y}; }
std::optional<Bounds> flat(std::optional<Bounds3> b) {
  return b ? std::optional(Bounds{flat(b->min), flat(b->max)}) : std::nullopt;
}

std::vector<Island3> islands_of(const Field& field, const Island3Options& options) {
  std::vector<Island3> found(field.ids.size());
  if (field.kind == kVoxels) return found.resize(find_islands(field.voxels(), found, options).value()), found;
  std::vector<Island> plain(found.size());
  plain.resize(find_islands(field.shape(), plain, {flat(options.region), flat(options.anchor), field.layer()}).value());
  found.clear();
  for (const Island& it : plain)
    found.push_back({{it.cell.x, it.cell.y}, {it.first.x, it.first.y}, {it.last.x, it.last.y}, it.size});
  return found;
}

TEST(Islands, AreThePiecesThatNothingHolds) {
  std::size_t seen = 0;
  for (int round = 0; round < rounds(36); ++round) {
    SCOPED_TRACE(round);
    Random random(static_cast<std::uint64_t>(round));
    const Field field(static_cast<Terrain>(round % kTerrains), random);
    const auto pieces = field.pieces();
    // A staggered grid's regions cover more cells than it is worth working out again.
    const bool is_square = field.kind < kRowsRight || field.kind == kVoxels;
    for (int mode = 0; mode < (is_square ? 4 : 1); ++mode) {
      SCOPED_TRACE(mode);
      const auto edit = field.block(random, 6), hold = field.block(random, 10);
      const auto bounds = [&](std::pair<Cell3, Cell3> cells) {
        return Bounds3{field.middle(cells.first) - Vec3{1, 1, 1}, field.middle(cells.second) + Vec3{1, 1, 1}};
      };
      Island3Options options;
      if (mode & 1) options.region = bounds(edit);
      if (mode & 2) options.anchor = bounds(hold);
      std::vector<const std::vector<Cell3>*> expected;
      for (const auto& piece : pieces) {
        const auto reaches = [&](std::pair<Cell3, Cell3> cells, int margin) {
          return std::any_of(piece.begin(), piece.end(),
                             [&](Cell3 c) { return Field::is_within(c, cells.first, cells.second, margin); });
        };
        if ((!options.region || reaches(edit, 1)) && !(options.anchor && reaches(hold, 0))) expected.push_back(&piece);
      }
      if (field.kind == kColumns) {
        const auto top = [&](const std::vector<Cell3>* piece) {
          std::pair<float, float> least{INFINITY, 0};
          for (const Cell3 c : *piece) least = std::min(least, {field.middle(c).y, field.middle(c).x});
          return least;
        };
        std::sort(expected.begin(), expected.end(), [&](auto a, auto b) { return top(a) < top(b); });
      }
      if (!options.anchor && !expected.empty())
        expected.erase(
            std::max_element(expected.begin(), expected.end(), [](auto a, auto b) { return a->size() < b->size(); }));
      const std::vector<Island3> found = islands_of(field, options);
      ASSERT_EQ(found.size(), expected.size());
      for (std::size_t i = 0; i < found.size(); ++i) {
        Cell3 first = expected[i]->front(), last = first;
        for (const Cell3 c : *expected[i]) {
          first = {std::min(first.x, c.x), std::min(first.y, c.y), std::min(first.z, c.z)};
          last = {std::max(last.x, c.x), std::max(last.y, c.y), std::max(last.z, c.z)};
        }
        const auto named = std::find(expected[i]->begin(), expected[i]->end(), found[i].cell);
        ASSERT_TRUE(field.kind == kColumns ? named != expected[i]->end() : named == expected[i]->begin());
        ASSERT_TRUE(found[i].first == first && found[i].last == last && found[i].size == expected[i]->size());
      }
      seen += found.size();
    }
  }
  EXPECT_GT(seen, 10u);
}

// Each of some cells must then be in the right body, with its id.
TEST(Islands, AreTakenOutOfABodyAndLieWhereTheyWere) {
  for (int round = 0; round < rounds(12); ++round) {
    SCOPED_TRACE(round);
    Random random(static_cast<std::uint64_t>(round) + 1000);
    const Field field(static_cast<Terrain>(round % kTerrains), random);
    auto pieces = field.pieces();
    if (pieces.empty()) continue;
    std::stable_sort(pieces.begin(), pieces.end(), [](auto& a, auto& b) { return a.size() > b.size(); });
    const std::vector<Cell3>& piece = pieces[random.one_in(2) ? 0 : pieces.size() / 8];
    const std::set<Cell3> taken(piece.begin(), piece.end());
    const Cell3 named = piece.back();
    World world;
    World3 solid;
    BodyId ground, island;
    // A third of a turn about the diagonal takes x to y, y to z and z to x.
    const auto turned = [](Vec3 v) { return Vec3{v.z + 5, v.x + 6, v.y + 7}; };
    if (field.kind == kVoxels) {
      ground = solid.add({field.voxels(), {5, 6, 7}, {0.5f, 0.5f, 0.5f, 0.5f}}).value();
      const Part3 part = take_island(solid, ground, named).value();
      island = solid.add({part.shape, part.position, part.rotation}).value();
      EXPECT_EQ(part.shape.as<Voxels>()->solid_count(), piece.size());
    } else {
      ground = world.add({field.shape(), {5, 6}, Rotation::from_cos_sin(0.6f, 0.8f)}).value();
      const Part part = take_island(world, ground, {named.x, named.y}, field.layer()).value();
      island = world.add({part.shape, part.position, part.angle}).value();
      Island whole;
      EXPECT_EQ(find_islands(world, island, {&whole, 1}, {.anchor = Bounds{{1e4f, 1e4f}, {1e4f, 1e4f}}}).value(), 1u);
      EXPECT_EQ(whole.size, piece.size());
    }
    for (std::size_t k = 0; k < 200; ++k) {
      const Cell3 cell = k % 2 == 0 ? piece[k * 31 % piece.size()] : field.block(random, 0).first;
      const TileId id = field.ids[static_cast<std::size_t>(field.index(cell))];
      const Vec3 at = field.middle(cell);
      Overlap hit;
      Overlap3 hit3;
      const Vec2 at2{0.6f * at.x - 0.8f * at.y + 5, 0.8f * at.x + 0.6f * at.y + 6};
      ASSERT_EQ(
          field.kind == kVoxels ? solid.find_at(turned(at), {&hit3, 1}).value() : world.find_at(at2, {&hit, 1}).value(),
          id != 0 ? 1u : 0u);
      if (id == 0) continue;
      ASSERT_EQ(field.kind == kVoxels ? hit3.body : hit.body, taken.count(cell) > 0 ? island : ground);
      ASSERT_EQ(field.kind == kVoxels ? hit3.tag : hit.tile.tile, field.kind == kMask ? 0u : id);
    }
  }
}

TEST(Islands, OfABodyAreSoughtInTheWorldsFrame) {
  World world;
  const BodyId beam = world.add({Mask::filled(200, 4, true).value(), {1000, 0}, 1.5707964f}).value();
  const Pose cut{{1000, 60}};
  world.erase_pixels(beam, Box{10, 10}, cut);
  IslandOptions options{bounds_of(Box{10, 10}, cut).value()};
  Island found;
  EXPECT_EQ(find_islands(world, beam, {&found, 1}, options).value(), 1u);
  EXPECT_EQ(found.size, 35u * 4);
  options.anchor = Bounds{{990, 95}, {1010, 105}};
  EXPECT_EQ(find_islands(world, beam, {&found, 1}, options).value(), 1u);
  EXPECT_EQ(found.size, 155u * 4);

  EXPECT_EQ(take_island(world, beam, {160, 0}).code(), ErrorCode::invalid_argument);
  EXPECT_EQ(find_islands(world, beam, {}, {.layer = 1}).code(), ErrorCode::invalid_argument);
  EXPECT_EQ(find_islands(world, beam, {}, {Bounds{{1, 0}, {NAN, 0}}}).code(), ErrorCode::invalid_argument);
  EXPECT_EQ(find_islands(world, {}, {}).code(), ErrorCode::stale_id);
  EXPECT_EQ(find_islands(Circle{1}, std::span<Island>()).code(), ErrorCode::unsupported);
  EXPECT_EQ(find_islands(Voxels(), std::span<Island3>()).code(), ErrorCode::invalid_shape);
}

// Memory stands for work, since the search keeps each block that it reads.
TEST(Islands, AreSoughtOnlyNearTheEdit) {
  TestAllocator memory;
  Voxels ground = Voxels::create({1, 1, 1}, &memory).value();
  ground.fill_voxels({-200, -64, -200}, {200, -1, 200}, 1);
  // An arch, cut at its top.
  ground.fill_voxels({0, 0, 0}, {20, 10, 0}, 1), ground.fill_voxels({1, 0, 0}, {19, 9, 0}, 0);
  ground.set_voxel({10, 10, 0}, 0);
  const std::size_t calls = memory.calls();
  EXPECT_EQ(find_islands(ground, {}, {Bounds3{{10, 10, 0}, {11, 11, 1}}}).value(), 0u);
  EXPECT_LT(memory.calls() - calls, 20u);
}

TEST(Islands, ChangeNothingWhenMemoryRunsOut) {
  for (const Terrain kind : {kMask, kSquares, kVoxels}) {
    Random random(3);
    const Field field(kind, random);
    const Cell3 cell = field.pieces().at(0).at(0);
    TestAllocator memory;
    Shape shape = kind == kVoxels ? Shape() : field.shape(&memory);
    Mask mask = kind == kMask ? *shape.as<Mask>() : Mask();
    TileMap map = kind == kSquares ? *shape.as<TileMap>() : TileMap();
    Voxels voxels = kind == kVoxels ? field.voxels(&memory) : Voxels();
    const std::size_t live = memory.live_bytes();
    for (std::size_t calls = 0;; ++calls) {
      memory.fail_after(calls);
      const ErrorCode code = kind == kMask      ? take_island(mask, {cell.x, cell.y}).code()
                             : kind == kSquares ? take_island(map, {cell.x, cell.y}, 1).code()
                                                : take_island(voxels, cell).code();
      ASSERT_EQ(mask.solid(cell.x, cell.y) || map.tile_at(1, {cell.x, cell.y}) != 0 || voxels.voxel_at(cell) != 0,
                code != ErrorCode::none);
      if (code == ErrorCode::none) break;
      ASSERT_EQ(code, ErrorCode::out_of_memory);
      ASSERT_EQ(memory.live_bytes(), live);
    }
  }
}

}  // namespace carom::test::islands
