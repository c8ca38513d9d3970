// Rooms for 3D tests, in any units, turned any way and far from the origin, and a judge of paths through them.
#pragma once
#include <array>
#include <vector>

#include "carom/world3.hpp"
#include "oracle3.hpp"

namespace carom::test {

/// The surface of a box, with each face cut into so many squares a side. Its front is outside, unless it is `inward`.
Mesh cut_box(Vec3 half, int cuts, bool inward);

/// Takes a scene that is laid out in metres about the origin to where a test has it.
struct Stage3 {
  /// The first is the plain one. Then come others of every kind.
  static Stage3 numbered(int number);

  Vec3 way(Vec3 metres) const;
  Pose3 pose(Vec3 metres, Quat own = {}) const;
  /// An upright capsule about its origin, or a sphere if it is no taller than wide.
  Shape3 person(float height, float radius) const;
  Body3 box(Vec3 centre, Vec3 half) const;
  /// As cut_box(). The mesh gets its size, and may get its turn, from its matrix.
  Body3 mesh(Vec3 centre, Vec3 half, int cuts, bool inward) const;
  /// What rounding can do to a place in the scene, in metres.
  double rounding() const;

  float unit = 1;
  Quat turn{};
  Vec3 origin{};
  bool mirrored = false;
};

/// Calls check(stage, number) on stages of every kind, until one fails.
void on_stages3(int usual_rounds, const std::function<void(const Stage3&, int)>& check);

/// Follows a point from place to place, and says if it ever goes through a triangle or into a box.
class CrossingJudge {
 public:
  /// If the first body is a mesh, it is a room that holds the point. A point that is within `slack` of a surface is on
  /// the side that it came from.
  CrossingJudge(std::span<const Body3> bodies, Exact3 start, double slack);

  bool crosses_on_way_to(Exact3 to);

 private:
  struct Face {
    std::array<Exact3, 3> corners;
    Exact3 normal;
    /// Its index among the boxes, or -1.
    int box;
    bool is_of_room;
    int side = 0;
  };

  bool is_over(const Face& face, Exact3 point) const;
  bool is_in_another_box(Exact3 point, int except) const;

  std::vector<Face> faces_;
  int boxes_ = 0;
  Exact3 at_;
  double slack_;
};

/// Of a solid.
Exact3 centre_of(const Posed3& solid);

}  // namespace carom::test
