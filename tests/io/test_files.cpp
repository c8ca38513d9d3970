#include "test_files.hpp"

#include <zlib.h>

#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace carom::test {
namespace {

struct Pass {
  int x, y, step_x, step_y;
};

std::string packed_row(const PngImage& image, int y, const Pass& pass) {
  const int channels = channel_count(image.color);
  std::string row;
  int bits = 0;
  for (int x = pass.x; x < image.width; x += pass.step_x) {
    for (int channel = 0; channel < channels; ++channel) {
      const int sample = image.samples.at((y * image.width + x) * channels + channel);
      for (int bit = image.depth - 1; bit >= 0; --bit, ++bits) {
        if (bits % 8 == 0) row += '\0';
        row.back() = static_cast<char>(row.back() | ((sample >> bit) & 1) << (7 - bits % 8));
      }
    }
  }
  return row;
}

}  // namespace

std::string deflated(const std::string& bytes) {
  uLongf size = compressBound(bytes.size());
  std::string out(size, '\0');
  compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
  return out.substr(0, size);
}

TempFolder::TempFolder() {
  do {
    path_ = std::filesystem::temp_directory_path() / ("carom test " + std::to_string(std::random_device()()));
  } while (!std::filesystem::create_directory(path_));
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path TempFolder::write(const std::string& name, std::string_view bytes) const {
  std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  if (!(std::ofstream(file, std::ios::binary) << bytes << std::flush)) throw std::runtime_error("cannot write " + name);
  return file;
}

std::string read_file(const std::filesystem::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) throw std::runtime_error("cannot open " + file.string());
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return bytes.str();
}

int channel_count(PngColor color) {
  if (color == PngColor::rgba) return 4;
  if (color == PngColor::rgb) return 3;
  return color == PngColor::grey_alpha ? 2 : 1;
}

std::string big_endian(std::uint32_t value, int byte_count) {
  std::string bytes;
  for (int i = byte_count - 1; i >= 0; --i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

std::string png_chunk(const std::string& type, const std::string& body) {
  const std::string checked = type + body;
  const uLong crc = crc32(0, reinterpret_cast<const Bytef*>(checked.data()), static_cast<uInt>(checked.size()));
  return big_endian(static_cast<std::uint32_t>(body.size()), 4) + checked +
         big_endian(static_cast<std::uint32_t>(crc), 4);
}

std::string png_header(const PngImage& image) {
  return "\x89PNG\r\n\x1A\n" +
         png_chunk("IHDR", big_endian(image.width, 4) + big_endian(image.height, 4) + big_endian(image.depth, 1) +
                               big_endian(static_cast<int>(image.color), 1) + big_endian(image.interlaced ? 1 : 0, 3));
}

std::string encode_png(const PngImage& image) {
  const std::vector<Pass> whole = {{0, 0, 1, 1}};
  const std::vector<Pass> adam7 = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                   {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
  std::string rows;
  for (const Pass& pass : image.interlaced ? adam7 : whole) {
    for (int y = pass.y; y < image.height && pass.x < image.width; y += pass.step_y) {
      rows += '\0';  // No filter.
      rows += packed_row(image, y, pass);
    }
  }
  std::string png = png_header(image);
  if (!image.palette.empty()) png += png_chunk("PLTE", image.palette);
  if (!image.transparency.empty()) png += png_chunk("tRNS", image.transparency);
  return png + png_chunk("IDAT", deflated(rows)) + png_chunk("IEND", "");
}

std::string sprite_png(const std::vector<std::string>& rows) {
  PngImage image{.width = static_cast<int>(rows.at(0).size()), .height = static_cast<int>(rows.size())};
  for (const std::string& row : rows) {
    for (const char c : row)
      image.samples.insert(image.samples.end(), {255, c == 'm' ? 0 : 255, 255, c == '.' ? 0 : 255});
  }
  return encode_png(image);
}

}  // namespace carom::test
