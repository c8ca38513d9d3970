#pragma once
#include <optional>

#include "geometry/3d/gap.hpp"
#include "shapes/3d/mesh/mesh_kernels.hpp"

namespace carom {

/// One triangle of a mesh, where a viewpoint sees it.
struct Facet {
  Convex3 piece;
  /// In the caller's order.
  std::uint32_t index;
};

/// Bounds of floats that hold `rect`. This is quicker than round_outward(), which then has nothing to do.
inline Rect3 loosely_in_floats(const Rect3& rect) {
  const Point3 least{1e-37, 1e-37, 1e-37}, room = highest(-rect.min, rect.max) * 0x1p-23 + least;
  return {widen(narrow(rect.min - room)), widen(narrow(rect.max + room))};
}

/// A mesh as seen from a viewpoint. Its triangles are brought there one at a time, as searches come near them.
class PlacedMesh {
 public:
  PlacedMesh(const Mesh& mesh, const Pose3& pose, Vec3 viewpoint, const MeshKernels& kernels);

  /// Its image through the viewpoint.
  PlacedMesh mirrored() const;

  const MeshData& data() const { return data_; }
  const Basis& basis() const { return basis_; }
  /// 1, or -1 if a mirror has turned the normals of its facets from the front to the back.
  double handedness() const { return basis_.determinant() < 0 ? -1 : 1; }
  Corners corners(std::uint32_t index) const { return corners_in(data_.topology().slots[index]); }
  /// A corner that lies furthest in a direction. There must be a triangle.
  Point3 support(Point3 direction) const;

  /// Calls visit(facet) on at least the triangles that `start` touches as it moves `by`, up to the time that the last
  /// call returned, or at first `limit`. They come in no fixed order.
  template <class Visit>
  void along(const Rect3& start, Point3 by, float limit, const Visit& visit) const {
    const Rect3 padded = start.grown(0x1p-32 * (magnitude_ + start.magnitude() + largest(magnitudes(by)) * limit));
    Rect3 reach = padded;
    reach.add(padded.moved(by * limit));
    kernels_.along(data_, in_own_frame(padded, by, limit), limit, [&](std::uint32_t slot) {
      const Corners at = corners_in(slot);
      if (reach.meets({lowest(lowest(at[0], at[1]), at[2]), highest(highest(at[0], at[1]), at[2])})) {
        limit = visit(Facet{Convex3::triangle(at), data_.triangles[slot].index});
      }
      return limit;
    });
  }

  /// The same for bounds that stand still, while visit(facet) is true.
  template <class Visit>
  void for_each_near(const Rect3& bounds, const Visit& visit) const {
    along(bounds, kZero3, 1, [&](const Facet& facet) { return visit(facet) ? 1.0f : kEndSearch; });
  }

 private:
  Corners corners_in(std::uint32_t slot) const {
    const Corners own = data_.corners(slot);
    return {basis_(own[0]) + origin_, basis_(own[1]) + origin_, basis_(own[2]) + origin_};
  }
  MovingBox<3> in_own_frame(const Rect3& start, Point3 by, double limit) const;

  const MeshData& data_;
  const MeshKernels& kernels_;
  Basis basis_, inverse_;
  Point3 origin_;
  /// No coordinate is larger, nor any sum on the way to one.
  double magnitude_;
};

/// Whether the solid touches any triangle.
bool touches(const PlacedMesh& mesh, const Convex3& solid);
std::optional<std::uint32_t> first_triangle_touching(const PlacedMesh& mesh, const Convex3& solid);

struct Blocker {
  Facet facet;
  Gap3 gap;
};

/// Gaps, in slops: the widest that is a touch, the widest that is an overlap, and the least that a contact may leave.
inline constexpr double kTouching = 4, kSunk = -4, kLanded = -0.125;

/// The triangle with the least gap, if that is `within` so many slops or less. The solid may be off by `error_bound`
/// along each axis, and the gap is then the least that it could be.
std::optional<Blocker> deepest_in(const PlacedMesh& mesh, const Convex3& solid, double within,
                                  Point3 error_bound = kZero3);

}  // namespace carom
