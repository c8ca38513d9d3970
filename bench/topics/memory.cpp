#include <algorithm>
#include <new>

#include "harness.hpp"
#include "workloads.hpp"

namespace carom::bench {
namespace {

class Meter final : public Allocator {
 public:
  void* allocate(std::size_t bytes, std::size_t alignment) override {
    live_ += bytes;
    peak_ = std::max(peak_, live_);
    return ::operator new (bytes, std::align_val_t{alignment}, std::nothrow);
  }
  void deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    live_ -= bytes;
    ::operator delete (block, std::align_val_t{alignment});
  }
  double peak() const { return static_cast<double>(peak_); }

 private:
  std::size_t live_ = 0;
  std::size_t peak_ = 0;
};

void bytes_a_body(const Settings& settings, const std::string& name) {
  Crowd crowd(make_workload(name));
  const auto peak_with = [&](const DetectOptions& options) {
    Meter meter;
    World world({.threads = settings.threads, .isa = settings.isa, .allocator = &meter});
    std::vector<BodyId> ids(crowd.bodies().size());
    require(world.add(crowd.bodies(), ids));
    for (int frame = 0; frame < 10; ++frame) {
      crowd.advance();
      require(world.set_positions(std::span(ids).first(crowd.positions().size()), crowd.positions()));
      require(world.detect(options));
    }
    return meter.peak() / static_cast<double>(ids.size());
  };
  report(name, peak_with({.contacts = false, .events = false}), "bytes a body for pairs");
  report(name, peak_with({}), "bytes a body with contacts and events");
}

void refuse_pile(const Settings& settings) {
  Meter meter;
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
  Meter meter;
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

void measure(const Settings& settings) {
  for (const char* name : {"swarm", "circles", "mixed", "resting", "million"}) {
    if (settings.wants(name)) bytes_a_body(settings, name);
  }
  if (settings.wants("pile")) refuse_pile(settings);
  if (settings.wants("map")) bytes_a_cell();
}

const Topic memory("memory", "the most that a world holds at once, results included", measure);

}  // namespace
}  // namespace carom::bench
