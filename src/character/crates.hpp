#pragma once
#include "base/axes.hpp"
#include "carom/mover3.hpp"

namespace carom {

/// The crates of one move. A move changes nothing, so a slider that meets a new crate only asks for it to be pushed.
/// The crate then makes a move of its own, and the slider starts again, seeing the crate where that ended.
template <int N>
struct Crates {
  static constexpr std::size_t kMost = 8;

  struct Crate {
    BodyId id;
    /// How far it was asked to go, and how far it went.
    PointIn<N> asked, went{};
    VecIn<N> position{};
    bool is_settled = false;
  };

  std::span<Crate> all() { return {crates, count}; }
  const Crate* find(std::uint32_t body) const {
    const Crate* found = std::find_if(crates, crates + count, [&](const Crate& it) { return it.id.index == body; });
    return found != crates + count ? found : nullptr;
  }
  /// The one whose move comes next; null if that is the character's.
  Crate* next() {
    for (std::size_t i = count; i > 0; --i) {
      if (!crates[i - 1].is_settled) return &crates[i - 1];
    }
    return nullptr;
  }

  /// No crate pushes it back.
  BodyId character;
  std::size_t room;
  std::size_t count = 0;
  Crate crates[kMost]{};
};

}  // namespace carom
