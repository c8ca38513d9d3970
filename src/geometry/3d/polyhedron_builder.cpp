// From a hull's triangles to all that its queries use: planes, merged faces, adjacency and the seeds of hill climbing.
#include <tuple>

#include "geometry/2d/orientation.hpp"
#include "geometry/3d/orientation.hpp"
#include "geometry/3d/polyhedron.hpp"
#include "geometry/tolerances.hpp"

namespace carom {
namespace {

/// An edge gets a bevel if the cosine between its normals is less.
constexpr double kBevelCosine = -0.5;
constexpr int kMostSeedSide = 256;

class PolyhedronBuilder {
 public:
  explicit PolyhedronBuilder(Polyhedron& hull)
      : hull_(hull),
        areas_(hull.vertices.allocator()),
        members_(hull.vertices.allocator()),
        outline_(hull.vertices.allocator()) {}

  bool build() {
    return add_planes() && add_bevels() && add_spokes() && add_faces() &&
           (hull_.vertices.size() <= Polyhedron::kMostScanned ? add_blocks() : add_seeds());
  }

 private:
  static constexpr std::uint32_t kNoFace = 0xFFFFFFFF;

  // A vertex of a face, seen along the axis that is nearest to its normal.
  struct FlatCorner {
    Vec2 at;
    std::uint32_t index;
  };

  bool add_planes() {
    if (!hull_.planes.reserve(hull_.triangles.size() + 6) || !areas_.reserve(hull_.triangles.size())) return false;
    const Point3 origin = hull_.vertex(0);
    Point3 moment = kZero3;
    double total = 0;
    for (const HullTriangle& triangle : hull_.triangles) {
      const auto [i, j, k] = triangle.corners;
      const Point3 across = precise_normal(hull_.vertices[i], hull_.vertices[j], hull_.vertices[k]);
      const Point3 a = hull_.vertex(i), b = hull_.vertex(j), c = hull_.vertex(k), normal = unit(across);
      hull_.planes.push_reserved({normal, std::max({dot(normal, a), dot(normal, b), dot(normal, c)})});
      areas_.push_reserved(length(across));
      moment = moment + ((a - origin) + (b - origin) + (c - origin)) * areas_.back();
      total += areas_.back();
    }
    hull_.centre = origin + moment / (3 * total);
    double nearest = kInfinity;
    for (const Plane3& plane : hull_.planes) {
      if (const double below = -plane.height_of(hull_.centre); below < nearest)
        nearest = below, hull_.thin_axis = plane.normal;
    }
    hull_.inradius = nearest > kSlopShare * hull_.bounds.magnitude() ? nearest : 0;
    return true;
  }

  bool add_bevels() {
    for (std::size_t i = 0; i < hull_.triangles.size(); ++i) {
      const HullTriangle& triangle = hull_.triangles[i];
      for (int edge = 0; edge < 3; ++edge) {
        const Point3 ours = hull_.planes[i].normal, theirs = hull_.planes[triangle.neighbours[edge]].normal;
        if (triangle.neighbours[edge] < i || dot(ours, theirs) > kBevelCosine) continue;
        const Point3 from = hull_.vertex(triangle.corners[edge]), to = hull_.vertex(triangle.corners[(edge + 1) % 3]);
        const Point3 normal = unit(cross(to - from, ours - theirs));
        if (!hull_.planes.push({normal, std::max(dot(normal, from), dot(normal, to))})) return false;
      }
    }
    for (const Point3 axis : {Point3{1, 0, 0}, Point3{0, 1, 0}, Point3{0, 0, 1}}) {
      if (!hull_.planes.push({axis, dot(axis, hull_.bounds.max)}) ||
          !hull_.planes.push({-axis, -dot(axis, hull_.bounds.min)})) {
        return false;
      }
    }
    return true;
  }

  // By a counting sort.
  bool add_spokes() {
    Array<std::uint32_t>& first = hull_.first_spoke;
    if (!first.resize(hull_.vertices.size() + 1, 0) || !hull_.spokes.resize(3 * hull_.triangles.size())) return false;
    for (const HullTriangle& triangle : hull_.triangles) {
      for (const std::uint32_t corner : triangle.corners) most_spokes_ = std::max(most_spokes_, ++first[corner]);
    }
    for (std::size_t i = 1; i < first.size(); ++i) first[i] += first[i - 1];
    for (std::uint32_t i = 0; i < hull_.triangles.size(); ++i) {
      const auto& corners = hull_.triangles[i].corners;
      for (int k = 0; k < 3; ++k) hull_.spokes[--first[corners[k]]] = {corners[(k + 1) % 3], i};
    }
    return true;
  }

  // The largest triangles have the surest planes, so they gather their neighbours first.
  bool add_faces() {
    Array<std::uint32_t> order(hull_.vertices.allocator());
    if (!order.resize(hull_.triangles.size()) || !hull_.face_of.resize(order.size(), kNoFace)) return false;
    for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = i;
    std::sort(order.begin(), order.end(),
              [&](std::uint32_t a, std::uint32_t b) { return std::tie(areas_[b], a) < std::tie(areas_[a], b); });
    for (const std::uint32_t seed : order) {
      if (hull_.face_of[seed] == kNoFace && !(gather_face(seed) && add_outline(hull_.planes[seed].normal))) {
        return false;
      }
    }
    return true;
  }

