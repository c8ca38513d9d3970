#pragma once
#include <array>
#include <cstdint>

namespace carom {

/// For each 8-bit mask, eight bytes that start with the positions of its set bits, lowest first.
alignas(64) inline constexpr std::array<std::uint8_t, 2048> kSetBitPositions = [] {
  std::array<std::uint8_t, 2048> table{};
  for (std::uint32_t mask = 0; mask < 256; ++mask) {
    for (std::uint32_t bit = 0, filled = 0; bit < 8; ++bit) {
      if (mask >> bit & 1) table[mask * 8 + filled++] = static_cast<std::uint8_t>(bit);
    }
  }
  return table;
}();

/// For each 4-bit mask, the byte shuffle that moves its 32-bit lanes to the front.
alignas(16) inline constexpr std::array<std::uint8_t, 256> kCompressBytes = [] {
  std::array<std::uint8_t, 256> table{};
  for (std::uint32_t i = 0; i < 256; ++i) {
    const std::uint32_t lane = kSetBitPositions[i / 16 * 8 + i % 16 / 4];
    table[i] = static_cast<std::uint8_t>(lane * 4 + i % 4);
  }
  return table;
}();

}  // namespace carom
