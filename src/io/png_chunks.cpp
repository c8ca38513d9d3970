#include "io/png_chunks.hpp"

#include <zlib.h>

#include <algorithm>
#include <string_view>

#include "io/errors.hpp"

namespace carom::io {
namespace {

using PngBytes = std::span<const std::uint8_t>;

constexpr std::string_view kPngSignature = "\x89PNG\r\n\x1A\n";
/// A chunk's length, type and checksum.
constexpr std::size_t kChunkFrame = 12;
constexpr std::size_t kDepthAt = 24, kColorTypeAt = 25, kHeaderEnd = 33;
constexpr std::uint8_t kGreyType = 0, kRgbType = 2, kPaletteType = 3;

std::string_view as_text(PngBytes bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

std::uint32_t big_endian(PngBytes bytes) {
  return std::uint32_t{bytes[0]} << 24 | std::uint32_t{bytes[1]} << 16 | std::uint32_t{bytes[2]} << 8 | bytes[3];
}

std::uint32_t checksum_of(std::string_view type, PngBytes body) {
  const uLong start = crc32_z(0, reinterpret_cast<const Bytef*>(type.data()), type.size());
  return static_cast<std::uint32_t>(body.empty() ? start : crc32_z(start, body.data(), body.size()));
}

void append_chunk(std::vector<std::uint8_t>& png, std::string_view type, PngBytes body) {
  const auto append_number = [&](std::size_t number) {
    for (const int shift : {24, 16, 8, 0}) png.push_back(static_cast<std::uint8_t>(number >> shift));
  };
  append_number(body.size());
  png.insert(png.end(), type.begin(), type.end());
  png.insert(png.end(), body.begin(), body.end());
  append_number(checksum_of(type, body));
}

struct PngChunks {
  PngBytes palette{};
  PngBytes transparency{};
  /// Whole chunks, with their frames.
  std::vector<PngBytes> pixels{};
};

PngChunks find_chunks(PngBytes png) {
  if (png.size() < kHeaderEnd) fail("the PNG is cut off");
  PngChunks found;
  for (PngBytes rest = png.subspan(kHeaderEnd);;) {
    if (rest.size() < kChunkFrame || big_endian(rest) > rest.size() - kChunkFrame) fail("the PNG is cut off");
    const PngBytes chunk = rest.first(kChunkFrame + big_endian(rest)), body = chunk.subspan(8, big_endian(rest));
    rest = rest.subspan(chunk.size());
    const std::string_view type = as_text(chunk.subspan(4, 4));
    const std::uint32_t checksum = big_endian(chunk.last(4));
    // An ancillary chunk starts with a small letter. One whose checksum fits "tRNS" is that, with a damaged name.
    if (type[0] >= 'a' && type[0] <= 'z' && type != "tRNS" && checksum != checksum_of("tRNS", body)) continue;
    if (checksum != checksum_of(type, body))
      fail("the PNG is corrupt: the checksum of its chunk " + in_quotes(type) + " is wrong");
    if (type == "IEND") return found;
    if (type == "IDAT") {
      found.pixels.push_back(chunk);
    } else if (type == "PLTE" || type == "tRNS") {
      PngBytes& kept = type == "PLTE" ? found.palette : found.transparency;
      if (kept.empty()) kept = body;
    } else {
      fail("the PNG is corrupt: it has an unexpected chunk " + in_quotes(type));
    }
  }
}

/// A sample for each channel, of which only the image's own depth counts.
void append_color_key(std::vector<std::uint8_t>& png, PngBytes stated, std::size_t channels, int depth) {
  if (stated.size() != 2 * channels) fail("the PNG is corrupt: its transparent colour has the wrong size");
  std::vector<std::uint8_t> key(stated.begin(), stated.end());
  for (std::size_t i = 0; depth < 16 && i < key.size(); ++i) {
    key[i] = static_cast<std::uint8_t>(i % 2 == 0 ? 0 : key[i] & ((1 << depth) - 1));
  }
  append_chunk(png, "tRNS", key);
}

}  // namespace

void check_png_start(PngBytes png) {
  const std::string_view text = as_text(png);
  if (text.empty()) fail("the file is empty");
  if (!text.starts_with(kPngSignature)) fail("not a PNG image");
  if (text.size() >= 16 && text.substr(12, 4) == "CgBI") {
    fail(
        "it is Apple's CgBI form of PNG, which Xcode makes for iOS; use the original, or turn off \"Compress PNG "
        "Files\"",
        ErrorCode::unsupported);
  }
}

std::vector<std::uint8_t> essential_png_chunks(PngBytes png) {
  const PngChunks found = find_chunks(png);
  const int depth = png[kDepthAt];
  const std::uint8_t color_type = png[kColorTypeAt];
  std::vector<std::uint8_t> kept(png.begin(), png.begin() + kHeaderEnd);
  if (color_type == kPaletteType) {
    // No pixel can name an entry past these.
    const std::size_t entries = std::min(found.palette.size() / 3, std::size_t{1} << depth);
    if (entries == 0) fail("the PNG is corrupt: it has no palette");
    append_chunk(kept, "PLTE", found.palette.first(3 * entries));
    const PngBytes alphas = found.transparency.first(std::min(found.transparency.size(), entries));
    if (!alphas.empty()) append_chunk(kept, "tRNS", alphas);
  } else if (!found.transparency.empty() && (color_type == kGreyType || color_type == kRgbType)) {
    append_color_key(kept, found.transparency, color_type == kGreyType ? 1 : 3, depth);
  }
  for (const PngBytes chunk : found.pixels) kept.insert(kept.end(), chunk.begin(), chunk.end());
  append_chunk(kept, "IEND", {});
  return kept;
}

}  // namespace carom::io
