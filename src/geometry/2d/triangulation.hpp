#pragma once
#include <cstdint>
#include <optional>

#include "base/math.hpp"
#include "base/memory.hpp"

namespace carom {

/// Closed outlines, one after another. What they wind round once, from +x toward +y, is filled.
struct Rings {
  /// An edge, by the indices of its ends.
  struct Edge {
    std::uint32_t from, to;
  };

  explicit Rings(Allocator* allocator) : points(allocator), ends(allocator) {}

  Array<Vec2> points;
  /// Where each ring stops within `points`.
  Array<std::uint32_t> ends;
};

/// Convex faces, as half-edges that have their face on the left. Half-edges i and i ^ 1 are twins.
struct Faces {
  static constexpr std::uint32_t kNone = ~0u;

  struct HalfEdge {
    std::uint32_t from;
    /// kNone where it has no face.
    std::uint32_t next = kNone;
    std::uint32_t previous = kNone;
  };

  explicit Faces(Allocator* allocator) : vertices(allocator), edges(allocator) {}

  Vec2 start(std::uint32_t edge) const { return vertices[edges[edge].from]; }
  Vec2 end(std::uint32_t edge) const { return start(edge ^ 1); }
  bool has_face(std::uint32_t edge) const { return edges[edge].next != kNone; }
  bool is_cut(std::uint32_t edge) const { return has_face(edge) && has_face(edge ^ 1); }
  void link(std::uint32_t arriving, std::uint32_t leaving) {
    edges[arriving].next = leaving;
    edges[leaving].previous = arriving;
  }

  /// All different, in order of y and then x.
  Array<Vec2> vertices;
  Array<HalfEdge> edges;
};

/// Two edges that cross, or between which the rings wind neither once nor not at all. They may be the same edge.
struct Tangle {
  Rings::Edge a, b;
};

/// Cuts what the rings fill into triangles, unless it finds a tangle. Rings may touch, and edges that run back along
/// each other cancel. False when out of memory.
[[nodiscard]] bool triangulate(const Rings& rings, Faces& faces, std::optional<Tangle>& tangle);

}  // namespace carom
