#include <cmath>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>

#include "harness.hpp"

namespace carom::bench {
namespace {

constexpr int kWidth = 1920, kHeight = 1080;
constexpr int kRounds = 5, kRunsPerRound = 15;

// Rolling ground, with caves in it.
std::vector<std::uint8_t> landscape() {
  std::vector<std::uint8_t> rgba;
  for (int y = 0; y < kHeight; ++y) {
    for (int x = 0; x < kWidth; ++x) {
      const bool solid = y > 400 + 200 * std::sin(x / 150.0) && std::sin(x / 40.0) * std::sin(y / 30.0) < 0.7;
      rgba.insert(rgba.end(), {120, 80, 40, static_cast<std::uint8_t>(solid ? 255 : 0)});
    }
  }
  return rgba;
}

struct PygameRun {
  double ms = 0;
  std::size_t solid_count = 0;
};

PygameRun run_pygame(const std::filesystem::path& pixels) {
  const std::string command = CAROM_PYGAME_PEER " " + std::to_string(kWidth) + " " + std::to_string(kHeight) + " " +
                              std::to_string(kRunsPerRound) + " < '" + pixels.string() + "'";
  std::FILE* output = popen(command.c_str(), "r");
  PygameRun result;
  require(output && std::fscanf(output, "%lf %zu", &result.ms, &result.solid_count) == 2, "running " + command);
  pclose(output);
  return result;
}

// pygame times itself, in a process of its own, so the two take turns by the round.
void image_to_mask(const Settings& settings) {
  const std::vector<std::uint8_t> rgba = landscape();
  const std::filesystem::path pixels =
      std::filesystem::temp_directory_path() / ("carom-bench-" + std::to_string(std::random_device()()) + ".rgba");
  std::ofstream(pixels, std::ios::binary)
      .write(reinterpret_cast<const char*>(rgba.data()), static_cast<std::streamsize>(rgba.size()));
  std::vector<double> ours, theirs;
  for (int round = 0; round < kRounds; ++round) {
    const PygameRun pygame = run_pygame(pixels);
    theirs.push_back(pygame.ms);
    Mask mask;
    for (int i = 0; i < kRunsPerRound; ++i) {
      ours.push_back(
          milliseconds([&] { mask = value_of(Mask::from_rgba(rgba, kWidth, kHeight, {.isa = settings.isa})); }));
    }
    require(mask.solid_count() == pygame.solid_count, "Carom and pygame find as many solid pixels");
  }
  std::filesystem::remove(pixels);
  report("image", "pygame", {median(ours), median(theirs)});
}

const Topic masks("masks", "a 1920 x 1080 image to a mask", image_to_mask);

}  // namespace
}  // namespace carom::bench
