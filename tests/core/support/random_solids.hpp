// Seeded 3D shapes and poses, with the same bits on every platform. Draw as for random_shapes.hpp.
#pragma once
#include <array>
#include <functional>

#include "carom/shapes3.hpp"
#include "random_shapes.hpp"

namespace carom::test {

enum class Kind3 { sphere, point, box, turned_box, flat_box, capsule, segment, soup, terrain, crate, hull };

inline constexpr std::array kSolidKinds{Kind3::sphere,   Kind3::point,   Kind3::box,    Kind3::turned_box,
                                        Kind3::flat_box, Kind3::capsule, Kind3::segment};
inline constexpr std::array kEveryKind3{Kind3::sphere,  Kind3::point,   Kind3::box,  Kind3::turned_box, Kind3::flat_box,
                                        Kind3::capsule, Kind3::segment, Kind3::soup, Kind3::terrain,    Kind3::crate};
inline constexpr std::array kSweptKinds{Kind3::sphere, Kind3::point, Kind3::capsule, Kind3::segment};

const char* name_of(Kind3 kind);

struct Posed3 {
  Shape3 shape{};
  Pose3 pose{};
};

struct Setting3 {
  /// Shapes reach about 5 of these from their origin.
  float unit = 1;
  /// Positions lie within so many units of `centre` on each axis.
  Vec3 spread{3, 3, 3};
  Vec3 centre{};
  /// Whole units and quarter turns, so that exact touching is common.
  bool on_grid = false;
};

/// Ordinary, tiny, huge, far from the origin, and on a grid.
inline constexpr Setting3 kSettings3[] = {
    {}, {.unit = 1e-4f}, {.unit = 1e6f}, {.centre = {900, -2000, 50}}, {.on_grid = true}};

/// Squares of side `cell` about the origin, each cut in two, at y = height(column, row). Their fronts face up.
Mesh height_field(int cells, float cell, const std::function<float(int, int)>& height);
Mesh flat_floor(int cells, float cell);
/// The surface of a box, with its outside in front.
Mesh crate_mesh(Vec3 half);

class RandomSolids : public Random {
 public:
  explicit RandomSolids(std::uint64_t seed, const Setting3& setting = {}) : Random(seed), setting_(setting) {}

  Shape3 shape(Kind3 kind);
  Quat rotation();
  /// Even, uneven, mirrored or sheared.
  Matrix3 matrix();
  Vec3 position();
  /// A Kind3::box is not turned.
  Posed3 posed(Kind3 kind);
  Vec3 offset(float reach);

 private:
  float length(float low, float high);
  Mesh soup();

  Setting3 setting_;
};

}  // namespace carom::test
