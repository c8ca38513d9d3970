#include "shapes/3d/mesh/mesh_ray.hpp"

#include "geometry/3d/gap.hpp"
#include "shapes/3d/mesh/mesh_inside.hpp"

namespace carom {
namespace {

/// Neighbours' fractions at their shared edge differ by less than this.
constexpr double kSameCrossing = 0x1p-32;

std::uint32_t index_of(const TriangleHit& hit) { return hit.triangle.index; }

// What rounding lost from a * b. Each factor is cut in two halves, whose products are exact.
double product_error(double a, double b) {
  const auto high_half = [](double value) {
    const double spread = value * (0x1p27 + 1);
    return spread - (spread - value);
  };
  const double a_high = high_half(a), a_low = a - a_high, b_high = high_half(b), b_low = b - b_high;
  return ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low;
}

}  // namespace

const std::optional<Hit3> kNoHit3;

double precise_cross(Point a, Point b) { return cross(a, b) + (product_error(a.x, b.y) - product_error(a.y, b.x)); }

// `visit` returns the limit for the rest of the search.
template <class Visit>
void MeshRay::search(float limit, const Visit& visit) const {
  kernels_.along_ray(mesh_, ray_, limit, [&](const TriangleRef& triangle) {
    const std::optional<TriangleHit> triangle_hit = intersect(triangle, {ray_, mesh_});
    if (triangle_hit && !skips_.covers(*triangle_hit, mesh_)) limit = std::min(limit, visit(*triangle_hit));
    return limit;
  });
}

void MeshRay::find_on_filled(float limit, std::optional<Hit3>& hit) const {
  const MeshData& mesh = *mesh_.data;
  const Point3 start = mesh_.to_local(widen(ray_.from) - widen(mesh_.position)), by = widen(ray_.to) - widen(ray_.from);
  // From outside, whatever it meets is the outside, however that is wound.
  if (!holds_point(mesh, start, skips_.tags, kernels_)) {
    kernels_.nearest_hit(mesh_, ray_, {false, skips_.at_start, skips_.tags}, limit, hit);
    if (hit) hit->back_face = false;
    return;
  }
  if (skips_.at_start) return;
  const std::uint32_t slot = nearest_slot(mesh, start), index = mesh.triangles[slot].index;
  const Corners corners = mesh.corners(slot);
  const auto [u, v, w] = weights_at(corners, closest_between(Convex3::triangle(corners), Convex3::sphere(start)).on_a);
  hit = {.point = narrow(widen(ray_.from)),
         .normal = by == kZero3 ? Vec3{1, 0, 0} : narrow_normal(unit(-by)),
         .triangle = index,
         .tag = mesh.tag_of(index),
         .barycentrics = {narrow(u), narrow(v), narrow(w)},
         .started_inside = true,
         .sub_shape = {.piece = index}};
}

bool MeshRay::hits_any() const {
  if (std::optional<Hit3> hit; mesh_.is_filled) return find_on_filled(1, hit), hit.has_value();
  bool found = false;
  search(1, [&](const TriangleHit&) { return found = true, kEndSearch; });
  return found;
}

void MeshRay::for_each_hit(FunctionRef<void(const Hit3&)> visit_hit) const {
  if (std::optional<Hit3> hit; mesh_.is_filled) {
    find_on_filled(1, hit);
    if (hit) visit_hit(*hit);
    return;
  }
  const auto visit = [&](const TriangleHit& triangle_hit) {
    Hit3 hit;
    describe(triangle_hit, mesh_, ray_, hit);
    visit_hit(hit);
  };
  const auto is_same = [](const TriangleHit& a, const TriangleHit& b) {
    return std::abs(a.fraction - b.fraction) <= kSameCrossing;
  };
  // Remembered, so that a pile of triangles on one edge is searched once.
  std::optional<TriangleHit> first;
  search(1, [&](const TriangleHit& triangle_hit) {
    if (!triangle_hit.is_on_edge()) return visit(triangle_hit), 1.0f;
    if (first && is_same(*first, triangle_hit) && index_of(*first) < index_of(triangle_hit)) return 1.0f;
    first = triangle_hit;
    search(limit_for_ties(narrow(triangle_hit.fraction + kSameCrossing)), [&](const TriangleHit& other) {
      if (other.is_on_edge() && is_same(other, triangle_hit) && index_of(other) < index_of(*first)) first = other;
      return 1.0f;
    });
    if (index_of(*first) == index_of(triangle_hit)) visit(triangle_hit);
    return 1.0f;
  });
}

}  // namespace carom
