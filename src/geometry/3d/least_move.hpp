#pragma once
#include <array>

#include "geometry/3d/convex.hpp"

namespace carom {

/// The shortest move that meets some demands, each of the form dot(normal, move) >= height: a quadratic
/// program, solved by an active set.
class LeastMove {
 public:
  static constexpr int kMostDemands = 24;

  /// `normal` is a unit vector. False if no move meets them all, or there are too many; it is then of no more use.
  bool demand(Point3 normal, double height);
  /// Keeps only the three at most that hold the move where it is.
  void forget_slack_demands();
  Point3 move() const { return move_; }

 private:
  struct Demand {
    Point3 normal;
    double height;
  };

  bool is_met(const Demand& demand, Point3 move) const;
  bool bind(const Demand& added);

  std::array<Demand, kMostDemands> demands_;
  int count_ = 0;
  std::array<Demand, 3> binding_;
  int binding_count_ = 0;
  Point3 move_ = kZero3;
};

}  // namespace carom
