// A mesh is closed if its edges cancel, which sums of their hashes show. A point is inside by the non-zero winding
// rule, so shells that overlap make a union; or if the triangles are not all wound alike, by the even-odd rule.
#include "shapes/3d/mesh/mesh_inside.hpp"

#include "geometry/3d/gap.hpp"
#include "shapes/3d/mesh/mesh_search.hpp"

namespace carom {
namespace {

// The finaliser of SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
  bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
  return bits ^ bits >> 31;
}

std::uint64_t hash_of_place(Vec3 place) {
  // Shifted so that -0 is 0, by integers since a host may flush denormals.
  const auto bits = [](float value) {
    const auto all = bits_as<std::uint32_t>(value);
    return std::uint64_t{all << 1 == 0 ? 0 : all};
  };
  return scrambled(scrambled((bits(place.x) << 32 | bits(place.y)) + 0x9E37'79B9'7F4A'7C15) + bits(place.z));
}

/// Calls visit(hash, is_rising, triangle, corner) on the edge from each corner to the next, unless it has no length.
/// The hash is the same both ways along an edge, and `is_rising` is not.
template <class Visit>
void for_each_mesh_edge(const MeshData& mesh, std::span<const Vec3> vertices, const Visit& visit) {
  for (const MeshTriangle& triangle : mesh.topology().triangles) {
    std::uint64_t places[3];
    for (int corner = 0; corner < 3; ++corner) places[corner] = hash_of_place(vertices[triangle.vertex(corner)]);
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint64_t from = places[corner], to = places[(corner + 1) % 3];
      if (from != to) visit(scrambled(from + to), from < to, triangle, corner);
    }
  }
}

// The side of the origin on which an edge passes, as if the origin were moved by (e, e^2) for a tiny e. It is never
// wrong, and only an edge of no length gives 0. So a ray through an edge or a vertex is in exactly one triangle there.
int side_of_origin(Point from, Point to) {
  const double leading = from.x * to.y, trailing = from.y * to.x;
  const double exact = leading != trailing ? leading - trailing : precise_cross(from, to);
  const double side = exact != 0 ? exact : from.y != to.y ? from.y - to.y : to.x - from.x;
  return (side > 0 ? 1 : 0) - (side < 0 ? 1 : 0);
}

bool encloses(const MeshData& mesh, Point3 point, const MeshKernels& kernels) {
  const Convex3 spot = Convex3::sphere(point);
  const double slop = 4 * kSlopShare * mesh.magnitude;
  if (!mesh.bounds.grown(slop).meets({point, point})) return false;
  // A ray goes along an axis, by the shortest way out of the bounds.
  const Point3 above = mesh.bounds.max - point, below = point - mesh.bounds.min, room = lowest(above, below);
  const int axis = room.x <= std::min(room.y, room.z) ? 0 : room.y <= room.z ? 1 : 2;
  const double sign = above[axis] <= below[axis] ? 1 : -1, way = sign * std::max(room[axis], 0.0);
  const Point3 by{axis == 0 ? way : 0, axis == 1 ? way : 0, axis == 2 ? way : 0};
  int winding = 0;
  QueryVolume ray(point, by);
  ray.grow(slop);
  const float left = kernels.along(mesh, ray, 1, [&](const TriangleRef& triangle) {
    Point flat[3];
    double depths[3];
    const Corners corners{triangle[0], triangle[1], triangle[2]};
    Rect3 bounds;
    for (int i = 0; i < 3; ++i) {
      bounds.add(corners[i]);
      const Point3 offset = corners[i] - point;
      flat[i] = {offset[(axis + 1) % 3], offset[(axis + 2) % 3]}, depths[i] = offset[axis] * sign;
    }
    if (bounds.grown(slop).meets({point, point}) && touches(Convex3::triangle(corners), spot)) return kEndSearch;
    const auto& [a, b, c] = flat;
    const int side = side_of_origin(a, b);
    if (side != side_of_origin(b, c) || side != side_of_origin(c, a)) return 1.0f;
    const double depth =
        precise_cross(b, c) * depths[0] + precise_cross(c, a) * depths[1] + precise_cross(a, b) * depths[2];
    if (depth * side > 0) winding += side;
    return 1.0f;
  });
  return left < 0 || (closure_of(mesh) == Closure::oriented ? winding : winding % 2) != 0;
}

}  // namespace

// Edges that do not cancel give sums of zero about once in 2^64.
Closure closure_of(const MeshData& mesh, std::span<const Vec3> vertices) {
  std::uint64_t unpaired = 0, unopposed = 0;
  bool has_edges = false;
  for_each_mesh_edge(mesh, vertices, [&](std::uint64_t hash, bool is_rising, const MeshTriangle&, int) {
    unpaired ^= hash, unopposed += is_rising ? hash : 0 - hash, has_edges = true;
  });
  return !has_edges || unpaired != 0 ? Closure::open : unopposed != 0 ? Closure::closed : Closure::oriented;
}

Closure closure_of(const MeshData& mesh) {
  Closure closure = mesh.closure.load(std::memory_order_relaxed);
  if (closure != Closure::unknown) return closure;
  closure = closure_of(mesh, mesh.vertices.span());
  mesh.closure.store(closure, std::memory_order_relaxed);
  return closure;
}

Status not_closed(const MeshData& mesh, std::span<const Vec3> vertices) {
  // The hash of an open edge is found a byte at a time: among those that end in what is known, some do not cancel.
  std::uint64_t open = 0;
  for (int known = 0; known < 64; known += 8) {
    std::uint64_t unpaired[256] = {};
    for_each_mesh_edge(mesh, vertices, [&](std::uint64_t hash, bool, const MeshTriangle&, int) {
      if ((hash & ((std::uint64_t{1} << known) - 1)) == open) unpaired[hash >> known & 255] ^= hash;
    });
    const auto byte = std::find_if(unpaired, unpaired + 255, [](std::uint64_t sum) { return sum != 0; }) - unpaired;
    open |= static_cast<std::uint64_t>(byte) << known;
  }
  std::optional<std::array<std::uint32_t, 3>> first;
  for_each_mesh_edge(mesh, vertices, [&](std::uint64_t hash, bool, const MeshTriangle& triangle, int corner) {
    if (hash == open && (!first || triangle.index < (*first)[0]))
      first = {triangle.index, triangle.vertex(corner), triangle.vertex((corner + 1) % 3)};
  });
  const std::string fact = "only a closed mesh can be filled, and ";
  if (!first) return {ErrorCode::invalid_shape, fact + "this one has no surface"};
  const auto [triangle, from, to] = *first;
  return {ErrorCode::invalid_shape, fact + "triangle " + std::to_string(triangle) +
                                        " has no neighbour along its edge from vertex " + std::to_string(from) +
                                        " to vertex " + std::to_string(to)};
}

bool holds_point(const MeshData& mesh, Point3 point, const TagFilter& filter, const MeshKernels& kernels) {
  if (!encloses(mesh, point, kernels)) return false;
  return (filter.admits_all() && mesh.skipped_tags.empty()) ||
         mesh.admits(mesh.triangles[nearest_slot(mesh, point)].index, filter);
}

bool faces_inward(const MeshData& mesh, std::uint32_t slot, const MeshKernels& kernels) {
  const Convex3 triangle = Convex3::triangle(mesh.corners(slot));
  const Point3 step = triangle.normal * (kBlurInSlops * kSlopShare * mesh.magnitude);
  return encloses(mesh, triangle.centre() + step, kernels) && !encloses(mesh, triangle.centre() - step, kernels);
}

std::uint32_t nearest_slot(const MeshData& mesh, Point3 point) {
  const Frame3 own;
  const Convex3 spot = Convex3::sphere(point);
  std::uint32_t nearest = 0;
  double least = kInfinity;
  search_around({mesh, own}, {point, point}, least, [&](std::uint32_t slot) {
    const double distance = length(closest_between(Convex3::triangle(mesh.corners(slot)), spot).apart);
    if (std::pair(distance, mesh.triangles[slot].index) < std::pair(least, mesh.triangles[nearest].index))
      nearest = slot, least = distance;
    return least;
  });
  return nearest;
}

}  // namespace carom
