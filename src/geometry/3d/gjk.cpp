#include "geometry/3d/gjk.hpp"

#include "base/noinline.hpp"
#include "base/thread_scratch.hpp"

namespace carom {
namespace {

/// Polytopes take about five steps. A curve gains two bits with each, and two curves one.
constexpr int kMostGjkSteps = 80;
/// A step may gain less than rounding and yet turn the direction.
constexpr int kMostStalls = 3;
/// The polytope takes no allocation, so it has a limit.
constexpr int kMostEpaPoints = 48;
constexpr int kMostPolishes = 8;
/// The squared sine of a corner so sharp that a plain cross product loses ten bits.
constexpr double kSliver = 0x1p-20;

// Of any length, and zero if the triangle has no area.
inline Point3 normal_of(Point3 a, Point3 b, Point3 c) {
  const Point3 u = b - a, v = c - a, area = cross(u, v);
  return dot(area, area) > kSliver * dot(u, u) * dot(v, v) ? area : Convex3::triangle({a, b, c}).normal;
}

// A convex polyhedron that grows a corner at a time.
class EpaPolytope {
 public:
  struct Face {
    Point3 normal;
    double height;
  };

  /// `d` lies behind the face a, b, c.
  EpaPolytope(Point3 a, Point3 b, Point3 c, Point3 d) {
    points_[0] = a, points_[1] = b, points_[2] = c, points_[3] = d;
    sound_ = add_face(0, 1, 2) && add_face(1, 0, 3) && add_face(2, 1, 3) && add_face(0, 2, 3);
  }

  /// False once it is full, or rounding has spoilt it.
  bool sound() const { return sound_; }
  const Face& face(int index) const { return faces_[index]; }
  /// For one that is known to be a face of the whole difference.
  void close(int index) { is_closed_[index] = true; }
  /// -1 if all are closed.
  int lowest_open_face() const {
    int best = -1;
    double least = kInfinity;
    for (int i = 0; i < face_count_; ++i) {
      const double height = is_closed_[i] ? kInfinity : faces_[i].height;
      best = height < least ? i : best, least = std::min(least, height);
    }
    return best;
  }

  void add(Point3 point, double slop) {
    sound_ = point_count_ < kMostEpaPoints;
    if (!sound_) return;
    const auto apex = static_cast<std::uint8_t>(point_count_++);
    points_[apex] = point;
    // The horizon: the edges of the faces that it sees, less those that two of them share.
    std::array<std::uint8_t, 2> rim[kMostFaces];
    auto* rim_end = rim;
    for (int i = face_count_ - 1; i >= 0; --i) {
      if (dot(faces_[i].normal, point) <= faces_[i].height + slop) continue;
      for (int side = 0; side < 3; ++side) {
        const std::uint8_t from = corners_[i][side], to = corners_[i][(side + 1) % 3];
        auto* twin = std::find(rim, rim_end, std::array{to, from});
        if (twin == std::end(rim)) return void(sound_ = false);
        if (twin == rim_end) {
          *rim_end++ = {from, to};
        } else {
          *twin = *--rim_end;
        }
      }
      --face_count_;
      faces_[i] = faces_[face_count_], corners_[i] = corners_[face_count_], is_closed_[i] = is_closed_[face_count_];
    }
    sound_ = rim != rim_end && std::all_of(rim, rim_end, [&](auto edge) { return add_face(edge[0], edge[1], apex); });
  }

 private:
  static constexpr int kMostFaces = 2 * kMostEpaPoints - 4;

  bool add_face(std::uint8_t a, std::uint8_t b, std::uint8_t c) {
    const Point3 area = normal_of(points_[a], points_[b], points_[c]);
    if (area == kZero3 || face_count_ == kMostFaces) return false;
    const Point3 normal = area * (1 / length(area));
    corners_[face_count_] = {a, b, c}, is_closed_[face_count_] = false;
    faces_[face_count_++] = {normal, dot(normal, points_[a])};
    return true;
  }

