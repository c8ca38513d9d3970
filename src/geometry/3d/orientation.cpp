#include "geometry/3d/orientation.hpp"

namespace carom {
namespace {

// A sum with no rounding, held as terms that grow and share no bits.
class Expansion {
 public:
  void add(double value) {
    int kept = 0;
    for (int i = 0; i < count_; ++i) {
      const double sum = value + terms_[i], part = sum - value, lost = (value - (sum - part)) + (terms_[i] - part);
      if (lost != 0) terms_[kept++] = lost;
      value = sum;
    }
    if (value != 0) terms_[kept++] = value;
    count_ = kept;
  }
  /// Each is a float. Two multiply exactly, and so does each half of their product with the third (Veltkamp's split).
  void add_product(double a, double b, double c) {
    const double pair = a * b, scaled = pair * (0x1p27 + 1), high = scaled - (scaled - pair);
    add(high * c), add((pair - high) * c);
  }
  void add_determinant(Point3 a, Point3 b, Point3 c) {
    add_product(a.x, b.y, c.z), add_product(a.y, b.z, c.x), add_product(a.z, b.x, c.y);
    add_product(-a.x, b.z, c.y), add_product(-a.y, b.x, c.z), add_product(-a.z, b.y, c.x);
  }

  int sign() const { return count_ == 0 ? 0 : terms_[count_ - 1] > 0 ? 1 : -1; }
  double rounded() const {
    double sum = 0;
    for (int i = 0; i < count_; ++i) sum += terms_[i];
    return sum;
  }

 private:
  // Four determinants of six products, in halves.
  double terms_[48];
  int count_ = 0;
};

}  // namespace

int orientation(Vec3 a, Vec3 b, Vec3 c, Vec3 point) {
  const Point3 p = widen(a), q = widen(b), r = widen(c), s = widen(point);
  const double volume = dot(cross(q - p, r - p), s - p);
  const double error = kOrientationError * dot(cross_terms(q - p, r - p), magnitudes(s - p));
  if (std::abs(volume) > error) return volume > 0 ? 1 : -1;
  if (error == 0) return 0;
  Expansion sum;
  sum.add_determinant(q, r, s), sum.add_determinant(r, p, s);
  sum.add_determinant(p, q, s), sum.add_determinant(q, p, r);
  return sum.sign();
}

Point3 precise_normal(Vec3 a, Vec3 b, Vec3 c) {
  const Point3 p = widen(a), q = widen(b), r = widen(c), quick = cross(q - p, r - p);
  if (2 * largest(magnitudes(quick)) >= largest(cross_terms(q - p, r - p))) return quick;
  const auto part = [&](int u, int v) {
    Expansion sum;
    for (const double term : {p[u] * q[v], -p[v] * q[u], q[u] * r[v], -q[v] * r[u], r[u] * p[v], -r[v] * p[u]}) {
      sum.add(term);
    }
    return sum.rounded();
  };
  return {part(1, 2), part(2, 0), part(0, 1)};
}

}  // namespace carom
