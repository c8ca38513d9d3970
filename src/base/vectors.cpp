#include "carom/vectors.hpp"

#include "base/math3.hpp"

namespace carom {

template <int>
float dot(Vec2 a, Vec2 b) {
  return narrow(dot(widen(a), widen(b)));
}
template <int>
float dot(Vec3 a, Vec3 b) {
  return narrow(dot(widen(a), widen(b)));
}

template <int>
float cross(Vec2 a, Vec2 b) {
  return narrow(cross(widen(a), widen(b)));
}
template <int>
Vec3 cross(Vec3 a, Vec3 b) {
  return narrow(cross(widen(a), widen(b)));
}

template <int>
float length(Vec2 v) {
  return narrow(length(widen(v)));
}
template <int>
float length(Vec3 v) {
  return narrow(length(widen(v)));
}

template <int>
Vec2 normalise(Vec2 v) {
  return v == Vec2{} ? Vec2{} : narrow(unit(widen(v)));
}
template <int>
Vec3 normalise(Vec3 v) {
  return v == Vec3{} ? Vec3{} : narrow(unit(widen(v)));
}

template float dot<0>(Vec2, Vec2);
template float dot<0>(Vec3, Vec3);
template float cross<0>(Vec2, Vec2);
template Vec3 cross<0>(Vec3, Vec3);
template float length<0>(Vec2);
template float length<0>(Vec3);
template Vec2 normalise<0>(Vec2);
template Vec3 normalise<0>(Vec3);

}  // namespace carom
