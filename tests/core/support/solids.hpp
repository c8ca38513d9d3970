// Still bodies as plain lists of convex pieces, for tests that ask very often whether something lies in them.
#pragma once
#include <map>

#include "oracle3.hpp"

namespace carom::test {

/// As clouds_of(), for a shape of any kind. A cylinder is a prism that lies just inside it, or just outside.
Clouds pieces_of(const Posed3& posed, bool outside = false);

class Solids {
 public:
  /// Pieces are sorted into cubes of this side.
  explicit Solids(double side) : side_(side) {}

  void add(const Posed3& posed);
  /// Whether a cloud lies deeper than `depth` in some piece. If that is negative, whether it is so near to one.
  bool hold(const Cloud& cloud, double depth) const;

 private:
  using Corner = std::array<double, 3>;
  struct Piece {
    Cloud cloud;
    std::array<Corner, 2> bounds;
  };

  template <class Visit>
  bool any_cube(const std::array<Corner, 2>& bounds, const Visit& visit) const;

  double side_;
  std::vector<Piece> pieces_;
  std::map<std::array<long, 3>, std::vector<std::size_t>> cubes_;
};

}  // namespace carom::test
