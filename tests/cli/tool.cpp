#include "tool.hpp"

#include <png.h>
#include <sys/wait.h>

#include <cstdio>
#include <cstdlib>
#include <stdexcept>

namespace carom::test {

testing::AssertionResult refused(const Outcome& outcome, const std::vector<std::string>& words) {
  if (outcome.exit_code != 2 || !outcome.out.empty() || outcome.err.find('\n') + 1 != outcome.err.size()) {
    return testing::AssertionFailure() << "exit " << outcome.exit_code << ", out: " << outcome.out.substr(0, 200)
                                       << ", err: " << outcome.err;
  }
  return mentions(outcome.err, words);
}

Outcome Tool::run(const std::string& arguments, const std::string& prelude) const {
  const TempFolder streams;
  const std::filesystem::path out = streams.path() / "out";
  const std::filesystem::path err = streams.path() / "err";
  const std::string command = "cd '" + folder_.path().string() + "'\n" + prelude + "\n'" CAROM_TOOL "' >'" +
                              out.string() + "' 2>'" + err.string() + "' " + arguments;
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out), read_file(err)};
}

void Tool::write_bodies(const std::string& bodies) const {
  folder_.write("scene.json", "{\"bodies\": [" + bodies + "]}");
}

RgbaImage read_with_libpng(const std::filesystem::path& file) {
  std::FILE* stream = std::fopen(file.c_str(), "rb");
  if (stream == nullptr) throw std::runtime_error("cannot open " + file.string());
  // With no error handler, libpng aborts on a bad file, which fails the test.
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, stream);
  png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_STRIP_16 | PNG_TRANSFORM_GRAY_TO_RGB, nullptr);

  RgbaImage image{
      static_cast<int>(png_get_image_width(png, info)), static_cast<int>(png_get_image_height(png, info)), {}};
  const int channels = png_get_channels(png, info);
  for (int y = 0; y < image.height; ++y) {
    const png_byte* pixel = png_get_rows(png, info)[y];
    for (int x = 0; x < image.width; ++x, pixel += channels) {
      for (int channel = 0; channel < 4; ++channel) image.bytes.push_back(channel < channels ? pixel[channel] : 255);
    }
  }
  png_destroy_read_struct(&png, &info, nullptr);
  std::fclose(stream);
  return image;
}

}  // namespace carom::test
