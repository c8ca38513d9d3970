// Does small pieces of work on each instruction set, between two marks that count.py finds in qemu's log.
// For each it prints, between tabs: the row, what it counts by and how many of those, the instruction set, and a
// digest.
#include <carom/carom.hpp>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <numeric>

#include "../triangles.hpp"

namespace {
volatile bool counting = false;
}

extern "C" [[gnu::noinline]] void start_counting() { counting = true; }
extern "C" [[gnu::noinline]] void stop_counting() { counting = false; }

namespace carom::bench {
namespace {

void must(const Status& status) {
  if (status) return;
  std::fprintf(stderr, "bench: failed: %s\n", std::string(status.message()).c_str());
  std::exit(EXIT_FAILURE);
}

template <class T>
T must(Result<T> result) {
  must(result.status());
  return std::move(result).value();
}

/// The first run is not counted, as it fills buffers and indexes.
void count(const char* row, const char* unit, std::size_t units, Isa isa, const std::function<void()>& work,
           const std::function<std::size_t()>& digest) {
  work();
  start_counting();
  work();
  stop_counting();
  std::printf("%s\t%s\t%zu\t%s\t%zu\n", row, unit, units, isa_name(isa), digest());
}

void count_batches(Isa isa) {
  constexpr std::size_t kShapes = 4096;
  Dice dice(1);
  std::vector<float> x, y, size;
  for (std::size_t i = 0; i < kShapes; ++i) {
    x.push_back(dice.between(0, 1024));
    y.push_back(dice.between(0, 1024));
    size.push_back(dice.between(4, 12));
  }
  std::vector<std::uint32_t> hits(kShapes);
  std::size_t found = 0;
  const auto digest = [&] {
    return std::accumulate(hits.begin(), hits.begin() + static_cast<std::ptrdiff_t>(found), found);
  };
  const auto one_against_many = [&](const char* row, auto shape, const Batch& many) {
    count(
        row, "shape", kShapes, isa,
        [&] {
          found = must(find_overlaps(shape, {512, 512}, many, hits, {.isa = isa}));
        },
        digest);
  };
  one_against_many("circle-circles", Circle{32}, Batch::circles(x, y, size));
  one_against_many("circle-boxes", Circle{32}, Batch::boxes(x, y, size, size));
  one_against_many("box-circles", Box{64, 64}, Batch::circles(x, y, size));
  one_against_many("box-boxes", Box{64, 64}, Batch::boxes(x, y, size, size));
}

void count_image(Isa isa) {
  constexpr int kWidth = 512, kHeight = 32;
  std::vector<std::uint8_t> rgba(std::size_t{4} * kWidth * kHeight);
  for (std::size_t i = 0; i < rgba.size(); ++i) rgba[i] = i / 400 % 2 == 0 ? 255 : 0;
  Mask mask;
  count(
      "image-to-mask", "pixel", rgba.size() / 4, isa,
      [&] { mask = must(Mask::from_rgba(rgba, kWidth, kHeight, {.isa = isa})); }, [&] { return mask.solid_count(); });
}

// As dense as the standard workload of the same name.
void count_frame(const char* row, const Shape& shape, float side, Isa isa) {
  Dice dice(2);
  World world({.isa = isa});
  std::vector<Vec2> now(4000), next;
  std::vector<BodyId> ids;
  for (Vec2& position : now) {
    position = dice.within({side, side});
    next.push_back(position + dice.either_way(2));
    ids.push_back(must(world.add({.shape = shape, .position = position})));
  }
  const auto frame = [&] {
    now.swap(next);
    must(world.set_positions(ids, now));
    must(world.detect({.contacts = false, .events = false}));
  };
  const auto digest = [&] {
    std::size_t sum = 0;
    for (const Pair& pair : world.pairs()) sum += pair.a.index * ids.size() + pair.b.index;
    return sum;
  };
  count(row, "body", ids.size(), isa, frame, digest);
}

void count_mesh_rays(Isa isa) {
  Triangles ball;
  add_bumpy_ball(ball, 25, {}, 1);
  World3 world({.isa = isa});
  must(world.add({.shape = must(Mesh::from_triangles(ball.vertices, ball.indices))}));
  Dice dice(3);
  const std::vector<Segment3> segments = random_segments(dice, 512, 1.5f);
  std::vector<std::optional<Hit3>> hits(segments.size());
  const auto digest = [&] {
    std::size_t sum = 0;
    for (const std::optional<Hit3>& hit : hits) sum = sum * 31 + (hit ? hit->triangle + 1 : 0);
    return sum;
  };
  count(
      "mesh-rays", "segment", segments.size(), isa, [&] { must(world.cast_rays(segments, hits)); }, digest);
}

}  // namespace
}  // namespace carom::bench

int main() {
  using namespace carom;
  for (const Isa isa : supported_isas()) {
    bench::count_batches(isa);
    bench::count_image(isa);
    bench::count_frame("pairs-swarm", Box{24, 24}, 3277, isa);
    bench::count_frame("pairs-circles", Circle{8}, 1638, isa);
    bench::count_mesh_rays(isa);
  }
}
