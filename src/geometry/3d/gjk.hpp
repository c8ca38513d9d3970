// The general test of two convex pieces, from their support points alone: GJK (Gilbert, Johnson and Keerthi) while the
// cores are apart, and the expanding polytope algorithm (EPA, van den Bergen) once they overlap.
//
// Both search the Minkowski difference a - b. Each support point also measures the true gap along its direction, and
// the widest of those is what is given. So a result is always a move that parts the two, however the search ends.
#pragma once
#include "geometry/3d/gap.hpp"

namespace carom {

class Gjk {
 public:
  /// Both must outlive it. Each call below goes on from where the last one stopped.
  Gjk(const Convex3& a, const Convex3& b);

  bool touches();
  Closest3 closest();
  /// It may stop short once they are known to overlap by `enough`.
  Gap3 gap(double enough = kInfinity);

 private:
  struct Vertex {
    /// In the difference, and the point of a that gave it.
    Point3 at, on_a;
  };
  /// The face of the simplex that is nearest the origin.
  struct Nearest {
    /// Toward the origin, of any length.
    Point3 direction;
    double squared_distance;
    int count;
    std::array<std::uint8_t, 3> corners;
    std::array<double, 3> weights;
  };

  Vertex probe(Point3 direction);
  void step();
  Nearest on_edge(std::uint8_t i, std::uint8_t j) const;
  Nearest on_triangle(std::uint8_t i, std::uint8_t j, std::uint8_t k) const;
  std::optional<Nearest> on_tetrahedron() const;
  bool fill_simplex();
  bool expand(double enough);
  void polish();

  const Convex3 &a_, &b_;
  double slop_;
  std::array<Vertex, 4> simplex_;
  std::array<double, 3> weights_{1, 0, 0};
  /// Four once the simplex holds the origin.
  int count_ = 0, steps_left_, stalls_left_;
  Point3 direction_;
  /// The cores' distance lies between these two.
  Gap3 widest_{{1, 0, 0}, -kInfinity};
  double distance_ = kInfinity;
};

}  // namespace carom
