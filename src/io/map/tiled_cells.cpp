#include "io/map/tiled_cells.hpp"
#include "io/base64.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <memory>
#include <span>

#include "io/json_fields.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr std::size_t kCellBytes = 4;

void check_count(std::size_t found, std::size_t count) {
  if (found == count) return;
  fail("the data holds " + std::to_string(found) + " cells, but the size needs " + std::to_string(count));
}

/// Some exporters write flipped tiles as negative numbers.
std::uint32_t read_gid(const Json& json) {
  return static_cast<std::uint32_t>(
      map_integer(json, std::numeric_limits<std::int32_t>::min(), std::numeric_limits<std::uint32_t>::max()));
}

std::vector<std::uint32_t> from_csv(std::string_view text, std::size_t count) {
  constexpr std::string_view kSeparators = ", \t\r\n";
  std::vector<std::uint32_t> cells;
  cells.reserve(std::min(count, text.size()));
  for (std::size_t at = text.find_first_not_of(kSeparators); at < text.size();
       at = text.find_first_not_of(kSeparators, at)) {
    const std::string_view word = text.substr(at, text.find_first_of(kSeparators, at) - at);
    std::uint32_t gid = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), gid);
    if (error != std::errc() || end != word.data() + word.size()) {
      gid =
          within([&] { return "cell " + std::to_string(cells.size()); }, [&] { return read_gid({std::string(word)}); });
    }
    cells.push_back(gid);
    at += word.size();
  }
  return cells;
}

[[noreturn]] void fail_as_too_long(std::size_t room) {
  fail("the compressed data expands past the layer's size of " + std::to_string(room / kCellBytes) + " cells");
}

// Each returns how many bytes it wrote.

std::size_t inflate_into(std::span<const std::uint8_t> packed, std::span<std::uint8_t> out) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  stream.next_in = packed.data();
  stream.avail_in = static_cast<uInt>(packed.size());
  stream.next_out = out.data();
  stream.avail_out = static_cast<uInt>(out.size());
  int result = inflate(&stream, Z_NO_FLUSH);
  if (result == Z_OK && stream.avail_out == 0) {
    // One byte more tells data that is too long from data that lacks only its checksum.
    std::uint8_t spare = 0;
    stream.next_out = &spare;
    stream.avail_out = 1;
    result = inflate(&stream, Z_NO_FLUSH);
    if (stream.avail_out == 0) fail_as_too_long(out.size());
  }
  if (result == Z_MEM_ERROR) throw std::bad_alloc();
  if (result == Z_OK || result == Z_BUF_ERROR) fail("the compressed data is cut off");
  if (result != Z_STREAM_END) {
    fail(std::string("the compressed data is corrupt: ") + (stream.msg != nullptr ? stream.msg : zError(result)));
  }
  return stream.total_out;
}

std::size_t unzstd_into(std::span<const std::uint8_t> packed, std::span<std::uint8_t> out) {
  const std::size_t result = ZSTD_decompress(out.data(), out.size(), packed.data(), packed.size());
  if (ZSTD_isError(result) == 0) return result;
  if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall) fail_as_too_long(out.size());
  if (ZSTD_getErrorCode(result) == ZSTD_error_srcSize_wrong) fail("the compressed data is cut off");
  fail("the compressed data is corrupt: " + ascii_lower(ZSTD_getErrorName(result)));
}

std::vector<std::uint32_t> from_little_endian(std::span<const std::uint8_t> bytes, std::size_t count) {
  if (bytes.size() % kCellBytes != 0) fail("the data is cut off in the middle of a cell");
  check_count(bytes.size() / kCellBytes, count);
  std::vector<std::uint32_t> cells(count);
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint8_t* cell = &bytes[i * kCellBytes];
    cells[i] = cell[0] | cell[1] << 8 | cell[2] << 16 | std::uint32_t{cell[3]} << 24;
  }
  return cells;
}

std::vector<std::uint32_t> from_binary(std::span<const std::uint8_t> bytes, const std::string& compression,
                                       std::size_t count) {
  if (compression.empty()) return from_little_endian(bytes, count);
  if (compression != "zlib" && compression != "gzip" && compression != "zstd") {
    fail("unknown compression " + in_quotes(compression) + "; Tiled has zlib, gzip and zstd");
  }
  // Not zeroed, so a size that the data never fills touches no memory.
  const std::unique_ptr<std::uint8_t[]> room(new std::uint8_t[count * kCellBytes]);
  const std::span<std::uint8_t> out(room.get(), count * kCellBytes);
  return from_little_endian(out.first(compression == "zstd" ? unzstd_into(bytes, out) : inflate_into(bytes, out)),
                            count);
}

}  // namespace

std::vector<std::uint32_t> decode_cells(const Json& data, const Node& layer, std::size_t count) {
  const std::string encoding = layer.word("encoding");
  std::vector<std::uint32_t> cells;
  if (data.as<Json::Array>() != nullptr) {
    cells = read_list(data, read_gid);
  } else if (encoding == "base64") {
    cells = from_binary(from_base64(read_string(data)), layer.word("compression"), count);
  } else if (encoding == "csv" || encoding.empty()) {
    cells = from_csv(read_string(data), count);
  } else {
    fail("unknown encoding " + in_quotes(encoding) + "; Tiled has csv and base64");
  }
  check_count(cells.size(), count);
  return cells;
}

}  // namespace carom::io
