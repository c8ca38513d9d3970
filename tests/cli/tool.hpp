#pragma once
#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "expectations.hpp"
#include "test_files.hpp"

namespace carom::test {

struct Outcome {
  int exit_code = -1;
  std::string out;
  std::string err;
};

/// Exit code 2, nothing on standard output, and one line on standard error that holds all the words.
testing::AssertionResult refused(const Outcome& outcome, const std::vector<std::string>& words);

/// Runs the carom tool in a folder of its own.
class Tool : public testing::Test {
 protected:
  /// `arguments` go through the shell, after any `prelude` of its commands.
  Outcome run(const std::string& arguments, const std::string& prelude = "") const;
  /// Writes scene.json with these bodies.
  void write_bodies(const std::string& bodies) const;

  TempFolder folder_;
};

struct RgbaImage {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> bytes;

  int alpha(int x, int y) const { return pixel(x, y)[3]; }
  int rgb(int x, int y) const { return pixel(x, y)[0] << 16 | pixel(x, y)[1] << 8 | pixel(x, y)[2]; }
  const std::uint8_t* pixel(int x, int y) const { return &bytes.at(std::size_t{4} * (y * width + x)); }
};

/// A second opinion: Carom itself reads and writes with libspng.
RgbaImage read_with_libpng(const std::filesystem::path& file);

}  // namespace carom::test
