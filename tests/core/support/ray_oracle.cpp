#include "support/ray_oracle.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace carom::test {
namespace brute_rays {

struct V {
  V(double x_part = 0, double y_part = 0, double z_part = 0) : x(x_part), y(y_part), z(z_part) {}
  V(Vec3 v) : V(v.x, v.y, v.z) {}
  V operator+(V o) const { return {x + o.x, y + o.y, z + o.z}; }
  V operator-(V o) const { return {x - o.x, y - o.y, z - o.z}; }
  V operator*(double k) const { return {x * k, y * k, z * k}; }
  double dot(V o) const { return x * o.x + y * o.y + z * o.z; }
  V cross(V o) const { return {y * o.z - z * o.y, z * o.x - x * o.z, x * o.y - y * o.x}; }
  double length() const { return std::sqrt(dot(*this)); }
  Vec3 floats() const { return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}; }

  double x, y, z;
};

struct Crossing {
  double fraction;
  std::uint32_t triangle;
  /// Clear of the triangle's edges and the segment's ends.
  bool is_sure;
};

class Soup {
 public:
  explicit Soup(const MeshBody& body) {
    const Matrix3& m = body.mesh.matrix();
    const Quat q = body.pose.rotation;
    const V axis(q.x, q.y, q.z);
    const double twice = 2 / (axis.dot(axis) + double{q.w} * q.w);
    for (const Vec3 v : body.mesh.vertices()) {
      const V p = V(m.x_axis) * v.x + V(m.y_axis) * v.y + V(m.z_axis) * v.z;
      points.push_back(p + axis.cross(axis.cross(p) + p * q.w) * twice + body.pose.position);
      centre = centre + points.back() * (1.0 / static_cast<double>(body.mesh.vertices().size()));
    }
    for (const V& point : points) radius = std::max(radius, (point - centre).length());
    for (std::size_t i = 0; i < body.mesh.triangle_count(); ++i) triangles.push_back(body.mesh.triangle(i).value());
    is_mirrored = V(m.x_axis).cross(m.y_axis).dot(m.z_axis) < 0;
  }

  V corner(std::size_t triangle, std::size_t which) const { return points[triangles[triangle].corners[which % 3]]; }

  /// All that there may be, by Cramer's rule.
  std::vector<Crossing> crossings(const Segment3& ray) const {
    const V by = V(ray.to) - ray.from;
    const double rounding = 1e-13 * (V(ray.from).length() + centre.length() + radius), speed = by.length();
    std::vector<Crossing> found;
    for (std::uint32_t i = 0; i < triangles.size(); ++i) {
      const V a = corner(i, 0), ab = corner(i, 1) - a, ac = corner(i, 2) - a, from = V(ray.from) - a;
      const V normal = ab.cross(ac), swept = from.cross(by);
      const double volume = -by.dot(normal), u = ac.dot(swept) / volume, v = -ab.dot(swept) / volume;
      if (std::min({u, v, 1 - u - v}) < -0.5) continue;
      const double t = from.dot(normal) / volume, doubt = rounding * (ab.length() + ac.length()) / std::abs(volume);
      const double inset = std::min({u, v, 1 - u - v}) / speed, lead = std::min(t, 1 - t) / (ab.length() + ac.length());
      if (std::min(inset, lead) >= -doubt) found.push_back({t, i, std::min(inset, lead) > doubt});
    }
    return found;
  }

  V near(Random& random, float reach) const {
    return centre +
           V(Vec3{random.uniform(-reach, reach), random.uniform(-reach, reach), random.uniform(-reach, reach)}) *
               radius;
  }
  V on_surface(Random& random) const {
    const std::size_t i = random.bits() % triangles.size();
    const float u = random.uniform(0, 1), v = random.uniform(0, 1 - u);
    return corner(i, 0) * u + corner(i, 1) * v + corner(i, 2) * (1 - u - v);
  }

  std::vector<V> points;
  std::vector<Triangle> triangles;
  V centre;
  double radius = 0;
  bool is_mirrored;
};

