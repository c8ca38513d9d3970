#pragma once
#include <cstdint>
#include <span>

#include "base/extent.hpp"

namespace carom {

/// Reorders keys, whose low halves index `extents`, so that neighbours in the list are near in space and alike in
/// size. It overwrites the high halves, and as many of `spare`.
void sort_by_place(std::span<std::uint64_t> keys, std::uint64_t* spare, const Extent* extents);
void sort_by_place(std::span<std::uint64_t> keys, std::uint64_t* spare, const Extent3* extents);

}  // namespace carom