  Point3 points_[kMostEpaPoints];
  Face faces_[kMostFaces];
  std::array<std::uint8_t, 3> corners_[kMostFaces];
  bool is_closed_[kMostFaces];
  int point_count_ = 4, face_count_ = 0;
  bool sound_;
};

}  // namespace

Gjk::Gjk(const Convex3& a, const Convex3& b)
    : a_(a),
      b_(b),
      slop_(slop_between(a, b)),
      steps_left_(kMostGjkSteps),
      stalls_left_(kMostStalls),
      direction_(b.centre() - a.centre()) {
  // A large triangle's centre says little of where they meet.
  if (a.kind == Convex3::Kind::triangle) direction_ = a.face_normal(direction_);
  if (direction_ == kZero3) direction_ = {1, 0, 0};
}

// `direction` is a unit vector.
inline Gjk::Vertex Gjk::probe(Point3 direction) {
  const Point3 on_a = a_.support(direction), at = on_a - b_.support(-direction);
  widest_ = wider_of(widest_, {direction, -dot(direction, at)}, slop_ / 16);
  return {at, on_a};
}

// Directions come from cross products, which stay true however near the origin the face lies.
inline Gjk::Nearest Gjk::on_edge(std::uint8_t i, std::uint8_t j) const {
  const Point3 p = simplex_[i].at, q = simplex_[j].at, edge = q - p;
  const double of_q = -dot(p, edge), of_p = dot(q, edge);
  if (of_q <= 0) return {-p, dot(p, p), 1, {i}, {1}};
  if (of_p <= 0) return {-q, dot(q, q), 1, {j}, {1}};
  const Point3 area = cross(p, edge);
  return {cross(area, edge), dot(area, area) / dot(edge, edge), 2, {i, j}, {of_p, of_q}};
}

Gjk::Nearest Gjk::on_triangle(std::uint8_t i, std::uint8_t j, std::uint8_t k) const {
  const Point3 p = simplex_[i].at, q = simplex_[j].at, r = simplex_[k].at, normal = normal_of(p, q, r);
  const double of_p = dot(normal, cross(q, r - q)), of_q = dot(normal, cross(r, p - r)),
               of_r = dot(normal, cross(p, q - p));
  if (std::min(std::min(of_p, of_q), of_r) > 0) {
    const double height = dot(normal, p), squared = height * height / dot(normal, normal);
    // Wound to face the origin.
    if (height <= 0) return {normal, squared, 3, {i, j, k}, {of_p, of_q, of_r}};
    return {-normal, squared, 3, {j, i, k}, {of_q, of_p, of_r}};
  }
  Nearest best{kZero3, kInfinity, 0, {}, {}};
  const auto offer = [&](const Nearest& other) {
    best = other.squared_distance < best.squared_distance ? other : best;
  };
  if (of_p <= 0) offer(on_edge(j, k));
  if (of_q <= 0) offer(on_edge(k, i));
  if (of_r <= 0) offer(on_edge(i, j));
  return best;
}

// Nothing if it holds the origin, which is known to lie in front of the first three corners.
std::optional<Gjk::Nearest> Gjk::on_tetrahedron() const {
  std::optional<Nearest> best;
  const Point3 apex = simplex_[3].at;
  const bool falls_short = dot(direction_, apex) < 0;
  for (std::uint8_t i = 0; i < 3; ++i) {
    const auto j = static_cast<std::uint8_t>(i == 2 ? 0 : i + 1);
    if (!falls_short && dot(normal_of(apex, simplex_[i].at, simplex_[j].at), apex) >= 0) continue;
    const Nearest other = on_triangle(i, j, 3);
    if (!best || other.squared_distance < best->squared_distance) best = other;
  }
  return best;
}

void Gjk::step() {
  const Point3 direction = direction_ * (1 / length(direction_));
  const Vertex next = probe(direction);
  --steps_left_;
  if (distance_ + dot(direction, next.at) <= slop_ / 8) return void(steps_left_ = 0);
  simplex_[count_] = next;
  const std::optional<Nearest> nearest = count_ == 3   ? on_tetrahedron()
                                         : count_ == 2 ? on_triangle(0, 1, 2)
                                                       : on_edge(0, static_cast<std::uint8_t>(count_));
  if (!nearest) return void((count_ = 4, steps_left_ = 0));
  const std::array<Vertex, 4> old = simplex_;
  count_ = nearest->count, weights_ = nearest->weights, direction_ = nearest->direction;
  for (int i = 0; i < count_; ++i) simplex_[i] = old[nearest->corners[i]];
  const double distance = std::sqrt(nearest->squared_distance);
  if (distance <= slop_ / 8 || (distance >= distance_ && --stalls_left_ == 0)) steps_left_ = 0;
  distance_ = distance;
}

bool Gjk::touches() {
  const double reach = a_.radius + b_.radius + slop_;
  while (steps_left_ > 0 && widest_.distance <= reach && distance_ > reach) step();
  return widest_.distance <= reach;
}

Closest3 Gjk::closest() {
  while (steps_left_ > 0) step();
  std::array<double, 4> weights{weights_[0], weights_[1], weights_[2], 0};
  // The volumes in a tetrahedron that is all but flat are rounding, but its base then holds the origin as well.
  if (count_ == 4 && distance_ > kHair * (a_.magnitude + b_.magnitude)) {
    const auto at = [&](int i) { return simplex_[i % 4].at; };
    for (int i = 0; i < 4; ++i)
      weights[i] = std::abs(dot(at(i + 1), cross(at(i + 2) - at(i + 1), at(i + 3) - at(i + 1))));
  }
  Point3 offset = kZero3;
  for (int i = 1; i < count_; ++i) offset = offset + (simplex_[i].on_a - simplex_[0].on_a) * weights[i];
  const Point3 on_a = simplex_[0].on_a + offset / (weights[0] + weights[1] + weights[2] + weights[3]);
  return {on_a, count_ == 4 || distance_ <= slop_ / 8 ? kZero3 : unit(direction_) * distance_};
}

Gap3 Gjk::gap(double enough) {
  while (steps_left_ > 0) step();
  const double radius = a_.radius + b_.radius;
  if (widest_.distance < -slop_ / 2) {
    // The simplex still serves closest().
    Gjk inner = *this;
    if (inner.fill_simplex() && !inner.expand(enough - radius)) inner.polish();
    widest_ = inner.widest_;
  }
  // A search on a curve only comes near the normal of a flat face that it rests on.
  for (const Point3 face : {a_.face_normal(widest_.normal), -b_.face_normal(-widest_.normal)}) {
    if (face == widest_.normal || dot(face, widest_.normal) < 1 - kParallel) continue;
    const double gap = dot(face, b_.support(-face) - a_.support(face));
    if (gap >= widest_.distance - slop_ / 4) widest_ = {face, gap};
  }
  return {widest_.normal, widest_.distance - radius};
}

// Grows it to a tetrahedron. False if a probe on the way finds that the cores need no move, as when they are flat.
bool Gjk::fill_simplex() {
  for (; count_ < 4; ++count_) {
    const Point3 first = simplex_[0].at;
    Point3 axis = count_ == 1 ? Point3{1, 0, 0} : across_line(simplex_[1].at - first);
    if (count_ == 3) axis = unit(direction_);
    const Vertex high = probe(axis), low = probe(-axis);
    if (widest_.distance >= -slop_ / 2) return false;
    const bool is_high = dot(axis, high.at - first) >= dot(axis, first - low.at);
    simplex_[count_] = is_high ? high : low;
    if (count_ == 2) direction_ = normal_of(first, simplex_[1].at, simplex_[2].at);
    if (count_ == 2 && direction_ == kZero3) return false;
    if (count_ == 3 && !is_high) std::swap(simplex_[0], simplex_[1]);
  }
  return true;
}

// EPA. Every face that is as low as the lowest is followed, so that ties are broken by rule. False if it gave up.
CAROM_NOINLINE bool Gjk::expand(double enough) {
  bool is_settled = false;
  auto& inner = thread_scratch<EpaPolytope>(simplex_[1].at, simplex_[0].at, simplex_[2].at, simplex_[3].at);
  while (inner.sound()) {
    const int index = inner.lowest_open_face();
    if (index < 0) return true;
    const auto [normal, height] = inner.face(index);
    if (height >= enough || height > slop_ / 16 - widest_.distance) return true;
    const double tolerance = slop_ / 2 + kSearchTie * height;
    const bool is_known = is_settled && dot(normal, widest_.normal) > 1 - kHair;
    const Point3 point = is_known ? normal * height : probe(normal).at;
    is_settled = is_settled || height + widest_.distance >= -tolerance;
    if (dot(normal, point) - height <= tolerance) {
      inner.close(index);
    } else {
      inner.add(point, slop_ / 4);
    }
  }
  return is_settled;
}

// With b moved just clear along the best way out, the direction between the closest points is a way no longer.
CAROM_NOINLINE void Gjk::polish() {
  for (int round = 0; round < kMostPolishes; ++round) {
    const double depth = -widest_.distance;
    const Convex3 clear = b_.moved(widest_.normal * (depth * (1 + 1.0 / 64) + blur_between(a_, b_)));
    Gjk outside(a_, clear);
    while (outside.steps_left_ > 0) outside.step();
    probe(outside.widest_.normal);
    if (-widest_.distance >= depth * (1 - kSearchTie)) return;
  }
}

}  // namespace carom
