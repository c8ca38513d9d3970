// What the shaders and the host must agree on. shaders/shared.glsl is the same from the other side.
#pragma once
#include <cstddef>
#include <cstdint>

#include "carom/geometry.hpp"

namespace carom::gpu {

inline constexpr std::uint32_t kGroupSize = 128, kScanTile = 8 * kGroupSize;

/// In the order of their bindings.
enum class Store {
  control,
  positions,
  halves,
  traits,
  members,
  starts,
  places,
  sorted_positions,
  sorted_halves,
  sorted_tags,
  pairs,
  staged,
  results
};
inline constexpr std::uint32_t kStoreCount = static_cast<std::uint32_t>(Store::results) + 1;
inline constexpr std::size_t kControlBytes = 32;

enum class Shader { update, bin, scan, sort, sweep, deliver };
inline constexpr std::size_t kShaderCount = static_cast<std::size_t>(Shader::deliver) + 1;

struct PassConstants {
  std::uint32_t member_count, has_member_list, last_key, level_offset, pair_capacity, max_pairs, argument;
};

struct StagedBody {
  std::uint32_t slot, traits;
  Vec2 position, half;
};

/// The pairs' keys follow it: first those that touch, then the undecided.
struct ResultHeader {
  std::uint32_t touching, undecided, is_crowded, unused;
};

}  // namespace carom::gpu
