#include "broadphase/lattice.hpp"

#include <bit>
#include <cmath>

#include "base/math.hpp"

namespace carom {
namespace {

constexpr std::size_t kMostSamples = 128;
/// A single bin saves a pass, which is worth some crowding.
constexpr std::size_t kMostInOneBin = 2 * kBodiesPerBin;
constexpr int kMostBinBits = 14;
/// A coarse grid makes few replicas. A fine one makes short sweeps, and leaves few pairs undecided.
constexpr float kCoarsest = 8, kFinest = 64, kBestCellMates = 1.3f;

// The bits of a positive float are near enough its logarithm.
using LogSize = std::uint32_t;
constexpr LogSize kTimesSixteen = 4u << 23;

// Far from the origin floats are coarse, which makes even a point this large.
LogSize log_size(float centre, float half) {
  return bits_as<LogSize>(std::max({2 * half, std::abs(centre) * 0x1p-20f, 1e-20f}));
}

LogSize third_smallest(std::span<const LogSize> sizes) {
  LogSize first = ~0u, second = ~0u, third = ~0u;
  for (const LogSize size : sizes) {
    third = std::min(third, std::max(second, size));
    second = std::min(second, std::max(first, size));
    first = std::min(first, size);
  }
  return sizes.size() < 16 ? first : third;
}

// The geometric mean. If many bodies are far smaller than that, they would crowd its cells, so theirs is taken.
LogSize typical(std::span<const LogSize> sizes) {
  const LogSize low = third_smallest(sizes), high = low + kTimesSixteen;
  std::uint64_t sum = 0, small_sum = 0, small_count = 0;
  for (const LogSize size : sizes) {
    const LogSize clamped = std::clamp(size, low, high + kTimesSixteen);
    sum += clamped;
    small_sum += size <= high ? clamped : 0;
    small_count += size <= high ? 1 : 0;
  }
  const std::uint64_t mean = sum / sizes.size();
  return static_cast<LogSize>(mean <= high ? mean : small_sum / small_count);
}

struct Scale {
  float per_unit, fineness;
};

// Coarser than was asked, by up to a half, if that holds bodies that are not rare.
Scale scale_for(std::span<const LogSize> sizes, LogSize usual, float fineness) {
  const float size = bits_as<float>(usual), coarsest = std::max(kCoarsest, fineness / 2);
  constexpr float kRoom = kWidestBody - 8;
  const auto limit = bits_as<LogSize>(size * (kRoom / coarsest));
  LogSize largest = usual, second = usual;
  for (const LogSize other : sizes) {
    const LogSize held = other <= limit ? other : 0;
    second = std::max(second, std::min(largest, held));
    largest = std::max(largest, held);
  }
  const float per_unit = std::min(fineness / size, kRoom / bits_as<float>(second));
  return {per_unit, per_unit * size};
}

Lattice with_bins(Lattice lattice, std::size_t bodies) {
  lattice.bin_bits = Lattice::bin_bits_for(bodies);
  // The whole laps make rows that fall on each other differ in their lap bits.
  lattice.stride = static_cast<std::uint32_t>((5 + kGolden) * (lattice.bins() << kBinBits));
  return lattice;
}

}  // namespace

int Lattice::bin_bits_for(std::size_t bodies) {
  if (bodies < kMostInOneBin) return 0;
  return std::min(kMostBinBits, 64 - std::countl_zero(std::uint64_t{bodies / kBodiesPerBin}));
}

Lattice Lattice::choose(const Extent* extents, Members members, float fineness, bool roomy) {
  const std::size_t count = std::min(members.size(), std::clamp<std::size_t>(members.size() / 32, 24, kMostSamples));
  LogSize across[kMostSamples], down[kMostSamples];
  for (std::uint32_t i = 0; i < count; ++i) {
    const Extent& extent = extents[sample_of(members, i)];
    across[i] = log_size(extent.x, extent.half_x);
    down[i] = log_size(extent.y, extent.half_y);
  }
  const LogSize width = typical({across, count});
  // Only those of about that width have a say in the height, so that some bodies suit both.
  std::size_t suited = 0;
  for (std::size_t i = 0; i < count; ++i) {
    down[suited] = down[i];
    suited += across[i] <= width + kTimesSixteen / 2 ? 1 : 0;
  }
  const Scale x = scale_for({across, count}, width, fineness);
  const Scale y = scale_for({down, suited}, typical({down, suited}), fineness);
  return with_bins({x.per_unit, y.per_unit, std::sqrt(x.fineness * y.fineness)}, members.size() * (roomy ? 2 : 1));
}

Lattice Lattice::holding_all(const Extent* extents, Members members) {
  LogSize width = 0, height = 0;
  for (const std::uint32_t index : members) {
    width = std::max(width, log_size(extents[index].x, extents[index].half_x));
    height = std::max(height, log_size(extents[index].y, extents[index].half_y));
  }
  constexpr float kSteps = 64;
  return with_bins({kSteps / bits_as<float>(width), kSteps / bits_as<float>(height)}, members.size());
}

float Lattice::fineness_for(float cell_mates) const {
  const float factor = std::sqrt(cell_mates / kBestCellMates);
  // The count is from a sample, and a lattice that followed its noise would keep asking for memory.
  return std::clamp(factor > 0.85f && factor < 1.2f ? fineness : fineness * factor, kCoarsest, kFinest);
}

bool Lattice::is_faithful(const GridBounds& reach) const {
  if (reach.empty() || !reach.is_precise()) return false;
  // Entries tell this length of the line apart. The margins are for bodies that were widened.
  const std::uint64_t length = std::uint64_t{1} << (bin_bits + kBinBits + Entry::kLapBits);
  const auto width = static_cast<std::uint64_t>(std::int64_t{reach.right} - reach.left + 2);
  std::uint64_t start = 0;
  for (int rows = ((reach.bottom - reach.top) >> kRowBits) + 2; rows > 0; --rows) {
    start = (start + stride) & (length - 1);
    if (std::min(start, length - start) <= width) return false;
  }
  return true;
}

}  // namespace carom
