#include "models.hpp"

#include <carom/io.hpp>
#include <cmath>
#include <map>
#include <numbers>

#include "harness.hpp"

namespace carom::bench {
namespace {

constexpr float kHalfTurn = std::numbers::pi_v<float>;
constexpr Vec3 kUp{0, 1, 0};

/// Turned about the upright.
void add_block(Triangles& model, Vec3 centre, Vec3 half, float angle = 0) {
  const auto first = static_cast<std::uint32_t>(model.vertices.size());
  const Vec3 along = Vec3{std::cos(angle), 0, std::sin(angle)} * half.x;
  const Vec3 across = Vec3{-std::sin(angle), 0, std::cos(angle)} * half.z;
  for (const float z : {-1.f, 1.f}) {
    for (const float y : {-1.f, 1.f}) {
      for (const float x : {-1.f, 1.f}) model.vertices.push_back(centre + along * x + kUp * (half.y * y) + across * z);
    }
  }
  constexpr std::uint32_t kFaces[][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
  for (const auto& [a, b, c, d] : kFaces) {
    for (const std::uint32_t corner : {a, b, c, a, c, d}) model.indices.push_back(first + corner);
  }
}

// A room is 0.2 each way, and has two of its walls, with a doorway in each.
void add_room(Triangles& model, Dice& dice, Vec3 floor) {
  for (const float side : {-0.065f, 0.065f}) {
    add_block(model, floor + Vec3{side, 0.1f, -0.1f}, {0.035f, 0.1f, 0.003f});
    add_block(model, floor + Vec3{-0.1f, 0.1f, side}, {0.003f, 0.1f, 0.035f});
  }
  const auto spot = [&](float up) {
    return floor + Vec3{dice.between(-0.08f, 0.08f), up, dice.between(-0.08f, 0.08f)};
  };
  for (int crate = 0; crate < 3; ++crate) {
    const float half = dice.between(0.005f, 0.02f);
    const Vec3 centre = spot(half);
    add_block(model, centre, {half, half, half}, dice.between(0, kHalfTurn));
  }
  add_bumpy_ball(model, 6, spot(0.015f), 0.015f);
}

// What a tree finds hard: triangles of very different sizes, long slanting beams, and many layers along each segment.
Triangles level() {
  Triangles model;
  Dice dice(5);
  const auto middle = [](int room) { return 0.2f * static_cast<float>(room) - 0.9f; };
  for (int storey = 0; storey < 10; ++storey) {
    const float y = middle(storey) - 0.1f;
    add_block(model, kUp * y, {1, 0.003f, 1});
    for (int beam = 0; beam < 8; ++beam) {
      const Vec3 centre{dice.between(-0.4f, 0.4f), y + 0.19f, dice.between(-0.4f, 0.4f)};
      add_block(model, centre, {0.6f, 0.003f, 0.003f}, dice.between(0, kHalfTurn));
    }
    for (int room = 0; room < 100; ++room) add_room(model, dice, {middle(room % 10), y, middle(room / 10)});
  }
  return model;
}

Triangles bunny() {
  const Mesh mesh = value_of(io::load_mesh(CAROM_BUNNY)).mesh;
  Triangles model{{mesh.vertices().begin(), mesh.vertices().end()}, {}};
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    for (const std::uint32_t corner : value_of(mesh.triangle(i)).corners) model.indices.push_back(corner);
  }
  return model;
}

Triangles make_model(const std::string& name) {
  if (name == "bunny") return bunny();
  if (name == "level") return level();
  require(name == "1250" || name == "million", "no model is called " + name);
  Triangles model;
  add_bumpy_ball(model, name == "1250" ? 25 : 708, {}, 1);
  return model;
}

}  // namespace

Mesh build_mesh(const Triangles& model, const MeshOptions& options) {
  return value_of(Mesh::from_triangles(model.vertices, model.indices, options));
}

std::span<const std::string> model_names() {
  static const std::string names[] = {"1250", "bunny", "level", "million"};
  return names;
}

const Triangles& model_named(const std::string& name) {
  static std::map<std::string, Triangles> made;
  const auto [entry, is_new] = made.try_emplace(name);
  if (is_new) entry->second = make_model(name);
  return entry->second;
}

std::vector<Segment3> segments_for(const std::string& model) {
  Dice dice(6);
  return random_segments(dice, 200'000, model == "level" ? 1 : 1.5f);
}

std::vector<Segment3> camera_for(const std::string& model) {
  constexpr int kColumns = 512, kRows = 384, kTile = 4;
  const Vec3 eye = model == "level" ? Vec3{0.11f, 0.08f, 0.76f} : Vec3{0.4f, 0.1f, 2.4f};
  const Vec3 ahead{-0.2f, 0, -1}, right{1, 0, -0.2f};
  std::vector<Segment3> segments;
  for (int top = -kRows / 2; top < kRows / 2; top += kTile) {
    for (int left = -kColumns / 2; left < kColumns / 2; left += kTile) {
      for (int i = 0; i < kTile * kTile; ++i) {
        const int column = left + i % kTile, row = top + i / kTile;
        const Vec3 aside = right * (static_cast<float>(column) + 0.5f) + kUp * (static_cast<float>(row) + 0.5f);
        segments.push_back({eye, eye + (ahead + aside * (1.f / kRows)) * 4});
      }
    }
  }
  return segments;
}

}  // namespace carom::bench
