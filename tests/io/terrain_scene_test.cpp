// Height fields and voxels in scenes and in images.
#include <random>

#include "carom/io/png.hpp"
#include "carom/io/scene.hpp"
#include "carom/limits.hpp"
#include "mesh_fixture.hpp"

namespace carom::test {
namespace {

std::vector<float> heights_in(const HeightField& field) {
  std::vector<float> heights(field.columns() * field.rows());
  EXPECT_TRUE(field.read_heights(0, 0, field.columns(), heights));
  return heights;
}

Result<HeightField> field_of(const PngImage& image, const io::HeightImageOptions& options) {
  const std::string png = encode_png(image);
  return io::decode_png_height_field(std::as_bytes(std::span(png)), options);
}

TEST(HeightImage, KeepsAllSixteenBitsInEitherLayout) {
  std::mt19937 random(2);
  for (const bool interlaced : {false, true}) {
    for (const int width : {2, 3, 9, 17}) {
      PngImage image{width, 20 - width, PngColor::grey, 16, interlaced};
      std::vector<float> wanted;
      for (int i = 0; i < image.width * image.height; ++i) {
        image.samples.push_back(static_cast<int>(random() % 65'536));
        wanted.push_back(static_cast<float>(image.samples.back() - 100));
      }
      const HeightField field = field_of(image, {{2, 3}, -100, 65'435}).value();
      EXPECT_EQ(heights_in(field), wanted) << width;
      EXPECT_EQ(field.cell_size(), (Vec2{2, 3}));
    }
  }
}

TEST(HeightImage, TakesOtherGreysAndMakesHolesOfClearPixels) {
  EXPECT_EQ(heights_in(field_of({2, 2, PngColor::grey, 8, false, {0, 51, 255, 1}}, {.high = 255}).value()),
            (std::vector<float>{0, 51, 255, 1}));
  EXPECT_EQ(
      heights_in(field_of({2, 2, PngColor::grey, 16, false, {0, 258, 259, 1}, "", "\1\2"}, {.high = 65'535}).value()),
      (std::vector<float>{0, kHole, 259, 1}));
  PngImage image{2, 2, PngColor::rgba, 8, false, {7, 7, 7, 128, 1, 2, 3, 127, 0, 0, 0, 255, 9, 9, 9, 255}};
  EXPECT_EQ(heights_in(field_of(image, {.high = 255}).value()), (std::vector<float>{7, kHole, 0, 9}));
  image.samples[7] = 255;
  EXPECT_TRUE(mentions(field_of(image, {}).message(), {"pixel at 1, 0", "not grey"}));
  EXPECT_FALSE(field_of({1, 2, PngColor::grey, 8, false, {0, 0}}, {}));
  const std::string huge = png_header({16'386, 2, PngColor::grey, 16});
  EXPECT_EQ(io::decode_png_height_field(std::as_bytes(std::span(huge))).code(), ErrorCode::limit_exceeded);
}

class TerrainScene : public testing::Test {
 protected:
  Result<io::Scene3> load(const std::string& keys) const {
    return io::load_scene3(folder_.write("a.json", R"({"dimensions": 3, "bodies": [{)" + keys + "}]}"));
  }
  template <class T>
  T shape_of(const std::string& keys) const {
    return *load(keys).value().bodies.at(0).shape.as<T>();
  }
  template <class T>
  T saved_and_loaded(const T& shape) const {
    World3 world;
    EXPECT_TRUE(world.add({.shape = shape}));
    EXPECT_EQ(io::save_scene(world, folder_.path() / "saved.json").message(), "");
    return *io::load_scene3(folder_.path() / "saved.json").value().bodies.at(0).shape.as<T>();
  }

  TempFolder folder_;
};

TEST_F(TerrainScene, HeightFieldsAreReadAndSavedWithHolesAndTags) {
  const HeightField field = saved_and_loaded(shape_of<HeightField>(
      R"("shape": "heightfield", "heights": [[0.1, 2, null], [3, 4, 5]], "cell": [2, 0.3], "tags": [[0, 255]])"));
  EXPECT_EQ(heights_in(field), (std::vector<float>{0.1f, 2, kHole, 3, 4, 5}));
  EXPECT_EQ(field.cell_size(), (Vec2{2, 0.3f}));
  std::vector<std::uint8_t> tags(2);
  ASSERT_TRUE(field.read_cell_tags(0, 0, 2, tags));
  EXPECT_EQ(tags, (std::vector<std::uint8_t>{0, 255}));

  folder_.write("hill.png", encode_png({2, 2, PngColor::grey, 16, false, {0, 65'535, 13'107, 0}}));
  EXPECT_EQ(heights_in(shape_of<HeightField>(R"("shape": "heightfield", "file": "hill.png", "range": [-1, 9])")),
            (std::vector<float>{-1, 9, 1, -1}));
}

TEST_F(TerrainScene, VoxelsAreReadFromLayersAndThenBoxes) {
  const Voxels voxels = shape_of<Voxels>(R"("shape": "voxels", "cell": 2, "layers": [["#.#", ""], [".", ".#"]],
                                            "boxes": [[-3, 0, 0, -2, 1, 0, 7], [2, 0, 0, 2, 0, 0, 0]])");
  EXPECT_EQ(voxels.solid_count(), 6U);
  EXPECT_TRUE(voxels.voxel_at({0, 0, 0}) == 1 && voxels.voxel_at({1, 1, 1}) == 1 && voxels.voxel_at({-2, 1, 0}) == 7);
  EXPECT_EQ(voxels.cell_size(), (Vec3{2, 2, 2}));
}

TEST_F(TerrainScene, SavedVoxelsComeBackCellForCell) {
  std::mt19937 random(4);
  const auto within = [&](int reach) { return static_cast<int>(random() % (2 * reach)) - reach; };
  Voxels voxels = Voxels::create({1, 0.1f, 3}).value();
  for (int i = 0; i < 60; ++i) {
    const Cell3 first{within(12), within(12), within(12)};
    const Cell3 last{first.x + 4 + within(4), first.y + 4 + within(4), first.z + 4 + within(4)};
    ASSERT_TRUE(voxels.fill_voxels(first, last, static_cast<VoxelId>(i % 4 * 21'845)));
  }
  ASSERT_TRUE(voxels.set_voxel({kMaxCell, -kMaxCell, kMaxCell}, 3));
  const Voxels loaded = saved_and_loaded(voxels);
  std::vector<VoxelId> before(32 * 32 * 32), after(before.size());
  ASSERT_TRUE(voxels.read_voxels({-12, -12, -12}, 32, 32, before) &&
              loaded.read_voxels({-12, -12, -12}, 32, 32, after));
  EXPECT_TRUE(before == after);
  EXPECT_EQ(loaded.solid_count(), voxels.solid_count());
  EXPECT_EQ(loaded.voxel_at({kMaxCell, -kMaxCell, kMaxCell}), 3);
  EXPECT_EQ(loaded.cell_size(), voxels.cell_size());
  EXPECT_EQ(saved_and_loaded(Voxels::create({1, 1, 1}).value()).solid_count(), 0U);
}

TEST_F(TerrainScene, ErrorsNameTheKeyAndTheCause) {
  const std::string field = R"("shape": "heightfield", )", voxels = R"("shape": "voxels", )";
  const std::string flat = field + R"("heights": [[0, 0], [0, 0]], )";
  const Refusals cases = {{field + R"("heights": [[0, 0], [0]])", {"\"heights\"", "row 1 has 1"}},
                          {field + R"("heights": [[0, 0]])", {"\"heights\""}},
                          {field + R"("heights": [[0, "x"]])", {"item 0: item 1", "a number"}},
                          {field + R"("cell": 1)", {"\"heights\" or \"file\""}},
                          {field + R"("file": "gone.png")", {"cannot open"}},
                          {flat + R"("cell": [1, 0])", {"\"cell\"", "positive"}},
                          {flat + R"("range": [0, 1])", {"\"range\" is only for"}},
                          {flat + R"("tags": [[1, 2]])", {"\"tags\"", "1 rows of 1"}},
                          {voxels + R"("cell": 1)", {"\"layers\" or \"boxes\""}},
                          {voxels + R"("layers": [["#"], [".", "#x"]])", {"layer 1, row 1: column 1"}},
                          {voxels + R"("boxes": [[1, 0, 0, 0, 0, 0]])", {"item 0", "must not exceed"}},
                          {voxels + R"("boxes": [[0, 0, 0, 9999, 9999, 9999]])", {"limit", "voxels in rows and boxes"}},
                          {voxels + R"("boxes": [[0, 0, 0, 9999, 0, 9999]])", {"limit of 131072 blocks"}}};
  for (const auto& [keys, words] : cases) EXPECT_TRUE(mentions(load(keys).message(), words));
}

}  // namespace
}  // namespace carom::test
