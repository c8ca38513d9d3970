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
constexpr std::size_t kOffsets = 20'000;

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

// A lumpy disc, or just its rim. Overlaps with a rim are far apart and easily missed.
std::vector<std::uint8_t> lumpy_sprite(int side, bool hollow) {
  std::vector<std::uint8_t> rgba;
  const double middle = (side - 1) / 2.0;
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double rim = side * (0.42 + 0.08 * std::sin(5 * std::atan2(y - middle, x - middle)));
      const double inside = rim - std::hypot(x - middle, y - middle);
      rgba.insert(rgba.end(), 4, inside >= 0 && (!hollow || inside < 4) ? 255 : 0);
    }
  }
  return rgba;
}

/// pygame times itself, in a process of its own, so it and Carom take turns by the round.
class Pygame {
 public:
  struct Run {
    double ms = 0;
    std::size_t count = 0;
    double idle_ms = 0;
  };

  Pygame(const char* job, int width, int height, std::span<const std::uint8_t> rgba, std::span<const Pixel> offsets)
      : input_(std::filesystem::temp_directory_path() / ("carom-bench-" + std::to_string(std::random_device()()))),
        command_(CAROM_PYGAME_PEER " " + std::string(job) + " " + std::to_string(width) + " " + std::to_string(height) +
                 " " + std::to_string(kRunsPerRound) + " < '" + input_.string() + "'") {
    std::ofstream file(input_, std::ios::binary);
    for (const auto bytes : {std::as_bytes(rgba), std::as_bytes(offsets)}) {
      file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    }
  }
  Pygame(const Pygame&) = delete;
  Pygame& operator=(const Pygame&) = delete;
  ~Pygame() {
    std::error_code ignored;
    std::filesystem::remove(input_, ignored);
  }

  Run run() const {
    std::FILE* output = popen(command_.c_str(), "r");
    Run result;
    require(output && std::fscanf(output, "%lf %zu %lf", &result.ms, &result.count, &result.idle_ms) == 3,
            "running " + command_);
    pclose(output);
    return result;
  }

 private:
  std::filesystem::path input_;
  std::string command_;
};

void image_to_mask(const Settings& settings) {
  const std::vector<std::uint8_t> rgba = landscape();
  const Pygame pygame("image", kWidth, kHeight, rgba, {});
  std::vector<double> ours, theirs;
  for (int round = 0; round < kRounds; ++round) {
    const Pygame::Run peer = pygame.run();
    theirs.push_back(peer.ms);
    Mask mask;
    for (int i = 0; i < kRunsPerRound; ++i) {
      ours.push_back(
          milliseconds([&] { mask = value_of(Mask::from_rgba(rgba, kWidth, kHeight, {.isa = settings.isa})); }));
    }
    require(mask.solid_count() == peer.count, "Carom and pygame find as many solid pixels");
  }
  report("image", "pygame", {median(ours), median(theirs)});
}

// At random offsets where the images meet. "Net" is pygame's time less that of calls which look at no pixel.
void race_mask_overlap(const std::string& name, int side, bool hollow) {
  const std::vector<std::uint8_t> rgba = lumpy_sprite(side, hollow);
  const Shape sprite = value_of(Mask::from_rgba(rgba, side, side));
  std::mt19937 engine(1);
  std::uniform_int_distribution<int> step(1 - side, side - 1);
  std::vector<Pixel> offsets(kOffsets);
  std::vector<Pose> poses;
  for (Pixel& offset : offsets) {
    offset = {step(engine), step(engine)};
    poses.push_back({{static_cast<float>(offset.x), static_cast<float>(offset.y)}});
  }
  const Pygame pygame("overlap", side, side, rgba, offsets);
  std::vector<double> ours, theirs, net;
  for (int round = 0; round < kRounds; ++round) {
    const Pygame::Run peer = pygame.run();
    theirs.push_back(peer.ms), net.push_back(peer.ms - peer.idle_ms);
    for (int i = 0; i < kRunsPerRound; ++i) {
      std::size_t hits = 0;
      ours.push_back(milliseconds([&] {
        for (const Pose& pose : poses) hits += overlaps(sprite, {}, sprite, pose).value() ? 1 : 0;
      }));
      require(hits == peer.count, "Carom and pygame find as many overlaps");
    }
  }
  report(name, "pygame", {median(ours), median(theirs)});
  report(name, "pygame, net", {median(ours), median(net)});
  report(name, median(ours) * 1e6 / kOffsets, "ns a pair");
}

void race_masks(const Settings& settings) {
  if (settings.wants("image")) image_to_mask(settings);
  for (const auto& [name, side, hollow] :
       {std::tuple("overlap-24", 24, false), {"overlap-256", 256, false}, {"outline-256", 256, true}}) {
    if (settings.wants(name)) race_mask_overlap(name, side, hollow);
  }
}

const Topic masks("masks", "a 1920 x 1080 image to a mask; overlaps() on 20,000 pairs of sprites", race_masks);

}  // namespace
}  // namespace carom::bench
