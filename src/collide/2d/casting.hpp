// Rays and sweeps against valid shapes of every kind.
#pragma once
#include "carom/cast.hpp"
#include "geometry/2d/approach.hpp"
#include "shapes/2d/mask/mask_kernels.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {

/// A Stop, with where and on what.
struct CastHit : Stop {
  /// Relative to the viewpoint.
  Point point{0, 0};
  LeafId target{}, moving{};
  /// The target's piece, which tells a mover how high a ledge is.
  Rect piece_bounds{};
  bool piece_is_box = false;
  /// At a corner, the move across the way after which the pieces would only graze.
  Point sidestep{0, 0};
  /// It is at a seam with no length, such as a corner that two pixels share.
  bool is_pinch = false;
};

/// For a stop of b, which set off `from` its own place.
CastHit cast_hit_of(const Stop& stop, const Solid& a, const Solid& b, Point from, const Motion& motion,
                    const LeafId& id_a, const LeafId& id_b);

/// Turns a hit of the target, moving the opposite way, into one of the shape that makes `motion`.
std::optional<CastHit> seen_from_other(std::optional<CastHit> hit, const Motion& motion);

inline Hit to_hit(const CastHit& hit, Vec2 viewpoint, BodyId body = {}) {
  return {body,
          narrow(hit.time),
          narrow(hit.point + widen(viewpoint)),
          narrow(hit.normal),
          hit.target.part,
          hit.moving.part,
          tile_of(hit.moving, hit.target),
          hit.inside,
          hit.target.sub_shape(),
          hit.moving.sub_shape()};
}

/// Whether a one-way surface blocks what has been stopped so.
inline bool faces(const Stop& stop, Point one_way) { return !stop.inside && dot(stop.normal, one_way) > 0.5; }

inline Placed without_one_way(const Placed& placed) { return {placed.shape, placed.frame, placed.role, true}; }

struct Target;

/// The bodies that a query sees, any of which may be the other side of a seam with its target.
class Neighbourhood {
 public:
  /// Visits at least those that touch `region`, which is relative to the viewpoint, but not the target itself.
  virtual void for_each_other(const Target& target, const Rect& region,
                              FunctionRef<void(const Target&)> visit) const = 0;

 protected:
  ~Neighbourhood() = default;
};

struct Target {
  Placed placed;
  /// Of the whole shape: a unit vector, or zero.
  Point one_way{0, 0};
  /// Makes a map's one-way tiles block from every side.
  bool two_way = false;
  Vec2 viewpoint{};
  /// Null for a shape on its own. Else `body` is its slot there.
  const Neighbourhood* neighbours = nullptr;
  std::uint32_t body = 0;
};

/// Where `moving`, which starts outside the target or on it, would first go deeper.
std::optional<CastHit> first_stop(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                  const MaskKernels& kernels);

/// The tolerance of a sweep, unless the caller gives one. `bounds` are the moving shape's, from the viewpoint.
double default_tolerance(const Rect& bounds, Vec2 viewpoint, Point by);

bool starts_touching(const Placed& target, const Placed& moving, double tolerance);

/// A sweep that starts clear stops at its first touch, and needs no tolerance. One that starts touching anything
/// stops only where it would sink.
struct SweepPath {
  SweepPath(const Rect& bounds, Vec2 viewpoint, Point by, std::optional<double> touching_within);

  Motion motion;
  bool starts_clear;
};

/// Runs `cast` on the two as they are, or with their roles swapped and the motion reversed where that is simpler.
using PairCast = FunctionRef<std::optional<CastHit>(const Target&, const Placed&, const Motion&)>;
std::optional<CastHit> cast_either_way(const Target& target, const Placed& moving, const Motion& motion, double limit,
                                       const MaskKernels& kernels, PairCast cast);

std::optional<CastHit> sweep_against(const Target& target, const Placed& moving, const SweepPath& path, double limit,
                                     const MaskKernels& kernels);

/// The hit with both moving. A target that moves must have no neighbours.
std::optional<CastHit> impact_of(const Target& target, Point target_by, const Placed& moving, Point moving_by,
                                 Vec2 viewpoint, const MaskKernels& kernels);

/// The first leaf that `probe` touches, or that lines a seam in which it lies.
std::optional<LeafId> first_leaf_found(const Target& target, const Placed& probe, const MaskKernels& kernels);

/// The ray runs `by`, which may be zero, from the viewpoint.
std::optional<CastHit> ray_against(const Target& target, Point by, double limit, const MaskKernels& kernels);
/// The same, where `from` is the viewpoint.
std::optional<CastHit> ray_against(const Plain& target, Point from, Point by);

/// Whether `moving`, which starts clear of the leaf, touches it anywhere on its way. `by` must not be zero.
bool meets_on_way(const Placed& leaf, const Placed& moving, Point by, const MaskKernels& kernels);

}  // namespace carom
