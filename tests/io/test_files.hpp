// Files for tests to read: a scratch folder, and a PNG writer that shares no code with the decoder.
#pragma once
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace carom::test {

/// A new, empty folder that is removed with this object.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  /// Makes any folders that `name` needs, and returns the file's path.
  std::filesystem::path write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& file);

enum class PngColor : std::uint8_t { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

struct PngImage {
  int width = 0;
  int height = 0;
  PngColor color = PngColor::rgba;
  int depth = 8;
  bool interlaced = false;
  /// Every channel of every pixel, row by row.
  std::vector<int> samples{};
  /// The bodies of the PLTE and tRNS chunks, each left out if empty.
  std::string palette{};
  std::string transparency{};
};

int channel_count(PngColor color);
std::string big_endian(std::uint32_t value, int byte_count);
/// In zlib's format.
std::string deflated(const std::string& bytes);
std::string png_chunk(const std::string& type, const std::string& body);
/// The signature and the IHDR chunk.
std::string png_header(const PngImage& image);
std::string encode_png(const PngImage& image);
/// From rows of '#' for opaque white, 'm' for opaque magenta and '.' for clear.
std::string sprite_png(const std::vector<std::string>& rows);

}  // namespace carom::test
