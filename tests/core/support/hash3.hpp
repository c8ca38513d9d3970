// Every bit of a 3D result, folded into a number.
#pragma once
#include <cstring>

#include "carom/world3.hpp"
#include "random_shapes.hpp"

namespace carom::test {

struct Hasher {
  void add(std::uint64_t bits) { value = Random(value ^ bits).bits(); }
  void add_float(float number) {
    std::uint32_t bits;
    std::memcpy(&bits, &number, sizeof bits);
    add(bits);
  }
  void add(Vec3 v) { add_float(v.x), add_float(v.y), add_float(v.z); }
  void add(BodyId id) { add(id.index), add(id.generation); }
  void add(const Touch3& t) {
    add(t.normal), add_float(t.depth), add(t.point), add(t.triangle), add(t.tag), add(t.wedged);
  }
  void add(const Contact3& c) {
    add(c.a), add(c.b), add(Touch3{c.normal, c.depth, c.point, c.triangle, c.tag, c.wedged}), add(c.sensor);
  }
  void add(const Hit3& hit) {
    add(hit.body), add(Touch3{hit.normal, hit.fraction, hit.point, hit.triangle, hit.tag});
    for (const float weight : hit.barycentrics) add_float(weight);
    add(hit.back_face), add(hit.started_inside);
  }
  void add(const Overlap3& overlap) { add(overlap.body), add(overlap.triangle), add(overlap.tag); }
  void add(const Event& event) { add(event.a), add(event.b), add(event.user_data_a), add(event.user_data_b); }
  template <class T>
  void add(const std::optional<T>& result) {
    add(result.has_value());
    if (result) add(*result);
  }
  template <class T>
  void add(std::span<T> results) {
    add(results.size());
    for (const T& result : results) add(result);
  }

  std::uint64_t value = 0;
};

template <class... Results>
std::uint64_t hash_of(const Results&... results) {
  Hasher hasher;
  (hasher.add(results), ...);
  return hasher.value;
}

}  // namespace carom::test
