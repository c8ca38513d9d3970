#pragma once
#include <cstdint>
#include <span>

namespace carom {

/// The generation of each slot.
struct Generations {
  std::span<const std::uint32_t> all;
  /// So many slots, from the first, have never been freed. Theirs is 1, and need not be fetched from memory.
  std::uint32_t never_freed;
};

}  // namespace carom
