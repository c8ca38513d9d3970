#pragma once
#include "narrowphase/casting.hpp"
#include "narrowphase/escape.hpp"

namespace carom {

/// Tries the pairs of pieces that lie along a way, and keeps the first stop and the first graze.
class Caster {
 public:
  Caster(const Target& target, const Motion& motion, double limit, const MaskKernels& kernels)
      : target_(target), motion_(motion), limit_(limit), end_(limit), kernels_(kernels) {}

  void run(const Placed& moving);
  /// Whichever comes first.
  const std::optional<Strike>& first() const {
    return graze && !(stop && stop->order(motion_) <= graze->order(motion_)) ? graze : stop;
  }

  bool wants_grazes = false;
  /// The way out, for a shape that starts inside one of many pieces.
  Escape escape{{0, 0}, 0};
  /// A piece with no width that misses another by no more than this may still be in a seam.
  double seam_width = 0;
  std::optional<Strike> stop, graze;
  /// Whether a piece with no width ran along the edge of another.
  bool slid_on_edge = false;

 private:
  double margin() const { return 4 * motion_.tolerance + seam_width + escape.depth; }
  void cast_piece(const Placed& moving, const LeafId& moving_id, const Convex& piece);
  void try_pair(const Solid& a, const Solid& b, const LeafPair& leaves, Point one_way);
  bool slides_along(const Convex& edge_on, Point by, const Convex& other) const;
  std::optional<Stop> stop_between(const Solid& a, const Solid& b) const;
  bool is_outer_face(const Stop& found, const LeafPair& leaves, Point one_way) const;
  bool keep(std::optional<Strike>& best, const Stop& found, const Solid& a, const Solid& b, const LeafPair& leaves);

  const Target& target_;
  const Motion& motion_;
  double limit_, end_;
  const MaskKernels& kernels_;
};

}  // namespace carom
