// The support point of a small hull, by a scan of all its vertices.
#pragma once
#include <cstdint>

#include "base/math3.hpp"
#include "carom/isa.hpp"

namespace carom {

/// Eight vertices. The last block is filled up with repeats.
struct VertexBlock {
  static constexpr std::size_t kSize = 8, kMostBlocks = 8;

  double x[kSize], y[kSize], z[kSize];
};

struct SupportKernels {
  /// The first vertex whose dot() with the direction is greatest.
  std::uint32_t (*furthest)(const VertexBlock* blocks, std::size_t count, double x, double y, double z);
};

const SupportKernels& support_kernels(Isa isa);

}  // namespace carom
