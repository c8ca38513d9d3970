// A bitmap of where a few bodies are, which rules out most of many others with one load each.
//
// The plane is cut into cells, whose rows are laid along a line of bits that wraps, as a Lattice's are. A bit is set if
// a prober of the usual size whose top left corner is in that cell may touch one of the few.
#pragma once
#include "broadphase/lattice.hpp"

namespace carom {

struct Occupancy {
  /// No member of the level that it was chosen for spans so many cells.
  static constexpr std::uint32_t kWidestSpan = 128;

  /// Whether it pays to make one.
  static bool suits(std::size_t members, std::size_t probers);
  /// Of any that suits so many probers.
  static std::size_t most_words(std::size_t probers);
  /// For so many members of a lattice. It has no words yet.
  static Occupancy choose(const Lattice& lattice, std::size_t members, Boxes probers);

  /// The bit after the last is always set, for probers that are larger than usual.
  std::size_t word_count() const { return last_bit / 32 + 2; }

  /// Cells in one unit of the world.
  float per_x, per_y;
  /// The most cells that a prober of the usual size spans after its first. A larger one is never ruled out.
  std::uint32_t reach_x, reach_y;
  /// From one row's start on the line to the next one's.
  std::uint32_t stride;
  /// One less than a power of two.
  std::uint32_t last_bit;
  std::uint32_t* words = nullptr;
};

}  // namespace carom
