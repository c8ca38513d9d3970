// A convex hull in its own frame, with what makes its queries quick.
#pragma once
#include <optional>

#include "geometry/3d/quickhull.hpp"
#include "geometry/3d/support_kernels.hpp"

namespace carom {

struct Plane3 {
  double height_of(Point3 point) const { return dot(normal, point) - offset; }

  /// A unit vector that points out.
  Point3 normal;
  double offset;
};

/// Triangles that lie in one plane, to within the rounding of floats.
struct PolyhedronFace {
  Point3 normal;
  /// Its stretch of Polyhedron::corners.
  std::uint32_t first, count;
};

/// An edge as one of its vertices sees it.
struct Spoke {
  std::uint32_t to;
  /// The triangle on its left.
  std::uint32_t triangle;
};

/// Where a ray first meets a polyhedron.
struct PolyhedronEntry {
  double time;
  /// Null if the ray starts inside.
  const Plane3* plane;
};

/// A plate has two faces. A segment or a point has vertices and bounds alone.
struct Polyhedron {
  /// Up to so many vertices are quicker to scan than to climb over.
  static constexpr std::size_t kMostScanned = VertexBlock::kSize * VertexBlock::kMostBlocks;

  explicit Polyhedron(Allocator* memory)
      : vertices(memory),
        triangles(memory),
        planes(memory),
        faces(memory),
        corners(memory),
        face_of(memory),
        first_spoke(memory),
        spokes(memory),
        blocks(memory),
        seeds(memory) {}

  /// Uses up `points`, of which there must be some. `max_vertices` is 4 or more. False when out of memory.
  [[nodiscard]] bool build(Array<Vec3>& points, std::size_t max_vertices);

  Point3 vertex(std::uint32_t index) const { return widen(vertices[index]); }
  std::span<const std::uint32_t> corners_of(const PolyhedronFace& face) const {
    return corners.span().subspan(face.first, face.count);
  }
  std::span<const Spoke> spokes_of(std::uint32_t index) const {
    return spokes.span().subspan(first_spoke[index], first_spoke[index + 1] - first_spoke[index]);
  }

  /// A vertex that lies furthest in a direction.
  std::uint32_t support(Point3 direction) const {
    if (blocks.empty()) return climb(seed_for(direction), direction);
    return scan(blocks.data(), blocks.size(), direction.x, direction.y, direction.z);
  }
  /// A vertex near that one.
  std::uint32_t seed_for(Point3 direction) const;
  /// The support, by hill climbing from a given vertex.
  std::uint32_t climb(std::uint32_t from, Point3 direction) const;
  /// Of the faces at that vertex, the one that looks most in the direction.
  const PolyhedronFace& face_toward(Point3 direction) const;
  /// A ray that comes within `slop` of it hits.
  std::optional<PolyhedronEntry> cast_ray(Point3 from, Point3 by, double slop) const;

  Array<Vec3> vertices;
  Array<HullTriangle> triangles;
  /// One for each triangle, and then bevels, which keep sharp edges from growing far when the rest are moved out.
  Array<Plane3> planes;
  Array<PolyhedronFace> faces;
  Array<std::uint32_t> corners;
  /// By triangle.
  Array<std::uint32_t> face_of;
  /// By vertex, with one more for the end.
  Array<std::uint32_t> first_spoke;
  Array<Spoke> spokes;
  /// A small one has these, and a large one the seeds.
  Array<VertexBlock> blocks;
  decltype(SupportKernels::furthest) scan = support_kernels(Isa::best).furthest;
  /// A cube map of directions, of `seed_side` cells a side. Each cell holds the support of its middle.
  Array<std::uint32_t> seeds;
  int seed_side = 0;

  Rect3 bounds;
  /// The centroid of its surface, and the radii of the spheres about that which fit in it and which hold it.
  Point3 centre = kZero3;
  double inradius = 0, circumradius = 0;
  /// The normal of the face that is nearest the centre.
  Point3 thin_axis{0, 1, 0};
};

}  // namespace carom
