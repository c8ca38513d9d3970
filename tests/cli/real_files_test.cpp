// Tests on other people's images, from the folder that CAROM_TEST_DATA names.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <random>
#include <sstream>

#include "carom/io/png.hpp"
#include "tool.hpp"

namespace carom::test {
namespace {

namespace fs = std::filesystem;

class RealFiles : public Tool {
 protected:
  void SetUp() override {
    const char* data = std::getenv("CAROM_TEST_DATA");
    if (data == nullptr || *data == '\0') GTEST_SKIP() << "CAROM_TEST_DATA is not set";
    png_ = fs::absolute(data) / "png";
  }

  std::vector<fs::path> images_in(const char* folder) const {
    std::vector<fs::path> files;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(png_ / folder)) {
      if (entry.path().extension() == ".png") files.push_back(entry.path());
    }
    std::sort(files.begin(), files.end());
    return files;
  }

  fs::path png_;
};

TEST_F(RealFiles, PngSuiteReadsAsLibpngReadsIt) {
  const std::vector<fs::path> files = images_in("pngsuite");
  ASSERT_FALSE(files.empty());
  for (const fs::path& file : files) {
    const RgbaImage image = read_with_libpng(file);
    for (const int threshold : {1, 77, 128, 255}) {
      Rows expected(image.height);
      for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) expected[y] += image.alpha(x, y) >= threshold ? '#' : '.';
      }
      const Result<Mask> mask = io::load_png_mask(file, {.threshold = threshold});
      EXPECT_EQ(rows_of(mask.value()), expected) << file << " at " << threshold << mask.message();
    }
  }
}

TEST_F(RealFiles, GreyTransparencyHasTheKnownCounts) {
  EXPECT_EQ(io::load_png_mask(png_ / "pngsuite/tbbn0g04.png").value().solid_count(), 32U * 32 - 464);
  EXPECT_EQ(io::load_png_mask(png_ / "pngsuite/tbwn0g16.png").value().solid_count(), 32U * 32 - 453);
}

/// A sprite as its text in a scene, and as the top left corners of its solid pixels, counted in quarter pixels.
struct PlacedSprite {
  std::string json;
  std::vector<Pixel> corners;
};

constexpr int kField = 900;

PlacedSprite place_at_random(const fs::path& file, const RgbaImage& image, std::mt19937& random) {
  const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
  const int width = std::min(image.width, 128);
  const int height = std::min(image.height, 128);
  const PixelRect frame{below(image.width - width + 1), below(image.height - height + 1), width, height};
  const Pixel centre{4 * 64 + below(4 * (kField - 130)), 4 * 64 + below(4 * (kField - 130))};
  const bool flip = below(2) == 1;
  const int quarter_turns = below(4);

  std::ostringstream text;
  text.precision(17);
  text << R"({"shape": "sprite", "file": )" << file << R"(, "frame": [)" << frame.x << ", " << frame.y << ", " << width
       << ", " << height << R"(], "at": [)" << centre.x / 4.0 << ", " << centre.y / 4.0 << R"(], "angle": )"
       << quarter_turns * std::acos(0.0) << (flip ? R"(, "flip": "x"})" : "}");
  PlacedSprite sprite{text.str(), {}};
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (image.alpha(frame.x + (flip ? width - 1 - x : x), frame.y + y) < 128) continue;
      Pixel offset{4 * x + 2 - 2 * width, 4 * y + 2 - 2 * height};
      for (int turn = 0; turn < quarter_turns; ++turn) offset = {-offset.y, offset.x};
      sprite.corners.push_back({centre.x + offset.x - 2, centre.y + offset.y - 2});
    }
  }
  return sprite;
}

/// Paints up to 64 sprites on a grid of quarter pixels, a bit for each. Those that share a cell share area.
Rows pairs_by_painting(const std::vector<PlacedSprite>& sprites) {
  constexpr std::size_t kSide = std::size_t{4} * kField;
  std::vector<std::uint64_t> cells(kSide * kSide);
  std::vector<std::uint64_t> met_earlier(sprites.size());
  for (std::size_t b = 0; b < sprites.size(); ++b) {
    for (const Pixel corner : sprites[b].corners) {
      std::uint64_t* first = &cells.at(corner.y * kSide + corner.x);
      std::uint64_t met = 0;
      for (std::size_t i = 0; i < 16; ++i) {
        met |= first[i / 4 * kSide + i % 4];
        first[i / 4 * kSide + i % 4] |= std::uint64_t{1} << b;
      }
      met_earlier[b] |= met;
    }
  }
  Rows pairs;
  for (std::size_t a = 0; a < sprites.size(); ++a) {
    for (std::size_t b = a + 1; b < sprites.size(); ++b) {
      if ((met_earlier[b] >> a & 1) != 0) pairs.push_back(std::to_string(a).append("-").append(std::to_string(b)));
    }
  }
  return pairs;
}

Rows pairs_in_table(const std::string& table) {
  std::istringstream lines(table);
  Rows pairs;
  for (std::string a, b, rest; lines >> a >> b && std::getline(lines, rest);) {
    if (rest.find('[') != std::string::npos) pairs.push_back(a.append("-").append(b));
  }
  return pairs;
}

TEST_F(RealFiles, SpriteScenesAgreeWithPaintingOnEveryPath) {
  const std::vector<fs::path> files = images_in("sprites");
  ASSERT_FALSE(files.empty());
  std::vector<RgbaImage> images(files.size());
  std::transform(files.begin(), files.end(), images.begin(), read_with_libpng);

  for (const int seed : {1, 2, 3}) {
    std::mt19937 random(seed);
    std::vector<PlacedSprite> sprites;
    std::string bodies;
    for (std::size_t i = 0; i < 64; ++i) {
      sprites.push_back(place_at_random(files[i % files.size()], images[i % files.size()], random));
      bodies.append(i == 0 ? "" : ",\n").append(sprites.back().json);
    }
    write_bodies(bodies);
    const Outcome first = run("check scene.json");
    const Rows expected = pairs_by_painting(sprites);
    EXPECT_GT(expected.size(), 20U);
    EXPECT_EQ(pairs_in_table(first.out), expected) << "seed " << seed << first.err;
    for (const Isa isa : supported_isas()) {
      for (const std::string threads : {"1", "2"}) {
        EXPECT_EQ(run("check scene.json --threads " + threads + " --isa " + isa_name(isa)).out, first.out)
            << isa_name(isa) << " on " << threads;
      }
    }
  }
}

}  // namespace
}  // namespace carom::test
