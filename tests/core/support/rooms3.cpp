#include "rooms3.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace carom::test {

Mesh cut_box(Vec3 half, int cuts, bool inward) {
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  const auto row = static_cast<std::uint32_t>(cuts + 1);
  for (int face = 0; face < 6; ++face) {
    for (int i = 0; i < (cuts + 1) * (cuts + 1); ++i) {
      const int across = i % (cuts + 1), up = i / (cuts + 1);
      float at[3];
      at[face / 2] = face % 2 == 0 ? -1.0f : 1.0f;
      at[(face / 2 + 1) % 3] = static_cast<float>(2 * across - cuts) / static_cast<float>(cuts);
      at[(face / 2 + 2) % 3] = static_cast<float>(2 * up - cuts) / static_cast<float>(cuts);
      const auto k = static_cast<std::uint32_t>(vertices.size());
      vertices.push_back({at[0] * half.x, at[1] * half.y, at[2] * half.z});
      if (across == cuts || up == cuts) continue;
      const std::uint32_t first = (face % 2 == 0) == inward ? 1 : row, second = 1 + row - first;
      indices.insert(indices.end(), {k, k + first, k + row + 1, k, k + row + 1, k + second});
    }
  }
  return Mesh::from_triangles(vertices, indices).value();
}

Stage3 Stage3::numbered(int number) {
  if (number == 0) return {};
  RandomSolids random(static_cast<std::uint64_t>(number), {.on_grid = number % 4 == 1});
  const float unit = std::array{1.0f, 100.0f, 0.01f}[static_cast<std::size_t>(number % 3)];
  const Quat turn = number % 4 == 0 ? Quat{} : random.rotation();
  return {unit, turn, random.offset(number % 5 == 0 ? 300.0f : number % 5 == 1 ? 0.0f : 9.0f) * unit, number % 7 < 2};
}

Vec3 Stage3::way(Vec3 metres) const {
  const Exact3 p = clouds_of({Capsule3{metres, metres, 0}, {{}, turn}})[0].points[0] * unit;
  return {static_cast<float>(p.x), static_cast<float>(p.y), static_cast<float>(p.z)};
}

Pose3 Stage3::pose(Vec3 metres, Quat own) const {
  const auto [x, y, z, w] = turn;
  return {origin + way(metres),
          {w * own.x + x * own.w + y * own.z - z * own.y, w * own.y + y * own.w + z * own.x - x * own.z,
           w * own.z + z * own.w + x * own.y - y * own.x, w * own.w - x * own.x - y * own.y - z * own.z}};
}

Shape3 Stage3::person(float height, float radius) const {
  const Vec3 top{0, (height / 2 - radius) * unit, 0};
  return top.y > 0 ? Shape3(Capsule3{-top, top, radius * unit}) : Shape3(Sphere{radius * unit});
}

Body3 Stage3::box(Vec3 centre, Vec3 half) const {
  const Vec3 size = half * (2 * unit);
  return {.shape = Box3{size.x, size.y, size.z}, .position = pose(centre).position, .rotation = turn};
}

Body3 Stage3::mesh(Vec3 centre, Vec3 half, int cuts, bool inward) const {
  const Vec3 scale{half.x * (mirrored ? -unit : unit), half.y * unit, half.z * unit};
  return {.shape = cut_box({1, 1, 1}, cuts, inward).with_scale(scale).value(),
          .position = pose(centre).position,
          .rotation = turn};
}

double Stage3::rounding() const { return 1e-6 * (20 + Exact3(origin).length() / unit); }

void on_stages3(int usual_rounds, const std::function<void(const Stage3&, int)>& check) {
  for (int number = 0; number < rounds(usual_rounds) && !testing::Test::HasFailure(); ++number) {
    SCOPED_TRACE(testing::Message() << "stage " << number);
    check(Stage3::numbered(number), number);
  }
}

CrossingJudge::CrossingJudge(std::span<const Body3> bodies, Exact3 start, double slack) : at_(start), slack_(slack) {
  for (const Body3& body : bodies) {
    const Box3* box = body.shape.as<Box3>();
    const Shape3 surface = box ? cut_box(Vec3{box->width, box->height, box->depth} * 0.5f, 1, false) : body.shape;
    for (const Cloud& triangle : clouds_of({surface, {body.position, body.rotation}})) {
      const std::vector<Exact3>& p = triangle.points;
      const Exact3 area = (p[1] - p[0]).cross(p[2] - p[0]);
      if (area.length() > 0)
        faces_.push_back(
            {{p[0], p[1], p[2]}, area * (1 / area.length()), box ? boxes_ : -1, !box && &body == bodies.data()});
    }
    boxes_ += box ? 1 : 0;
  }
  crosses_on_way_to(start);
}

// A point that slides along a face may cut the edge of the next by rounding. It cannot from within a room, whose
// triangles overlap by a hair instead, so that the judge has no cracks.
bool CrossingJudge::is_over(const Face& face, Exact3 point) const {
  for (std::size_t i = 0; i < 3; ++i) {
    const Exact3 edge = face.corners[(i + 1) % 3] - face.corners[i];
    const double inside = edge.cross(point - face.corners[i]).dot(face.normal) / edge.length();
    if (inside < (face.is_of_room ? -1e-9 * slack_ : 2 * slack_)) return false;
  }
  return true;
}

bool CrossingJudge::is_in_another_box(Exact3 point, int except) const {
  for (int box = 0; box < boxes_; ++box) {
    const auto holds = [&](const Face& f) { return f.box != box || f.normal.dot(point - f.corners[0]) < slack_; };
    if (box != except && std::all_of(faces_.begin(), faces_.end(), holds)) return true;
  }
  return false;
}

bool CrossingJudge::crosses_on_way_to(Exact3 to) {
  bool crosses = false;
  for (Face& face : faces_) {
    const double before = face.normal.dot(at_ - face.corners[0]), after = face.normal.dot(to - face.corners[0]);
    if (std::abs(after) <= slack_) {
      if (!is_over(face, to)) face.side = 0;
      continue;
    }
    const int side = after > 0 ? 1 : -1;
    if (face.side == -side && (face.box < 0 || side < 0)) {
      const Exact3 through = at_ + (to - at_) * std::max(0.0, before / (before - after));
      crosses = crosses || (is_over(face, through) && (face.box < 0 || !is_in_another_box(through, face.box)));
    }
    face.side = side;
  }
  at_ = to;
  return crosses;
}

Exact3 centre_of(const Posed3& solid) {
  const Cloud cloud = clouds_of(solid)[0];
  return (cloud.points.front() + cloud.points.back()) * 0.5;
}

}  // namespace carom::test
