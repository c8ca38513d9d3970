// Times frames of moving circles on the device and on one CPU thread, by turns.
//
// Usage: carom_gpu_bench [THREADS [MOST_BODIES]]. THREADS is for the CPU's share of the device's frames; 1 by default.
#include <algorithm>
#include <carom/gpu.hpp>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <random>

namespace {

using namespace carom;

constexpr DetectOptions kPairsOnly{.contacts = false, .events = false};
constexpr const char* kColumns[] = {"move", "pack", "upload", "compute", "read back", "finish", "frame", "CPU frame"};
using Row = std::array<double, std::size(kColumns)>;

void require(const Status& status) {
  if (status) return;
  std::fprintf(stderr, "carom_gpu_bench: %s\n", status.message().c_str());
  std::exit(2);
}

template <class Work>
double milliseconds(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  require(work());
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

// The same whatever the order.
std::uint64_t digest(std::span<const Pair> pairs) {
  std::uint64_t sum = 0;
  for (const auto [a, b] : pairs)
    sum += (a.index * 0x9E3779B97F4A7C15 >> 9 | 1) * (b.index * 0xBF58476D1CE4E5B9 >> 7 | 1);
  return sum;
}

// As dense as the `circles` of the other benchmarks.
Row race(gpu::Detector& detector, std::size_t count, int threads) {
  std::mt19937 engine(1);
  const auto uniform = [&](float low, float high) { return std::uniform_real_distribution(low, high)(engine); };
  const float side = 8192 * std::sqrt(static_cast<float>(count) / 1e5f);
  World on_device({.threads = threads}), on_cpu;
  std::vector<BodyId> ids;
  std::vector<Vec2> positions, velocities;
  while (ids.size() < count) {
    const Body body{Circle{uniform(4, 12)}, {uniform(0, side), uniform(0, side)}};
    ids.push_back(on_device.add(body).value()), on_cpu.add(body);
    positions.push_back(body.position), velocities.push_back({uniform(-2, 2), uniform(-2, 2)});
  }
  std::vector<Row> frames;
  for (int frame = -2; frame < 7; ++frame) {
    for (std::size_t i = 0; i < count; ++i) positions[i] += velocities[i];
    const double move = milliseconds([&] { return on_device.set_positions(ids, positions); });
    const double collect = milliseconds([&] { return detector.collect(on_device, kPairsOnly); });
    const double cpu = milliseconds([&] { return on_cpu.set_positions(ids, positions); }) +
                       milliseconds([&] { return on_cpu.detect(kPairsOnly); });
    const gpu::Report it = detector.report();
    if (it.used_cpu || digest(on_device.pairs()) != digest(on_cpu.pairs())) {
      require({ErrorCode::invalid_argument, "the device did not find the CPU's pairs"});
    }
    if (frame >= 0)
      frames.push_back(
          {move, it.pack_ms, it.upload_ms, it.compute_ms, it.read_back_ms, it.finish_ms, move + collect, cpu});
  }
  Row medians;
  for (std::size_t i = 0; i < medians.size(); ++i) {
    std::sort(frames.begin(), frames.end(), [i](const Row& a, const Row& b) { return a[i] < b[i]; });
    medians[i] = frames[frames.size() / 2][i];
  }
  return medians;
}

}  // namespace

int main(int argc, char** argv) {
  const int threads = argc > 1 ? std::atoi(argv[1]) : 1;
  const std::size_t most = argc > 2 ? std::strtoull(argv[2], nullptr, 10) : 10'000'000;
  gpu::Detector detector;
  require(detector.status());
  const gpu::DeviceInfo device = detector.device();
  std::printf("%s%s; median ms\n%10s", device.name.c_str(),
              device.is_software ? ": a software driver, so these are not a GPU's times" : "", "circles");
  for (const char* column : kColumns) std::printf(" %9s", column);
  std::printf("%s\n", device.is_software ? "" : "     ratio");
  for (std::size_t count = 100'000; count <= most; count *= 10) {
    const Row row = race(detector, count, threads);
    std::printf("%10zu", count);
    for (const double ms : row) std::printf(" %9.2f", ms);
    if (!device.is_software) std::printf(" %9.2f", row.back() / row[row.size() - 2]);
    std::printf("\n");
  }
}
