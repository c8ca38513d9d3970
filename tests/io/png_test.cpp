#include "carom/io/png.hpp"

#include <random>

#include "carom/limits.hpp"
#include "expectations.hpp"
#include "test_files.hpp"

namespace carom::test {
namespace {

Result<Mask> decode(const std::string& png, const io::PngOptions& options = {}) {
  return io::decode_png_mask(std::as_bytes(std::span(png)), options);
}

struct Example {
  PngImage image;
  Rows solid;
};

/// Random pixels, of which the clear ones differ from the solid ones by as little as the format allows.
Example random_example(PngImage image, bool transparent) {
  std::mt19937 random(image.width + image.depth);
  const int levels = 1 << image.depth;
  const int channels = channel_count(image.color);
  const bool has_alpha = image.color == PngColor::rgba || image.color == PngColor::grey_alpha;
  const int key = levels / 2;
  if (image.color == PngColor::palette) {
    image.palette.assign(std::size_t{3} * levels, 'x');
    // Shorter than the palette, whose other entries are then opaque.
    if (transparent) image.transparency.assign(key, 127);
  } else if (transparent && !has_alpha) {
    for (int i = 0; i < channels; ++i) image.transparency += big_endian(key, 2);
  }
  Rows solid(image.height);
  for (int i = 0; i < image.width * image.height; ++i) {
    const bool clear = random() % 2 == 0;
    image.samples.insert(image.samples.end(), channels, key);
    if (has_alpha || image.color == PngColor::palette) {
      image.samples.back() = clear ? key - 1 : key;
    } else if (!clear) {
      image.samples[image.samples.size() - 1 - random() % channels] ^= 1;
    }
    solid[i / image.width] += clear && (transparent || has_alpha) ? '.' : '#';
  }
  return {image, solid};
}

TEST(Png, ReadsEveryColourTypeAndDepth) {
  const std::vector<std::pair<PngColor, std::vector<int>>> formats = {{PngColor::grey, {1, 2, 4, 8, 16}},
                                                                      {PngColor::rgb, {8, 16}},
                                                                      {PngColor::palette, {1, 2, 4, 8}},
                                                                      {PngColor::grey_alpha, {8, 16}},
                                                                      {PngColor::rgba, {8, 16}}};
  for (const auto& [color, depths] : formats) {
    for (const int depth : depths) {
      for (const int width : {1, 3, 13, 67}) {
        for (const int variant : {0, 1, 2, 3}) {
          const Example example = random_example({width, 1 + width % 11, color, depth, variant >= 2}, variant % 2 == 1);
          const Result<Mask> mask = decode(encode_png(example.image));
          EXPECT_EQ(rows_of(mask.value()), example.solid) << mask.message() << " colour " << static_cast<int>(color)
                                                          << ", depth " << depth << ", variant " << variant;
        }
      }
    }
  }
}

TEST(Png, AppliesTheThreshold) {
  const std::string png = encode_png({4, 1, PngColor::grey_alpha, 8, false, {9, 0, 9, 1, 9, 254, 9, 255}});
  EXPECT_EQ(rows_of(decode(png, {.threshold = 0}).value()), Rows{"####"});
  EXPECT_EQ(rows_of(decode(png, {.threshold = 1}).value()), Rows{".###"});
  EXPECT_EQ(rows_of(decode(png, {.threshold = 255}).value()), Rows{"...#"});
  EXPECT_EQ(decode(png, {.threshold = 256}).code(), ErrorCode::invalid_argument);
}

TEST(Png, AppliesTheColourKeyAndTheFrame) {
  const std::string png = sprite_png({"#m.#", "m##."});
  EXPECT_EQ(rows_of(decode(png).value()), (Rows{"##.#", "###."}));
  EXPECT_EQ(rows_of(decode(png, {.color_key = Color{255, 0, 255}}).value()), (Rows{"#..#", ".##."}));
  EXPECT_EQ(rows_of(decode(png, {.frame = PixelRect{2, 0, 2, 2}}).value()), (Rows{".#", "#."}));
  EXPECT_FALSE(decode(png, {.frame = PixelRect{3, 0, 2, 2}}));
}

TEST(Png, CutsASheetWithMarginAndSpacing) {
  const Mask sheet = decode(sprite_png({"########", "##.#.###", "########", "#..#####"})).value();
  const auto frames = io::cut_sheet(sheet, {.frame_width = 2, .frame_height = 1, .margin = 1, .spacing = 1});
  Rows seen;
  for (const Mask& frame : frames.value()) seen.push_back(rows_of(frame).at(0));
  EXPECT_EQ(seen, (Rows{"#.", ".#", "..", "##"}));

  EXPECT_TRUE(mentions(io::cut_sheet(sheet, {9, 1}).message(), {"no whole frame", "8 by 4"}));
  EXPECT_FALSE(io::cut_sheet(sheet, {0, 1}));
  EXPECT_FALSE(io::cut_sheet(sheet, {1, 1, -1}));
  EXPECT_FALSE(io::cut_sheet(sheet, {INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX}));
  EXPECT_EQ(io::cut_sheet(Mask::filled(2048, 1024, true).value(), {1, 1}).code(), ErrorCode::limit_exceeded);
}

TEST(Png, RefusesAnOversizeImageFromItsHeader) {
  const Result<Mask> mask = decode(png_header({.width = 100'000, .height = 100'000}));
  EXPECT_EQ(mask.code(), ErrorCode::limit_exceeded);
  EXPECT_TRUE(mentions(mask.message(), {"100000 by 100000", "16384"}));
  EXPECT_EQ(decode(sprite_png({std::string(kMaxMaskSide, '#')})).value().width(), kMaxMaskSide);
}

TEST(Png, RefusesEveryCutAndEveryDamagedByte) {
  const std::string png = encode_png(random_example({9, 9, PngColor::palette, 2}, true).image);
  for (std::size_t i = 0; i < png.size(); ++i) {
    const Result<Mask> cut = decode(png.substr(0, i));
    EXPECT_EQ(cut.code(), ErrorCode::bad_format) << i;
    EXPECT_TRUE(i < 8 || mentions(cut.message(), {"cut off"})) << i << cut.message();
    std::string damaged = png;
    damaged[i] ^= 0x10;
    EXPECT_FALSE(decode(damaged)) << i;
  }
}

TEST(Png, RefusesFewerPixelsThanTheHeaderPromises) {
  const std::string small = sprite_png({"##"});
  const std::string header = png_header({.width = 2000, .height = 2000});
  EXPECT_EQ(decode(header + small.substr(header.size())).code(), ErrorCode::bad_format);
}

TEST(Png, ErrorsNameTheFile) {
  const TempFolder folder;
  EXPECT_EQ(rows_of(io::load_png_mask(folder.write("good.png", sprite_png({"#."}))).value()), Rows{"#."});
  EXPECT_TRUE(mentions(io::load_png_mask(folder.write("a.png", "GIF89a, really")).message(), {"a.png", "not a PNG"}));
  EXPECT_TRUE(mentions(io::load_png_mask(folder.write("b.png", "")).message(), {"b.png", "empty"}));
  EXPECT_TRUE(mentions(io::load_png_mask(folder.path()).message(), {"folder"}));
  const Result<Mask> missing = io::load_png_mask(folder.path() / "c.png");
  EXPECT_EQ(missing.code(), ErrorCode::file_error);
  EXPECT_TRUE(mentions(missing.message(), {"c.png", "cannot open"}));
}

/// After the header.
std::string with_chunks(const PngImage& image, const std::string& chunks) {
  return encode_png(image).insert(png_header(image).size(), chunks);
}

TEST(Png, IgnoresFaultsInChunksThatDecideNoPixel) {
  const PngImage image{2, 1, PngColor::grey_alpha, 8, false, {0, 255, 0, 0}};
  std::string damaged = png_chunk("tEXt", std::string("Title\0Hero", 10)), many;
  damaged.back() ^= 1;
  for (int i = 0; i < 5000; ++i) many += png_chunk("tEXt", std::string("k\0v", 3));
  for (const std::string& chunks : {damaged, many, png_chunk("iCCP", "junk"), png_chunk("tRNS", "ab")}) {
    EXPECT_EQ(rows_of(decode(with_chunks(image, chunks)).value()), Rows{"#."});
  }
  EXPECT_TRUE(mentions(decode(with_chunks(image, png_chunk("WHAT", ""))).message(), {"WHAT"}));
}

TEST(Png, ATransparentColourCountsOnlyToTheImagesDepth) {
  for (const int depth : {1, 2, 4, 8}) {
    const std::string key = big_endian(0xFFFFU << depth | 1, 2);
    EXPECT_EQ(rows_of(decode(encode_png({2, 1, PngColor::grey, depth, false, {0, 1}, "", key})).value()), Rows{"#."});
  }
  const PngImage rgb{2, 1, PngColor::rgb, 8, false, {1, 2, 4, 1, 2, 3}, "", "\x7F\1\x80\2\xFF\3"};
  EXPECT_EQ(rows_of(decode(encode_png(rgb)).value()), Rows{"#."});
}

TEST(Png, MoreAlphasThanColoursStillCount) {
  const PngImage image{2, 1, PngColor::palette, 8, false, {0, 1}, "aaabbb", "\xFF\1\1\1"};
  EXPECT_EQ(rows_of(decode(encode_png(image)).value()), Rows{"#."});
}

TEST(Png, NamesApplesFormAsWhatItIs) {
  const Result<Mask> mask = decode(sprite_png({"#"}).insert(8, png_chunk("CgBI", "P..\2")));
  EXPECT_EQ(mask.code(), ErrorCode::unsupported);
  EXPECT_TRUE(mentions(mask.message(), {"CgBI", "Xcode"}));
}

}  // namespace
}  // namespace carom::test
