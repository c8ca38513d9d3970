#include "oracle3.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace carom::test {
namespace {

constexpr double kNoGap = std::numeric_limits<double>::infinity();

Cloud with_every_edge(std::vector<Exact3> points, double radius = 0) {
  Cloud cloud{std::move(points), {}, radius};
  for (std::size_t i = 0; i < cloud.points.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) cloud.edges.push_back(cloud.points[i] - cloud.points[j]);
  }
  return cloud;
}

}  // namespace

Exact3 rotated_by(Quat rotation, Exact3 p) {
  const Exact3 axis(rotation.x, rotation.y, rotation.z);
  const double w = rotation.w;
  return p + axis.cross(axis.cross(p) + p * w) * (2 / (axis.dot(axis) + w * w));
}

double Exact3::length() const { return std::sqrt(dot(*this)); }

Cloud Cloud::moved(Exact3 by) const {
  Cloud copy = *this;
  for (Exact3& point : copy.points) point = point + by;
  return copy;
}

Cloud Cloud::swept(Exact3 by) const {
  Cloud copy = *this;
  for (const Exact3 point : points) copy.points.push_back(point + by);
  copy.edges.push_back(by);
  return copy;
}

Clouds clouds_of(const Posed3& posed) {
  const auto turn = [&](Exact3 p) { return rotated_by(posed.pose.rotation, p); };
  const auto place = [&](Exact3 p) { return turn(p) + posed.pose.position; };
  if (const Sphere* sphere = posed.shape.as<Sphere>()) return {{{posed.pose.position}, {}, sphere->radius}};
  if (const Capsule3* capsule = posed.shape.as<Capsule3>()) {
    return {with_every_edge({place(capsule->from), place(capsule->to)}, capsule->radius)};
  }
  if (const Box3* box = posed.shape.as<Box3>()) {
    Cloud cloud{{}, {turn({1, 0, 0}), turn({0, 1, 0}), turn({0, 0, 1})}};
    for (int i = 0; i < 8; ++i) {
      cloud.points.push_back(
          place({box->width * ((i & 1) - 0.5), box->height * ((i >> 1 & 1) - 0.5), box->depth * ((i >> 2) - 0.5)}));
    }
    return {cloud};
  }
  if (const Hull* hull = posed.shape.as<Hull>()) {
    std::vector<Exact3> points;
    for (const Vec3 vertex : hull->vertices()) points.push_back(place(vertex));
    return {with_every_edge(points)};
  }
  if (const Compound3* compound = posed.shape.as<Compound3>()) {
    Clouds all;
    for (const Part3& part : compound->parts()) {
      for (Cloud& cloud : clouds_of({part.shape, {part.position, part.rotation}})) {
        for (Exact3& point : cloud.points) point = place(point);
        for (Exact3& edge : cloud.edges) edge = turn(edge);
        all.push_back(cloud);
      }
    }
    return all;
  }
  const Mesh& mesh = *posed.shape.as<Mesh>();
  const Matrix3& matrix = mesh.matrix();
  Clouds triangles;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    std::vector<Exact3> corners;
    for (const std::uint32_t corner : mesh.triangle(i).value().corners) {
      const Vec3 v = mesh.vertices()[corner];
      corners.push_back(place(Exact3(matrix.x_axis) * v.x + Exact3(matrix.y_axis) * v.y + Exact3(matrix.z_axis) * v.z));
    }
    triangles.push_back(with_every_edge(corners));
  }
  return triangles;
}

Cloud hull_of(const Clouds& clouds) {
  if (clouds.size() == 1) return clouds[0];
  std::vector<Exact3> points;
  for (const Cloud& cloud : clouds) {
    for (const Exact3 point : cloud.points) {
      const auto is_same = [&](Exact3 other) { return (other - point).length() == 0; };
      if (std::none_of(points.begin(), points.end(), is_same)) points.push_back(point);
    }
  }
  return with_every_edge(points);
}

double gap_along(const Cloud& a, const Cloud& b, Exact3 direction) {
  double end_of_a = -kNoGap, start_of_b = kNoGap;
  for (const Exact3 point : a.points) end_of_a = std::max(end_of_a, direction.dot(point - a.points[0]));
  for (const Exact3 point : b.points) start_of_b = std::min(start_of_b, direction.dot(point - a.points[0]));
  return (start_of_b - end_of_a) / direction.length() - a.radius - b.radius;
}

double signed_gap(const Cloud& a, const Cloud& b) {
  double widest = -kNoGap;
  const auto look_along = [&](Exact3 direction) {
    if (direction.dot(direction) == 0) return;
    widest = std::max({widest, gap_along(a, b, direction), gap_along(a, b, direction * -1)});
  };
  std::vector<Exact3> edges = a.edges;
  edges.insert(edges.end(), b.edges.begin(), b.edges.end());
  for (const Exact3 p : a.points) {
    for (const Exact3 q : b.points) {
      look_along(q - p);
      for (const Exact3 edge : edges) look_along(edge.cross(edge.cross(q - p)));
    }
  }
  // For points and lines, which have no faces.
  edges.insert(edges.end(), {{1, 0, 0}, {0, 1, 0}});
  for (std::size_t i = 0; i < edges.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) look_along(edges[i].cross(edges[j]));
  }
  return widest;
}

double signed_gap(const Clouds& a, const Cloud& b) {
  double least = kNoGap;
  for (const Cloud& piece : a) least = std::min(least, signed_gap(piece, b));
  return least;
}

}  // namespace carom::test
