#include "shapes/3d/mesh/sah_splitter.hpp"

#include "base/box_lanes.hpp"
#include "shapes/3d/mesh/mesh_data.hpp"

namespace carom {
namespace {

constexpr int kMostBins = 16;

struct Bins {
  int bin_of(const StepBox& box) const { return (box.twice_centre(axis) - low) * scale >> 16; }

  int axis, low, scale;
  StepBox boxes[kMostBins];
  std::uint32_t counts[kMostBins];
};

struct Plane {
  float cost = kFar;
  int axis = 0, bin = 0;
  StepBox first, second;
};

std::span<const StepBox> sample_of(std::span<const StepBox> all, std::span<StepBox> room) {
  const std::size_t count = std::min(room.size(), 48 + all.size() / 32);
  if (all.size() <= count) return all;
  // Golden steps never fall in with a pattern in the order of the triangles.
  for (std::uint32_t i = 0, turn = 0; i < count; ++i, turn += 0x9E3779B9) {
    room[i] = all[static_cast<std::size_t>(std::uint64_t{turn} * all.size() >> 32)];
  }
  return room.first(count);
}

// A leaf costs the same however full it is, so in a short run `round_up` counts whole leaves.
void weigh_planes(const Bins& bins, int count, std::uint32_t total, std::uint32_t round_up, Plane& best) {
  const auto weight = [&](std::uint32_t triangles) { return static_cast<float>((triangles + round_up) & ~round_up); };
  StepBox rest[kMostBins], box = bins.boxes[count - 1];
  for (int bin = count - 1; bin > 0; --bin) box.add(bins.boxes[bin]), rest[bin] = box;
  StepBox before[kMostBins];
  box = bins.boxes[0];
  float least = best.cost;
  int chosen = 0;
  std::uint32_t passed = 0;
  for (int bin = 1; bin < count; box.add(bins.boxes[bin++])) {
    passed += bins.counts[bin - 1];
    before[bin] = box;
    const float cost = (before[bin].area() + 1) * weight(passed) + (rest[bin].area() + 1) * weight(total - passed);
    const bool is_better = (cost < least) & (passed < total);
    chosen = is_better ? bin : chosen;
    least = is_better ? cost : least;
  }
  if (chosen > 0) best = {least, bins.axis, chosen, before[chosen], rest[chosen]};
}

StepBox bounds_of(std::span<const StepBox> boxes) {
  StepBox all = StepBox::none();
  for (const StepBox& box : boxes) all.add(box);
  return all;
}

}  // namespace

Cut cut_by_area(std::span<const StepBox> from, StepBox* to) {
  StepBox room[256];
  const std::span<const StepBox> sample = sample_of(from, room);
  const int count = std::clamp(static_cast<int>(from.size() / 4 + 2), 4, from.size() < 256 ? 8 : kMostBins);
  std::int16_t low[4], high[4];
  std::fill_n(low, 4, INT16_MAX), std::fill_n(high, 4, INT16_MIN);
  for (const StepBox& box : sample) {
    for (int axis = 0; axis < 4; ++axis) {
      const auto centre = static_cast<std::int16_t>(box.twice_centre(axis));
      low[axis] = std::min(low[axis], centre), high[axis] = std::max(high[axis], centre);
    }
  }
  Bins axes[3];
  for (int axis = 0; axis < 3; ++axis) {
    Bins& bins = axes[axis];
    bins.axis = axis, bins.low = low[axis], bins.scale = ((count << 16) - 1) / (high[axis] - low[axis] + 1);
    std::fill_n(bins.boxes, kMostBins, StepBox::none());
    std::fill_n(bins.counts, kMostBins, 0);
  }
  for (const StepBox& box : sample) {
    CAROM_UNROLL for (Bins& bins : axes) {
      const int bin = bins.bin_of(box);
      bins.boxes[bin].add(box);
      ++bins.counts[bin];
    }
  }
  Plane best;
  for (const Bins& bins : axes) {
    weigh_planes(bins, count, static_cast<std::uint32_t>(sample.size()),
                 sample.size() == from.size() ? kLeafSize - 1 : 0, best);
  }
  if (best.bin == 0) return cut_in_half(from, to);

  const Bins& bins = axes[best.axis];
  const int axis = best.axis, threshold = bins.low + ((best.bin << 16) + bins.scale - 1) / bins.scale;
  // Each is written at both ends, and kept at one.
  std::size_t front = 0, back = from.size() - 1;
  CAROM_UNROLL for (const StepBox& box : from) {
    const std::size_t goes_first = box.twice_centre(axis) < threshold ? 1 : 0;
    const StepBox copy = box;
    to[front] = copy, to[back] = copy;
    front += goes_first, back += goes_first - 1;
  }
  return {static_cast<std::uint32_t>(front), best.first, best.second};
}

std::optional<Cut> cut_by_size(std::span<const StepBox> from, StepBox* to) {
  if (from.size() <= kLeafSize * kTreeWidth) return std::nullopt;
  StepBox all = StepBox::none();
  std::int16_t sizes[4] = {};
  for (const StepBox& box : from) {
    all.add(box);
    for (int axis = 0; axis < 4; ++axis) sizes[axis] = std::max(sizes[axis], static_cast<std::int16_t>(box.size(axis)));
  }
  const int longest = all.longest() * 3 / 8;
  if (std::max({sizes[0], sizes[1], sizes[2]}) <= longest) return std::nullopt;
  const auto is_small = [&](const StepBox& box) { return box.longest() <= longest; };
  const auto small = static_cast<std::size_t>(std::count_if(from.begin(), from.end(), is_small));
  if (from.size() - small > from.size() / 8) return std::nullopt;
  std::partition_copy(from.begin(), from.end(), to, to + small, is_small);
  return Cut{static_cast<std::uint32_t>(small), bounds_of({to, small}), bounds_of({to + small, from.size() - small})};
}

Cut cut_in_half(std::span<const StepBox> from, StepBox* to) {
  const StepBox all = bounds_of(from);
  const int axis = all.size(0) >= std::max(all.size(1), all.size(2)) ? 0 : all.size(1) >= all.size(2) ? 1 : 2;
  const std::size_t half = (from.size() / 2 + kLeafSize - 1) / kLeafSize * kLeafSize;
  StepBox* end = std::copy(from.begin(), from.end(), to);
  std::nth_element(to, to + half, end,
                   [&](const StepBox& a, const StepBox& b) { return a.twice_centre(axis) < b.twice_centre(axis); });
  return {static_cast<std::uint32_t>(half), bounds_of({to, half}), bounds_of({to + half, from.size() - half})};
}

}  // namespace carom
