#include "broadphase/occupancy.hpp"

#include <bit>

namespace carom {
namespace {

/// A member and a prober together are so many cells across. Finer cells take longer to set, and coarser rule out less.
constexpr float kCellsAcross = 6;
/// So about one bit in sixteen is set.
constexpr std::size_t kBitsPerMember = 1024;
/// More would not stay in the L2 cache.
constexpr std::size_t kMostOccupancyBits = std::size_t{1} << 21;

/// With fewer, to set the bits takes longer than they save.
constexpr std::size_t kProbersPerMember = 4;

std::uint32_t occupancy_bits(std::size_t members) {
  return static_cast<std::uint32_t>(std::bit_ceil(std::min(members, kMostOccupancyBits / kBitsPerMember)) *
                                    kBitsPerMember);
}

struct CellAxis {
  float per_unit;
  std::uint32_t reach;
};

CellAxis cell_axis(float steps_per_unit, float fineness, Boxes probers, float Extent::*half) {
  constexpr std::uint32_t kSamples = 16, kStrays = 1;
  float sizes[kSamples];
  for (std::uint32_t i = 0; i < kSamples; ++i) sizes[i] = 2 * probers.extents[sample_of(probers.members, i)].*half;
  float* const usual = sizes + kSamples - 1 - kStrays;
  std::nth_element(sizes, usual, sizes + kSamples);
  const float per_unit = kCellsAcross / (fineness / steps_per_unit + *usual);
  return {per_unit, static_cast<std::uint32_t>(*usual * per_unit) + 1};
}

}  // namespace

bool Occupancy::suits(std::size_t members, std::size_t probers) {
  return probers >= kProbersPerMember * members && members <= 8 * kMostOccupancyBits / kBitsPerMember;
}

std::size_t Occupancy::most_words(std::size_t probers) { return occupancy_bits(probers / kProbersPerMember) / 32 + 1; }

Occupancy Occupancy::choose(const Lattice& lattice, std::size_t members, Boxes probers) {
  const CellAxis x = cell_axis(lattice.per_x, lattice.fineness, probers, &Extent::half_x);
  const CellAxis y = cell_axis(lattice.per_y, lattice.fineness, probers, &Extent::half_y);
  const std::uint32_t bits = occupancy_bits(members);
  return {x.per_unit, y.per_unit, x.reach, y.reach, static_cast<std::uint32_t>(kGolden * bits), bits - 1};
}

}  // namespace carom
