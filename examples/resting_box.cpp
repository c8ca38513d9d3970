// A small rigid body solver of a game's own, on Carom's manifolds. A crate tumbles onto a floor of triangles and comes
// to rest. It is then shoved across the floor's seams, and must not feel them.
#include <algorithm>
#include <carom/carom.hpp>
#include <cmath>
#include <cstdio>
#include <vector>

using carom::Vec3;

namespace {

constexpr float kStep = 1.0f / 120, kGravity = 9.8f;
/// Bodies are left sunk by this much, so that their contacts last from step to step.
constexpr float kSunk = 0.005f;

float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vec3 cross(Vec3 a, Vec3 b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
float length(Vec3 v) { return std::sqrt(dot(v, v)); }

// Squares half a metre wide, each cut in two, from -12 to 12.
carom::Mesh make_floor() {
  constexpr std::uint32_t kSide = 49;
  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t row = 0, i = 0; row < kSide; ++row) {
    for (std::uint32_t column = 0; column < kSide; ++column, ++i) {
      vertices.push_back({0.5f * static_cast<float>(column) - 12, 0, 0.5f * static_cast<float>(row) - 12});
      if (row > 0 && column > 0) indices.insert(indices.end(), {i, i - kSide, i - 1, i - 1, i - kSide, i - kSide - 1});
    }
  }
  return carom::Mesh::from_triangles(vertices, indices).value();
}

// A cube of 1 m and 1 kg, whose inertia is the same about every axis.
struct Crate {
  static constexpr float kInertia = 1.0f / 6;

  Vec3 velocity_at(Vec3 arm) const { return velocity + cross(spin, arm); }
  void push(Vec3 arm, Vec3 impulse) { velocity += impulse, spin += cross(arm, impulse) * (1 / kInertia); }
  /// The impulse there that changes the speed along a unit vector by 1.
  static float mass_at(Vec3 arm, Vec3 way) { return 1 / (1 + dot(cross(arm, way), cross(arm, way)) / kInertia); }

  void advance() {
    pose.position += velocity * kStep;
    const carom::Quat q = pose.rotation;
    const Vec3 axis{q.x, q.y, q.z}, half = spin * (kStep / 2), turned = axis + half * q.w + cross(half, axis);
    // Carom takes a Quat of any length.
    pose.rotation = {turned.x, turned.y, turned.z, q.w - dot(half, axis)};
  }

  carom::Pose3 pose;
  Vec3 velocity{}, spin{};
};

// One point of a manifold, with the impulses that it has given in this step.
struct Support {
  Vec3 arm, normal;
  float depth;
  float pressure = 0;
  Vec3 drag{};
};

// Sequential impulses, with Baumgarte's push out of the floor.
void step(Crate& crate, const carom::Shape3& floor, float friction) {
  carom::PartTouch3 parts[64];
  const std::size_t count = carom::contact_parts(floor, {}, carom::Box3{1, 1, 1}, crate.pose, parts).value();
  std::vector<Support> supports;
  for (const carom::PartTouch3& part : std::span(parts).first(std::min(count, std::size(parts)))) {
    for (std::uint32_t i = 0; i < part.point_count; ++i) {
      supports.push_back({part.points[i] - crate.pose.position, part.normal, part.depths[i]});
    }
  }
  crate.velocity.y -= kGravity * kStep;
  for (int pass = 0; pass < 16; ++pass) {
    for (Support& s : supports) {
      const float wanted = 0.2f * (s.depth - kSunk) / kStep, speed = dot(crate.velocity_at(s.arm), s.normal);
      const float pressure = std::max(0.0f, s.pressure + (wanted - speed) * Crate::mass_at(s.arm, s.normal));
      crate.push(s.arm, s.normal * (pressure - s.pressure));
      s.pressure = pressure;

      const Vec3 slip = crate.velocity_at(s.arm) - s.normal * dot(crate.velocity_at(s.arm), s.normal);
      Vec3 drag = s.drag - slip * (1 / (1 + dot(s.arm, s.arm) / Crate::kInertia));
      if (length(drag) > friction * pressure) drag = drag * (friction * pressure / length(drag));
      crate.push(s.arm, drag - s.drag);
      s.drag = drag;
    }
  }
  crate.advance();
}

}  // namespace

int main() {
  const carom::Shape3 floor = make_floor();
  Crate crate{.pose = {{-7, 2, -3}, carom::Quat::about({1, 2, 3}, 0.6f)}, .spin = {1, 0, -2}};
  for (int i = 0; i < 480; ++i) step(crate, floor, 0.6f);
  const Vec3 rest = crate.pose.position;
  const float stir = length(crate.velocity) + length(crate.spin);
  std::printf("At rest %.4f m up, stirring at %.5f m/s\n", rest.y, stir);

  // With no friction, only a seam could slow it or lift it.
  const Vec3 shove{4, 0, 1.5f};
  crate.velocity = shove;
  float bump = 0;
  for (int i = 0; i < 360; ++i) {
    step(crate, floor, 0);
    bump = std::max(bump, length(crate.velocity - shove) + length(crate.spin));
  }
  std::printf("Slid %.2f m, with no bump above %.5f m/s\n", length(crate.pose.position - rest), bump);
  return std::abs(rest.y - (0.5f - kSunk)) < 0.002f && stir < 0.005f && bump < 0.01f ? 0 : 1;
}