void expect_describes(const Soup& soup, const Segment3& ray, const Hit3& hit, const std::array<Vec3, 3>& corners) {
  const double tolerance = 1e-6 * (soup.centre.length() + soup.radius) + 1e-12 * V(ray.from).length();
  V weighted;
  for (std::size_t i = 0; i < 3; ++i) {
    weighted = weighted + soup.corner(hit.triangle, i) * hit.barycentrics[i];
    EXPECT_LE((soup.corner(hit.triangle, i) - corners[i]).length(), tolerance);
  }
  const V by = V(ray.to) - ray.from, a = soup.corner(hit.triangle, 0);
  EXPECT_LE((weighted - hit.point).length(), tolerance);
  EXPECT_LE((V(ray.from) + by * hit.fraction - hit.point).length(), tolerance + 1e-7 * hit.fraction * by.length());
  EXPECT_EQ(hit.tag, soup.triangles[hit.triangle].tag);
  EXPECT_NEAR(V(hit.normal).length(), 1, 1e-6);
  const V normal = (soup.corner(hit.triangle, 1) - a).cross(soup.corner(hit.triangle, 2) - a);
  if (std::abs(normal.dot(by)) <= 1e-9 * soup.radius * soup.radius * by.length()) return;
  EXPECT_LE((normal * ((normal.dot(by) > 0 ? -1 : 1) / normal.length()) - hit.normal).length(), 1e-4);
  EXPECT_EQ(hit.back_face, (normal.dot(by) > 0) != soup.is_mirrored);
}

void expect_among(const std::vector<Crossing>& crossings, const std::optional<Hit3>& hit, std::size_t all) {
  std::size_t sure = 0;
  for (const Crossing& crossing : crossings) {
    sure += crossing.is_sure ? 1 : 0;
    EXPECT_TRUE(!crossing.is_sure || (hit && hit->fraction <= crossing.fraction * (1 + 1e-6)))
        << "passed triangle " << crossing.triangle;
  }
  EXPECT_TRUE(all >= sure && all <= crossings.size()) << all << " hits, of " << sure << " to " << crossings.size();
  EXPECT_TRUE(!hit || std::any_of(crossings.begin(), crossings.end(),
                                  [&](const Crossing& crossing) {
                                    return crossing.triangle == hit->triangle &&
                                           (!crossing.is_sure || std::abs(crossing.fraction - hit->fraction) < 1e-6);
                                  }))
      << "hit triangle " << hit->triangle << " at " << hit->fraction;
}

}  // namespace brute_rays

MeshBody randomly_placed(const Mesh& mesh, Random& random) {
  const auto any = [&](float reach) {
    return Vec3{random.uniform(-reach, reach), random.uniform(-reach, reach), random.uniform(-reach, reach)};
  };
  const auto scale = [&] {
    const float size = random.uniform(0.3f, 3);
    return random.one_in(3) ? -size : size;
  };
  Matrix3 matrix{{scale(), 0, 0}, {0, scale(), 0}, {0, 0, scale()}};
  if (random.one_in(3)) matrix.y_axis += matrix.x_axis * random.uniform(-1, 1);
  const Vec3 axis = any(1), position = any(3 * static_cast<float>(brute_rays::Soup({mesh}).radius));
  return {mesh.with_matrix(matrix).value(), {position, {axis.x, axis.y, axis.z, random.uniform(-1, 1)}}};
}

bool same_bits(const std::optional<Hit3>& a, const std::optional<Hit3>& b) {
  const auto fields = [](const Hit3& hit) {
    return std::tie(hit.body, hit.fraction, hit.point, hit.normal, hit.triangle, hit.tag, hit.barycentrics,
                    hit.back_face, hit.started_inside);
  };
  return a && b ? fields(*a) == fields(*b) : !a && !b;
}

