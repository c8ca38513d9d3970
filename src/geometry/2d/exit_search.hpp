// The shortest move that clears a union of convex obstacles, by best-first branch and bound. The caller is asked only
// what blocks the moves that are tried, so the cost follows the depth and not the size of the shapes.
//
// A node is the move nearest the start within the one or two boundaries that hold it there. If an obstacle blocks it,
// it branches into a node beyond each of the obstacle's own boundaries. The first that nothing blocks is the shortest.
#pragma once
#include <array>
#include <optional>

#include "geometry/2d/convex.hpp"

namespace carom {

class ExitSearch {
 public:
  /// Moves that miss a boundary by `tolerance` count as on it. With `reversed`, ties go to -x, then -y.
  explicit ExitSearch(double tolerance, double limit = kInfinity, bool reversed = false)
      : tolerance_(tolerance), limit_(limit), tie_sign_(reversed ? -1 : 1) {}

  /// Tries up to `budget` moves, shortest first, and can be called again for more. is_blocked(move) adds one obstacle
  /// that holds the move, if there is any.
  template <class IsBlocked>
  std::optional<Point> run(int budget, const IsBlocked& is_blocked) {
    for (; budget > 0 && take_nearest(); --budget) {
      if (!is_blocked(current_.move)) return current_.move;
    }
    return std::nullopt;
  }

  /// One side of an obstacle: it is cleared by moves of `offset` or more along the unit `normal`.
  void add_face(Point normal, double offset);
  /// An obstacle that is these moves.
  void add_rect(const Rect& moves);
  /// The obstacle that `a` is to `b`, each in its place at the start, grown by `margin`.
  void add_pieces(const Convex& a, const Convex& b, double margin = 0);

  /// Longer moves are no longer wanted.
  void limit_to(double limit) { limit_ = std::min(limit_, limit); }
  /// No move that clears is shorter.
  double lower_bound() const;
  bool is_done() const { return started_ && count_ == 0; }
  /// Of the moves that wait to be tried; zero where there are fewer.
  std::array<Point, 2> two_nearest() const;

 private:
  /// A half-plane, with its normal and offset, or the outside of a circle. The default holds every move.
  struct Boundary {
    double clearance(Point move) const { return (round ? length(move - at) : dot(at, move)) - size; }

    Point at;
    double size;
    bool round;
  };
  static constexpr Boundary kOpen{{0, 0}, -1, false};
  struct Node {
    Point move;
    Boundary active[2];
  };
  /// With more, the furthest is dropped, and the limit comes down to it.
  static constexpr int kMostNodes = 32;

  bool take_nearest();
  void push(Point move, const Boundary& first, const Boundary& second);
  /// Adds the moves on `added` that `is_on_obstacle`: its nearest, and its crossings with the active boundaries.
  template <class IsOnObstacle>
  void add_crossings(const Boundary& added, const IsOnObstacle& is_on_obstacle);

  double tolerance_, limit_, tie_sign_;
  bool started_ = false;
  int count_ = 0;
  Node current_{{0, 0}, {kOpen, kOpen}};
  double squares_[kMostNodes];
  Node nodes_[kMostNodes];
};

}  // namespace carom
