#pragma once
#include <cstddef>

#include "carom/isa.hpp"
#include "carom/result.hpp"

namespace carom {

/// The 32-bit lanes of the widest vector. Buffers that kernels fill need this much room to spare.
inline constexpr std::size_t kMaxLanes = 16;

/// An error unless `isa` is Isa::best or supported here.
Status check(Isa isa);

}  // namespace carom
