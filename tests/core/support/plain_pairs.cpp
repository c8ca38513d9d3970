#include "support/plain_pairs.hpp"

#include <algorithm>
#include <cmath>

namespace carom::test {
namespace {

double left_of(const Piece& piece) { return piece.centre.x - piece.size.x / 2.0; }
double radius_of(const Piece& piece) { return piece.round ? piece.size.x / 2.0 : 0; }

bool pieces_touch(const Piece& a, const Piece& b) {
  const auto gap_of_cores = [&](float Vec2::*axis) {
    const double cores = (a.round ? 0 : a.size.*axis / 2.0) + (b.round ? 0 : b.size.*axis / 2.0);
    return std::max(0.0, std::abs(double{a.centre.*axis} - b.centre.*axis) - cores);
  };
  const double x = gap_of_cores(&Vec2::x), y = gap_of_cores(&Vec2::y), reach = radius_of(a) + radius_of(b);
  return x * x + y * y <= reach * reach;
}

}  // namespace

std::vector<Pair> pairs_among(std::span<const Piece> pieces) {
  std::vector<Piece> by_left(pieces.begin(), pieces.end());
  std::sort(by_left.begin(), by_left.end(), [](const Piece& a, const Piece& b) { return left_of(a) < left_of(b); });
  std::vector<Pair> pairs;
  for (auto a = by_left.begin(); a != by_left.end(); ++a) {
    const double beyond = left_of(*a) + 1.001 * a->size.x + 1e-15 * std::abs(left_of(*a));
    for (auto b = a + 1; b != by_left.end() && left_of(*b) <= beyond; ++b) {
      if (pieces_touch(*a, *b)) pairs.push_back({std::min(a->id, b->id), std::max(a->id, b->id)});
    }
  }
  return in_id_order(pairs);
}

std::vector<Pair> in_id_order(std::span<const Pair> pairs) {
  std::vector<Pair> sorted(pairs.begin(), pairs.end());
  // A comparison of its own keeps the linker from choosing the tests' unoptimised copy of the sort.
  std::sort(sorted.begin(), sorted.end(),
            [](Pair a, Pair b) { return a.a.index != b.a.index ? a.a.index < b.a.index : a.b.index < b.b.index; });
  return sorted;
}

}  // namespace carom::test
