// The C++ side of the bindings' benchmarks, which take turns with it frame by frame.
//
// Usage: carom_frames box|circle COUNT. It reads a float for each body's width, and then for each frame two for each
// body's position. For each frame it prints the milliseconds and the count of pairs.
#include <carom/carom.hpp>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const bool round = argv[1] == std::string("circle");
  std::vector<float> widths(std::stoul(argv[2]));
  std::vector<carom::Vec2> positions(widths.size());
  const auto read = [](auto& items) {
    return std::fread(items.data(), sizeof items[0], items.size(), stdin) == items.size();
  };
  if (!read(widths)) return 2;
  carom::World world;
  std::vector<carom::BodyId> ids;
  for (const float width : widths) {
    ids.push_back(world.add({round ? carom::Shape(carom::Circle{width / 2}) : carom::Box{width, width}}).value());
  }
  while (read(positions)) {
    const auto start = std::chrono::steady_clock::now();
    if (!world.set_positions(ids, positions) || !world.detect({.contacts = false, .events = false})) return 1;
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    std::printf("%f %zu\n", taken.count(), world.pairs().size());
    std::fflush(stdout);
  }
}