int expect_rays_agree(const MeshBody& body, const std::vector<Segment3>& rays) {
  const brute_rays::Soup soup(body);
  std::vector<std::optional<Hit3>> expected;
  for (const Segment3& ray : rays) expected.push_back(cast_ray(ray, body.mesh, body.pose).value());
  for (const Isa isa : supported_isas()) {
    World3 world({.isa = isa});
    const BodyId id =
        world.add({.shape = body.mesh, .position = body.pose.position, .rotation = body.pose.rotation}).value();
    std::vector<std::optional<Hit3>> hits(rays.size(), Hit3{});
    std::vector<std::uint8_t> any(rays.size(), 7);
    EXPECT_TRUE(world.cast_rays(rays, hits));
    // With a second body, rays go through the world's tree too.
    world.add({.sensor = true});
    EXPECT_TRUE(world.cast_rays_any(rays, any));
    for (std::size_t i = 0; i < rays.size() && !testing::Test::HasFailure(); ++i) {
      if (expected[i]) expected[i]->body = id;
      Hit3 first;
      const std::size_t all = world.cast_ray_all(rays[i], {&first, 1}).value();
      EXPECT_TRUE(same_bits(hits[i], expected[i]));
      EXPECT_TRUE(same_bits(world.cast_ray(rays[i]).value(), expected[i]));
      EXPECT_EQ(any[i], expected[i] ? 1 : 0);
      EXPECT_EQ(world.cast_ray_any(rays[i]).value(), expected[i].has_value());
      EXPECT_EQ(all > 0, expected[i].has_value());
      if (expected[i]) {
        EXPECT_NEAR(first.fraction, expected[i]->fraction, 1e-6);
      }
      if (isa == supported_isas().front()) {
        brute_rays::expect_among(soup.crossings(rays[i]), hits[i], all);
        if (hits[i])
          brute_rays::expect_describes(soup, rays[i], *hits[i], world.triangle_corners(id, hits[i]->triangle).value());
      }
      EXPECT_FALSE(testing::Test::HasFailure()) << "ray " << i << " on " << isa_name(isa);
    }
  }
  return static_cast<int>(
      std::count_if(expected.begin(), expected.end(), [](const auto& hit) { return hit.has_value(); }));
}

int expect_random_rays_agree(const MeshBody& body, Random& random, int count) {
  const brute_rays::Soup soup(body);
  std::vector<Segment3> rays;
  for (int i = 0; i < count; ++i) {
    const brute_rays::V from = soup.near(random, i % 16 == 1 ? 3000 : 1.2f);
    const brute_rays::V through = i % 2 == 0 ? soup.near(random, 1) : soup.on_surface(random);
    rays.push_back({from.floats(), (from + (through - from) * (i % 16 == 3 ? 1e5 : random.uniform(0.8f, 2))).floats()});
  }
  return expect_rays_agree(body, rays);
}

void expect_no_leaks(const MeshBody& body, Random& random) {
  using brute_rays::V;
  const brute_rays::Soup soup(body);
  std::optional<Vec3> inside;
  for (int tries = 0; tries < 200 && !inside; ++tries) {
    const V a = soup.on_surface(random), b = soup.on_surface(random);
    const Vec3 point = ((a + b) * 0.5).floats();
    const auto crossings = soup.crossings({point, (soup.near(random, 1) + V(4 * soup.radius)).floats()});
    const bool all_sure = std::all_of(crossings.begin(), crossings.end(), [](const auto& one) { return one.is_sure; });
    if (all_sure && crossings.size() % 2 == 1) inside = point;
  }
  ASSERT_TRUE(inside) << "the mesh has no inside";
  std::vector<Segment3> rays;
  for (std::size_t i = 0; i < 3 * soup.triangles.size(); ++i) {
    const V corner = soup.corner(i / 3, i);
    for (const V target : {corner, (corner + soup.corner(i / 3, i + 1)) * 0.5}) {
      const V way = target - *inside;
      rays.push_back({*inside, (V(*inside) + way * (3 * soup.radius / way.length())).floats()});
    }
  }
  World3 world;
  world.add({.shape = body.mesh, .position = body.pose.position, .rotation = body.pose.rotation});
  std::vector<std::uint8_t> hit(rays.size());
  ASSERT_TRUE(world.cast_rays_any(rays, hit));
  EXPECT_EQ(std::count(hit.begin(), hit.end(), 0), 0) << "of " << rays.size() << " rays got out";
}

}  // namespace carom::test
