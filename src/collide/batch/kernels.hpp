#pragma once
#include <optional>

#include "carom/batch.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {

/// A Batch, opened.
struct Columns {
  std::span<const float> x, y, size_x, size_y;
  bool round;

  /// From a size to a half size.
  float halving() const { return round ? 1 : 0.5f; }
  Extent extent(std::size_t i) const { return {x[i], y[i], size_x[i] * halving(), size_y[i] * halving()}; }
};

struct OneAgainstMany {
  std::size_t total;
  /// True only if every value was valid. Values near the limits may make it false.
  bool clean;
};

struct BatchKernels {
  OneAgainstMany (*find)(const PlainShape& one, const Columns& many, std::span<std::uint32_t> hits);
  /// True only if every pose is valid and every pair names two of them. Values near the limits may make it false.
  bool (*surely_valid)(std::span<const Pose> poses, std::span<const IndexPair> pairs);
};

const BatchKernels& batch_kernels(Isa isa);

}  // namespace carom