  bool gather_face(std::uint32_t seed) {
    const double flat =
        std::min(kCoplanarShare * hull_.bounds.magnitude(), kMostCoplanarShare * largest(hull_.bounds.size()));
    const Point3 normal = hull_.planes[seed].normal, origin = hull_.vertex(hull_.triangles[seed].corners[0]);
    const auto is_in_plane = [&](std::uint32_t corner) { return dot(normal, origin - hull_.vertex(corner)) <= flat; };
    const auto join = [&](std::uint32_t triangle) {
      hull_.face_of[triangle] = static_cast<std::uint32_t>(hull_.faces.size());
      return members_.push(triangle);
    };
    members_.clear();
    if (!join(seed)) return false;
    for (std::size_t i = 0; i < members_.size(); ++i) {
      for (const std::uint32_t next : hull_.triangles[members_[i]].neighbours) {
        const auto& corners = hull_.triangles[next].corners;
        if (hull_.face_of[next] != kNoFace || dot(hull_.planes[next].normal, normal) <= 0) continue;
        if (std::all_of(corners.begin(), corners.end(), is_in_plane) && !join(next)) return false;
      }
    }
    return true;
  }

  // Andrew's monotone chain round the members' vertices.
  bool add_outline(Point3 normal) {
    const int axis = longest_axis(normal), turn = normal[axis] > 0 ? 1 : -1;
    outline_.clear();
    if (!outline_.reserve(3 * members_.size())) return false;
    for (const std::uint32_t member : members_) {
      for (const std::uint32_t corner : hull_.triangles[member].corners) {
        const Point3 at = hull_.vertex(corner);
        outline_.push_reserved({narrow(Point{at[(axis + 1) % 3], at[(axis + 2) % 3]}), corner});
      }
    }
    std::sort(outline_.begin(), outline_.end(), [](const FlatCorner& a, const FlatCorner& b) {
      return std::tie(a.at.x, a.at.y, a.index) < std::tie(b.at.x, b.at.y, b.index);
    });
    const auto is_repeat = [](const FlatCorner& a, const FlatCorner& b) { return a.at == b.at; };
    const auto count =
        static_cast<std::uint32_t>(std::unique(outline_.begin(), outline_.end(), is_repeat) - outline_.begin());
    Array<std::uint32_t>& chain = members_;
    chain.clear();
    if (!chain.reserve(2 * std::size_t{count})) return false;
    std::size_t settled = 1;
    const auto extend = [&](std::uint32_t next) {
      while (chain.size() > settled &&
             orientation(outline_[chain[chain.size() - 2]].at, outline_[chain.back()].at, outline_[next].at) != turn) {
        chain.pop();
      }
      chain.push_reserved(next);
    };
    for (std::uint32_t i = 0; i < count; ++i) extend(i);
    settled = chain.size();
    for (std::uint32_t i = count - 1; i-- > 0;) extend(i);
    chain.pop();
    const auto first = static_cast<std::uint32_t>(hull_.corners.size());
    for (const std::uint32_t link : chain) {
      if (!hull_.corners.push(outline_[link].index)) return false;
    }
    return hull_.faces.push({normal, first, static_cast<std::uint32_t>(chain.size())});
  }

  bool add_blocks() {
    constexpr std::size_t kSize = VertexBlock::kSize;
    if (!hull_.blocks.resize((hull_.vertices.size() + kSize - 1) / kSize)) return false;
    for (std::size_t i = 0; i < hull_.blocks.size() * kSize; ++i) {
      const Vec3 vertex = hull_.vertices[i < hull_.vertices.size() ? i : 0];
      VertexBlock& block = hull_.blocks[i / kSize];
      block.x[i % kSize] = vertex.x, block.y[i % kSize] = vertex.y, block.z[i % kSize] = vertex.z;
    }
    return true;
  }

  // About two cells for each vertex. Each may have to look along every spoke of a cone's tip, which then gets fewer.
  bool add_seeds() {
    const auto count = static_cast<double>(hull_.vertices.size());
    const int side = ceil_within(std::sqrt(count / 3 * std::min(1.0, 64.0 / most_spokes_)), 1, kMostSeedSide);
    if (!hull_.seeds.resize(6 * static_cast<std::size_t>(side) * static_cast<std::size_t>(side))) return false;
    for (std::size_t cell = 0; cell < hull_.seeds.size(); ++cell) {
      const int column = static_cast<int>(cell) % side, row = static_cast<int>(cell) / side, facing = row / side;
      double parts[3];
      parts[facing / 2] = facing % 2 == 0 ? 1 : -1;
      parts[(facing / 2 + 1) % 3] = (2 * (row % side) + 1.0) / side - 1;
      parts[(facing / 2 + 2) % 3] = (2 * column + 1.0) / side - 1;
      const std::uint32_t near =
          cell == 0 ? 0 : hull_.seeds[column == 0 ? cell - static_cast<std::size_t>(side) : cell - 1];
      hull_.seeds[cell] = hull_.climb(near, {parts[0], parts[1], parts[2]});
    }
    hull_.seed_side = side;
    return true;
  }

  Polyhedron& hull_;
  /// Twice that of each triangle.
  Array<double> areas_;
  /// The triangles of the face that is being made, and their corners.
  Array<std::uint32_t> members_;
  Array<FlatCorner> outline_;
  std::uint32_t most_spokes_ = 0;
};

}  // namespace

bool Polyhedron::build(Array<Vec3>& points, std::size_t max_vertices) {
  Array<HullTriangle> surface(points.allocator());
  if (!quickhull(points, max_vertices, surface) || !vertices.assign(points.span()) ||
      !triangles.assign(surface.span())) {
    return false;
  }
  for (const Vec3 point : vertices) bounds.add(widen(point));
  centre = bounds.centre();
  if (!triangles.empty() && !PolyhedronBuilder(*this).build()) return false;
  for (const Vec3 point : vertices) circumradius = std::max(circumradius, length(widen(point) - centre));
  return true;
}

}  // namespace carom
