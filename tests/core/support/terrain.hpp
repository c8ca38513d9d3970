#pragma once
#include <map>

#include "oracle.hpp"

namespace carom::test {

/// The oracle's view of a whole map's solid tiles, sorted into squares so that it can be asked often.
class Terrain {
 public:
  Terrain(const TileMap& map, double square);

  /// All that lies near `figure`, with or without the one-way tiles.
  Figure near(const Figure& figure, bool with_one_way) const;
  /// Whether a disc can get from one place to the other within `length`. It tries a lattice as fine as the radius.
  bool connects(Spot from, Spot to, double radius, double length) const;

  const Figure& all() const { return all_; }

 private:
  template <class Visit>
  void for_each_square(const Figure& figure, const Visit& visit) const;

  double square_;
  Figure all_;
  std::vector<bool> is_one_way_;
  std::map<Cell, std::vector<std::size_t>> squares_;
};

}  // namespace carom::test
