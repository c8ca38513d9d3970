// Keeps a swept shape's centre from passing through any surface. It matters only to a shape that is about as thin as
// rounding, or sunk about as deep as its radius: any other is stopped long before.
//
// A point has to remember its side of a triangle by where it lies. So it is stopped a few steps of a float short, and
// one that lies within rounding of the triangle is in front.
#pragma once
#include "collide/3d/swept.hpp"

namespace carom {

class CentreGuard {
 public:
  /// Whether a sweep that starts `sunk` so deep needs one.
  static bool is_needed(const Swept3& swept, const SweepPath3& path, double sunk);

  CentreGuard(const Swept3& swept, const SweepPath3& path);

  /// Corrects a thin shape's stop at a piece, for seams. It does not catch on those of a floor of triangles, nor slip
  /// into those between solids.
  std::optional<Stop3> without_seams(const Convex3& piece, const std::optional<Stop3>& stop) const;

  /// The stop that comes by the time `end`. The centre may come out through the backs of the body `leaving`, or if it
  /// is only that of a part, through any of it.
  std::optional<CastHit3> first_cast_hit(double end, bool is_sunk, std::optional<std::uint32_t> leaving) const;

 private:
  struct Sheet;

  std::optional<Sheet> sheet_of(const Piece3& piece) const;
  Point3 nudge_for(const Convex3& shape) const;
  std::optional<CastHit3> hit_by(double end, bool is_sunk, std::optional<std::uint32_t> leaving) const;
  std::optional<Stop3> stop_at_sheet(const Convex3& piece, const Sheet& sheet, double end) const;
  std::optional<Stop3> stop_at_solid(const Piece3& piece, double end) const;

  const Swept3& swept_;
  const SweepPath3& path_;
  Point3 centre_, position_;
  /// A little way off the surfaces that the centre starts on, and that the whole of a thin shape does.
  Point3 nudge_ = kZero3, whole_nudge_ = kZero3;
};

}  // namespace carom
