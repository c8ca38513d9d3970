#include <algorithm>

#include "crowd.hpp"
#include "harness.hpp"
#include "meters.hpp"

namespace carom::bench {
namespace {

void bytes_a_body(const Settings& settings, const std::string& name) {
  const auto peak_with = [&](const DetectOptions& options) {
    MemoryMeter meter;
    Crowd crowd(make_workload(name));
    Follower follower(crowd, {.threads = settings.threads, .isa = settings.isa, .allocator = &meter});
    for (int frame = 0; frame < 10; ++frame) {
      crowd.advance();
      follower.frame(options);
    }
    return meter.peak() / static_cast<double>(crowd.bodies().size());
  };
  report(name, peak_with(kPairsOnly), "bytes a body for pairs");
  report(name, peak_with({}), "bytes a body with contacts and events");
}

void refuse_pile(const Settings& settings) {
  MemoryMeter meter;
  World world({.threads = settings.threads, .isa = settings.isa, .allocator = &meter});
  const std::vector<Body> bodies(200'000, {.shape = Circle{1}});
  std::vector<BodyId> ids(bodies.size());
  require(world.add(bodies, ids));
  const double ms =
      milliseconds([&] { require(world.detect().code() == ErrorCode::limit_exceeded, "the pile is refused"); });
  report("pile", ms, "ms to refuse 200,000 bodies on one spot");
  report("pile", meter.peak() / (1 << 20), "MiB");
}

// Every cell is filled, which is the most that a map can cost.
void bytes_a_cell() {
  constexpr int kSide = 4096;
  MemoryMeter meter;
  const TileLayer layers[] = {{carom::Grid::of_cells(16, 16)}};
  const Tile tiles[200];
  TileMap map = value_of(TileMap::create(layers, tiles, &meter));
  std::vector<TileId> row(kSide);
  for (int y = 0; y < kSide; ++y) {
    std::generate(row.begin(), row.end(), [next = y]() mutable { return static_cast<TileId>(1 + next++ % 200); });
    require(map.set_tiles(0, {0, y}, kSide, row));
  }
  World world({.allocator = &meter});
  require(world.add({.shape = map}).status());
  require(world.detect());
  report("map", meter.peak() / kSide / kSide, "bytes a cell of a 4096 by 4096 map");
}

void measure_memory(const Settings& settings) {
  for (const char* name : {"art", "swarm", "circles", "mixed", "resting", "million"}) {
    if (settings.wants(name)) bytes_a_body(settings, name);
  }
  if (settings.wants("pile")) refuse_pile(settings);
  if (settings.wants("map")) bytes_a_cell();
}

const Topic memory("memory", "the most that a world holds at once, results included", measure_memory);

}  // namespace
}  // namespace carom::bench
