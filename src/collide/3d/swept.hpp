// One sweep, and the convex pieces of scenery about it, as seen from where it starts.
#pragma once
#include "collide/3d/contact.hpp"
#include "collide/3d/placed_mesh.hpp"
#include "collide/3d/sweep.hpp"
#include "geometry/3d/approach.hpp"

namespace carom {

/// A solid body, or a triangle of a mesh. It lasts only for a visit.
struct Piece3 {
  /// Breaks ties.
  std::pair<std::uint32_t, std::uint32_t> id() const { return {body, triangle}; }

  const Convex3& convex;
  std::uint32_t body, triangle = 0;
  const PlacedMesh* mesh = nullptr;
};

/// A piece that has been kept.
struct Target3 {
  explicit Target3(const Piece3& piece) : convex(piece.convex), body(piece.body), triangle(piece.triangle) {
    if (piece.mesh)
      mesh = &piece.mesh->data(), corners = piece.mesh->corners(triangle), handedness = piece.mesh->handedness();
  }
  std::pair<std::uint32_t, std::uint32_t> id() const { return {body, triangle}; }

  Convex3 convex;
  std::uint32_t body, triangle;
  /// The rest is for meshes.
  const MeshData* mesh = nullptr;
  Corners corners{};
  double handedness = 1;
};

/// A hit, which may lie past the end of the move.
struct CastHit3 {
  CastHit3(const Stop3& at, const Piece3& piece) : stop(at), target(piece) {}
  CastHit3(const Stop3& at, const Target3& kept) : stop(at), target(kept) {}

  Stop3 stop;
  Target3 target;
};

struct Swept3 {
  /// `way` must not be zero.
  Swept3(const Scenery3& bodies, const Shape3& shape, const Pose3& pose, Vec3 way, std::optional<float> own_tolerance,
         const MeshKernels& mesh_kernels);

  /// Calls visit(piece) on at least those that `bounds` touch as they move along `way`, up to the share of it that the
  /// last call returned. They come in no fixed order.
  template <class Visit>
  void along(const Rect3& bounds, Point3 way, const Visit& visit) const {
    const Rect3 in_world = bounds.moved(widen(viewpoint));
    float limit = 1;
    Shape3 spare;
    const auto visit_body = [&](std::uint32_t body) {
      const Shape3* shape = scenery.shape(body, spare);
      if (!shape) return limit;
      const Mesh* mesh = shape->as<Mesh>();
      if (!mesh) return limit = visit(Piece3{convex_of(*shape, scenery.pose(body), viewpoint), body});
      const PlacedMesh placed(*mesh, scenery.pose(body), viewpoint, kernels);
      placed.along(bounds, way, limit, [&](const Facet& facet) {
        return limit = visit(Piece3{facet.piece, body, facet.index, &placed});
      });
      return limit;
    };
    const double room = 0x1p-30 * (in_world.magnitude() + moving.magnitude + distance);
    scenery.along(loosely_in_floats(in_world.grown(room)), way, visit_body);
  }
  template <class Visit>
  void for_each_near(const Rect3& bounds, const Visit& visit) const {
    along(bounds, kZero3, [&](const Piece3& piece) { return visit(piece), 1.0f; });
  }

  /// Whether a point lies in a solid body other than `except`. A face is hidden where the point outside it does.
  bool is_buried(Point3 point, std::uint32_t except) const;
  /// The gap at which the shape has sunk into a piece by more than the tolerance.
  double sunk_level(const Convex3& piece) const { return -std::max(tolerance, 8 * slop_between(piece, moving)); }
  /// Whether it is too thin to sink into a triangle, and so touches whatever it passes through.
  bool is_thin() const { return moving.radius <= 2 * rounding; }

  const Scenery3& scenery;
  const MeshKernels& kernels;
  Convex3 moving;
  Rect3 start;
  Vec3 viewpoint;
  Point3 by;
  double distance, size;
  /// The default tolerance, and the one in use.
  double rounding, tolerance;
};

}  // namespace carom
