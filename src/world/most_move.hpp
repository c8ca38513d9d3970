#pragma once
#include <algorithm>
#include <span>

#include "carom/body.hpp"

namespace carom {

/// Whether changes(i) holds for so many of a batch that it does not pay to note which. It is a guess from a few: if it
/// is wrong only speed suffers.
template <class AnyBodies, class Changes>
bool most_bodies_change(const AnyBodies& bodies, std::size_t batch, const Changes& changes) {
  constexpr std::size_t kSamples = 32;
  if (batch < std::max(kSamples, bodies.size() / 3)) return false;
  std::size_t changed = 0;
  for (std::uint32_t sample = 0, turn = 0; sample < kSamples; ++sample, turn += 0x9E3779B9) {
    changed += changes(static_cast<std::size_t>(std::uint64_t{turn} * batch >> 32)) ? 1 : 0;
  }
  return changed * (batch / kSamples) > bodies.size() / 3;
}

template <class AnyBodies, class Position>
bool most_bodies_move(const AnyBodies& bodies, std::span<const BodyId> ids, std::span<const Position> positions) {
  return most_bodies_change(bodies, ids.size(),
                            [&](std::size_t i) { return bodies.position(ids[i].index) != positions[i]; });
}

}  // namespace carom
