// The moves that leave the cores overlapping form a convex body, known only by its furthest point each way. Points of
// it are gathered until their own hull shows that no way out is shorter than the best one seen.
#include "geometry/3d/hull_mtv.hpp"

#include "geometry/3d/least_move.hpp"

namespace carom {
namespace {

/// The polytope lies on the stack, which may be a job fiber's.
constexpr int kMostHullPoints = 64;

// A convex polyhedron that grows a corner at a time.
class Polytope {
 public:
  struct Face {
    std::array<std::uint8_t, 3> corners;
    Point3 normal;
    double height;
  };

  /// `d` lies behind the face a, b, c.
  Polytope(Point3 a, Point3 b, Point3 c, Point3 d) : points_{a, b, c, d} {
    sound_ = add_face(0, 1, 2) && add_face(1, 0, 3) && add_face(2, 1, 3) && add_face(0, 2, 3);
  }

  /// False once it is full, or rounding has spoilt it.
  bool sound() const { return sound_; }
  const Face& lowest_face() const {
    return *std::min_element(faces_, faces_ + face_count_, [](auto& a, auto& b) { return a.height < b.height; });
  }

  void add(Point3 point, double slop) {
    sound_ = point_count_ < kMostHullPoints;
    if (!sound_) return;
    const auto apex = static_cast<std::uint8_t>(point_count_++);
    points_[apex] = point;
    // The edges of the faces that it sees, less those that two of them share.
    std::array<std::uint8_t, 2> rim[3 * kMostFaces];
    auto* rim_end = rim;
    for (int i = face_count_ - 1; i >= 0; --i) {
      if (dot(faces_[i].normal, point) <= faces_[i].height + slop) continue;
      for (int side = 0; side < 3; ++side) {
        const std::uint8_t from = faces_[i].corners[side], to = faces_[i].corners[(side + 1) % 3];
        auto* twin = std::find(rim, rim_end, std::array{to, from});
        if (twin == rim_end) {
          *rim_end++ = {from, to};
        } else {
          *twin = *--rim_end;
        }
      }
      faces_[i] = faces_[--face_count_];
    }
    sound_ = rim != rim_end && std::all_of(rim, rim_end, [&](auto edge) { return add_face(edge[0], edge[1], apex); });
  }

 private:
  static constexpr int kMostFaces = 2 * kMostHullPoints;

  bool add_face(std::uint8_t a, std::uint8_t b, std::uint8_t c) {
    const Convex3 face = Convex3::triangle({points_[a], points_[b], points_[c]});
    if (face.kind != Convex3::Kind::triangle || face_count_ == kMostFaces) return false;
    faces_[face_count_++] = {{a, b, c}, face.normal, dot(face.normal, points_[a])};
    return true;
  }

  Point3 points_[kMostHullPoints];
  Face faces_[kMostFaces];
  int point_count_ = 4, face_count_ = 0;
  bool sound_;
};

class HullSearch {
 public:
  HullSearch(Support support, const Convex3& solid, double to_beat)
      : support_(support), solid_(solid), to_beat_(to_beat) {}

  std::optional<Mtv3> run() {
    if (!search_outside() && !is_settled_by(0)) search_inside();
    return best_;
  }

 private:
  // The body's furthest point one way, which is also a way out.
  Point3 probe(Point3 direction) {
    const Point3 point = support_(direction) - solid_.support(-direction);
    blur_ = std::max(blur_, 0x1p-40 * (largest(magnitudes(point)) + solid_.magnitude));
    const double depth = std::max(0.0, dot(direction, point) + solid_.radius);
    if (depth < to_beat_) to_beat_ = depth, best_ = Mtv3{direction, depth};
    return point;
  }

  // Whether it is enough to know that the cores need a move of at least `height`.
  bool is_settled_by(double height) const { return height + solid_.radius >= to_beat_ * (1 - 1e-9) - 4 * blur_; }

  // The least x with dot(-p, x) >= 1 for all points p leads away from their hull, whose distance is 1 / |x|. False if
  // there is none, as the cores overlap.
  bool search_outside() {
    LeastMove away;
    Point3 direction{1, 0, 0};
    for (int step = 0; step < kMostHullPoints; ++step) {
      const Point3 point = probe(direction);
      const double distance = length(point);
      away.forget_slack_demands();
      if (distance <= blur_ || !away.demand(-point / distance, 1 / distance)) return false;
      const double nearest = 1 / length(away.move());
      if (is_settled_by(-nearest)) return true;
      direction = away.move() * nearest;
    }
    return false;
  }

  void search_inside() {
    // Of the furthest points both ways, the one that is further from `from`.
    const auto far_from = [&](Point3 from, Point3 axis) {
      const Point3 high = probe(axis), low = probe(-axis);
      return dot(axis, high - from) >= dot(axis, from - low) ? high : low;
    };
    // If the body is flat, a probe across it finds that the cores need no move at all.
    const Point3 a = probe({1, 0, 0}), b = probe({-1, 0, 0});
    if (is_settled_by(0) || a == b) return;
    const Point3 c = far_from(a, across_line(b - a));
    const Point3 normal = Convex3::triangle({a, b, c}).normal;
    if (is_settled_by(0) || normal == kZero3) return;
    const Point3 d = far_from(a, normal);
    if (is_settled_by(0)) return;
    const bool behind = dot(normal, d - a) < 0;
    for (Polytope inner(a, behind ? b : c, behind ? c : b, d); inner.sound();) {
      const Polytope::Face& face = inner.lowest_face();
      if (is_settled_by(face.height)) return;
      const Point3 point = probe(face.normal);
      if (is_settled_by(face.height)) return;
      inner.add(point, blur_);
    }
  }

  Support support_;
  const Convex3& solid_;
  double to_beat_;
  double blur_ = 0;
  std::optional<Mtv3> best_;
};

}  // namespace

std::optional<Mtv3> mtv_from_hull(Support support, const Convex3& solid, double to_beat) {
  return HullSearch(support, solid, to_beat).run();
}

}  // namespace carom
