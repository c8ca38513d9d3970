#pragma once
#include <algorithm>
#include <span>

#include "carom/body.hpp"

namespace carom {

/// Whether these positions move so many of the bodies that it does not pay to note which. It is a guess from a few: if
/// it is wrong only speed suffers.
template <class AnyBodies, class Position>
bool most_bodies_move(const AnyBodies& bodies, std::span<const BodyId> ids, std::span<const Position> positions) {
  constexpr std::size_t kSamples = 32;
  if (ids.size() < std::max(kSamples, bodies.size() / 3)) return false;
  std::size_t moved = 0;
  for (std::uint32_t sample = 0, turn = 0; sample < kSamples; ++sample, turn += 0x9E3779B9) {
    const auto i = static_cast<std::size_t>(std::uint64_t{turn} * ids.size() >> 32);
    moved += bodies.position(ids[i].index) != positions[i] ? 1 : 0;
  }
  return moved * (ids.size() / kSamples) > bodies.size() / 3;
}

}  // namespace carom
