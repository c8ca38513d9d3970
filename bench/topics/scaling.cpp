// How a frame's cost varies: from frame to frame, with the number of bodies, and with the number of cores.
#include <algorithm>

#include "crowd.hpp"
#include "meters.hpp"

namespace carom::bench {
namespace {

std::vector<double> thousand_frames(const Settings& settings, const std::string& name) {
  Crowd crowd(make_workload(name));
  Follower follower(crowd, {.isa = settings.isa});
  std::vector<double> times;
  for (int frame = -5; frame < 1000; ++frame) {
    crowd.advance();
    const double ms = cpu_milliseconds([&] { follower.frame(kPairsOnly); });
    if (frame >= 0) times.push_back(ms);
  }
  return times;
}

// A virtual machine's pauses count as CPU time. They fall on other frames in a replay, while Carom's own do not.
void measure_spikes(const Settings& settings) {
  const auto slowest = [](const std::vector<double>& times) {
    return *std::max_element(times.begin(), times.end()) / median(times);
  };
  for (const char* name : {"swarm", "circles", "resting", "churn"}) {
    if (!settings.wants(name)) continue;
    const std::vector<double> first = thousand_frames(settings, name);
    std::vector<double> lesser = thousand_frames(settings, name);
    for (std::size_t i = 0; i < first.size(); ++i) lesser[i] = std::min(lesser[i], first[i]);
    report(name, median(first), "ms, median");
    report(name, slowest(first), "slowest over median");
    report(name, slowest(lesser), "the same, each frame's better of two runs");
  }
}

struct FrameCost {
  Times times;
  double carom_bytes;
  double grid_bytes;
};

FrameCost cost_of(const Settings& settings, const std::string& name) {
  MemoryMeter meter;
  Crowd crowd(make_workload(name));
  Follower follower(crowd, {.isa = settings.isa, .allocator = &meter});
  Grid grid = crowd.tuned_grid();
  std::span<const IndexPair> candidates;
  const Times times = run({.carom = [&] { follower.frame(kPairsOnly); },
                           .peer = [&] { candidates = grid.find_pairs(crowd.boxes()); },
                           .prepare = [&] { crowd.advance(); }});
  follower.require_pairs_among(candidates, "the grid");
  return {times, meter.peak(), static_cast<double>(grid.bytes())};
}

void measure_growth(const Settings& settings) {
  const FrameCost few = cost_of(settings, "swarm"), many = cost_of(settings, "million");
  report("time", many.times.carom / few.times.carom, "times for Carom");
  report("time", many.times.peer / few.times.peer, "times for the grid");
  report("memory", many.carom_bytes / few.carom_bytes, "times for Carom");
  report("memory", many.grid_bytes / few.grid_bytes, "times for the grid");
}

void measure_serial_share(const Settings& settings) {
  const auto measure = [&](const std::string& row, const std::string& workload, const DetectOptions& options) {
    if (!settings.wants(row)) return;
    SerialMeter meter;
    Crowd crowd(make_workload(workload));
    Follower follower(crowd, {.threads = SerialMeter::kThreads, .isa = settings.isa, .jobs = &meter});
    meter.report_on(
        row, [&] { crowd.advance(); }, [&] { follower.frame(options); });
  };
  for (const char* name : {"sprites", "swarm", "million"}) measure(name, name, kPairsOnly);
  measure("contacts", "circles", {});
  measure("art", "art", {});
}

const Topic spikes("spikes", "the slowest of 1,000 frames, in CPU time", measure_spikes);
const Topic growth("growth", "how a frame's cost grows from 100,000 bodies to a million", measure_growth);
const Topic serial("serial",
                   "the share of a frame that runs outside jobs; art and contacts (circles) are default frames",
                   measure_serial_share);

}  // namespace
}  // namespace carom::bench
