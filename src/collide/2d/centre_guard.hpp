// Keeps a shape's centre from crossing a surface. A shape that starts clear needs no such guard. One that starts in
// something does: it can pass the end of a thin shelf, say, without its depth ever growing.
#pragma once
#include "collide/2d/casting.hpp"

namespace carom {

/// The share of its core that a sweep keeps off surfaces. It is small, so as to stop only what must be stopped.
inline constexpr double kSweptCore = 1.0 / 256;

/// A disc that lies within a shape.
struct Core {
  Core scaled(double share) const { return {centre, radius * share}; }
  Core moved(Point by) const { return {centre + by, radius}; }

  Point centre;
  double radius;
};

/// The largest about the shape's centre, which is its origin if that is near the middle, and else the middle.
Core core_of(const Placed& shape);
Core core_of(const Convex& piece, Point origin);

/// Where the core would first get nearer to the target than its radius, or than it is already. A centre that starts
/// within the target is free until it has come out. One-way tiles do not count.
std::optional<CastHit> stop_of_core(const Placed& target, const Core& core, const Motion& motion, double limit,
                                    const MaskKernels& kernels);

}  // namespace carom
