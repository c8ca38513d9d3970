// The composite interface in 3D: a shape in place, seen as convex pieces. Overlap, contact, distance and sweep are
// written once over it, and no result depends on the order in which it visits them.
#pragma once
#include "base/box_lanes.hpp"
#include "carom/collide3.hpp"
#include "carom/limits.hpp"
#include "geometry/3d/convex.hpp"

namespace carom {

class PlacedMesh;
struct MeshKernels;
struct QueryFilter;

/// Bounds that reach this far are taken to have no end.
inline constexpr double kEndless = kMaxCoordinate / 16;

/// What a query tells every composite that it places.
struct Context3 {
  Context3(const MeshKernels& mesh_kernels, const QueryFilter* query_filter = nullptr)
      : kernels(mesh_kernels), filter(query_filter) {}

  const MeshKernels& kernels;
  /// Null outside a world's query. A composite leaves out the pieces and the ray hits that it rules out.
  const QueryFilter* filter;
};

/// One convex piece of a shape, where the viewpoint sees it.
struct Piece3 {
  /// What lies behind a triangle.
  enum class Back : std::uint8_t {
    open,    ///< nothing: it blocks from both sides
    passes,  ///< nothing, and it does not exist for a shape whose centre is there
    inside,  ///< the shape's inside: see Composite3::holds()
  };

  /// `handedness` is -1 if a mirror has turned its corners clockwise as seen from the front, else 1.
  static Piece3 triangle(const Corners& corners, double handedness, const SubShape& id, std::uint32_t tag,
                         Back back = Back::open) {
    return {Convex3::triangle(corners), id, tag, back, 0, 0, handedness, corners};
  }

  /// Zero unless it is a triangle with area.
  Point3 front() const { return convex.normal * handedness; }
  /// Whether a point lies behind the triangle's plane by more than rounding.
  bool is_behind(Point3 point) const {
    return dot(front(), convex.points[0] - point) >
           kBlurInSlops * kSlopShare * (convex.magnitude + largest(magnitudes(point)));
  }
  /// Whether it exists for a shape that starts with its centre there.
  bool shows_to(Point3 centre) const { return back != Back::passes || !is_behind(centre); }
  /// Of a box: whether more of the shape covers the face on the low or the high side of an axis of its own.
  bool is_hidden(int axis, bool high) const { return (hidden >> (2 * axis + (high ? 1 : 0)) & 1) != 0; }

  Convex3 convex;
  SubShape id{};
  std::uint32_t tag = 0;
  Back back = Back::open;
  /// The bits of is_hidden(). They only guide searches, so a shape may leave them clear.
  std::uint8_t hidden = 0;
  /// Set by a sweep, which sees the pieces of many bodies.
  std::uint32_t body = 0;
  /// Of a triangle, even one with no area, and else 0; and its corners in the order of a hit's barycentrics.
  double handedness = 0;
  Corners corners{};
};

/// All that some bounds cover as they move.
struct Region3 {
  Rect3 bounds;
  Point3 by = kZero3;
  /// If set, it lies within the bounds, and only the pieces that come within `margin` of it as it moves are wanted.
  const Convex3* shape = nullptr;
  double margin = 0;
  /// Only what a picture needs is wanted: no buried piece, and no wall that goes down without end.
  bool is_for_drawing = false;
};

/// Takes a piece, which it may change and which lasts only for the call. Returns the share of the way that is still
/// wanted, or kEndSearch.
using PieceVisitor = FunctionRef<float(Piece3&)>;

/// It is made on the stack for one query, by the shape's place(), and borrows the shape.
class Composite3 {
 public:
  /// Quick bounds that hold it, up to rounding. Just its origin if it is empty.
  virtual Rect3 bounds() const = 0;
  /// A point that lies furthest along a unit vector. A large shape may give a corner of its own bounds.
  virtual Point3 support(Point3 direction) const = 0;
  /// Visits, once each, at least the pieces that the region touches by the share `limit` of its way. Returns the
  /// limit that it was left with.
  virtual float along(const Region3& region, float limit, PieceVisitor visit) const = 0;
  /// The nearest hit, with every member but the body. It may miss what lies past `limit`. For rays, a shape is placed
  /// with the world's origin as its viewpoint.
  virtual std::optional<Hit3> first_hit(const Segment3& ray, float limit) const = 0;

  // These have general forms.

  /// Every hit, in no order. By default the first alone, as for any solid.
  virtual void for_each_hit(const Segment3& ray, FunctionRef<void(const Hit3&)> visit) const;
  /// Visits at least the pieces that lie within `reach` of some bounds, which each visit returns anew. The search ends
  /// if that is negative. A piece may come more than once. By default it looks in ever larger regions.
  virtual void around(const Rect3& bounds, double reach, FunctionRef<double(Piece3&)> visit) const;
  /// Whether a point is inside, though no piece need hold it. On the surface it may say either. It is asked only if
  /// `has_inside` is set.
  virtual bool holds(Point3 /*point*/) const { return false; }
  /// The piece by which a shape whose centre it holds should leave. By default the nearest to that centre.
  virtual std::optional<Piece3> exit_for(const Convex3& buried) const;
  /// Two meshes are searched BVH against BVH.
  virtual const PlacedMesh* as_mesh() const { return nullptr; }

  /// Its own axes, along which its walls are likely to lie.
  Frame3 frame;
  bool has_inside = false;
  /// If it goes down without end, the way up, along which anything comes out at last; else zero. No tolerance may then
  /// come from its bounds, and its convex hull is of no use.
  Point3 up = kZero3;
  /// It is edited in place, and a world wakes only what is near an edit. So no contact may depend on its far parts.
  bool is_terrain = false;

 protected:
  explicit Composite3(const Frame3& placed_by) : frame(placed_by) {}
  ~Composite3() = default;
};

/// Grown by a share of their largest coordinate, except that a side which has no end, as under a height field, blurs
/// only its own axis.
inline Rect3 with_room(const Rect3& bounds, double share) {
  const Point3 reach = highest(-bounds.min, bounds.max);
  const double shared = largest(reach) < kEndless ? largest(reach) : -largest(-reach);
  const Point3 room = highest(reach, Point3::all(shared)) * share;
  return {bounds.min - room, bounds.max + room};
}

/// Bounds of floats that hold `rect`. This is quicker than round_outward(), which then has nothing to do.
inline Rect3 loosely_in_floats(const Rect3& rect) {
  const Point3 room = highest(-rect.min, rect.max) * (2 * kPositionRounding) + Point3::all(1e-37);
  return {widen(narrow(rect.min - room)), widen(narrow(rect.max + room))};
}

}  // namespace carom
