// The little geometry that the peers need. The tests have no branches, which would be guessed wrong.
#pragma once
#include <algorithm>
#include <array>
#include <carom/geometry.hpp>
#include <carom/geometry3.hpp>

namespace carom::bench {

inline std::array<float, 2> coordinates(Vec2 v) { return {v.x, v.y}; }
inline bool none_above(Vec2 a, Vec2 b) { return (int{a.x <= b.x} & int{a.y <= b.y}) != 0; }
inline Vec2 least(Vec2 a, Vec2 b) { return {std::min(a.x, b.x), std::min(a.y, b.y)}; }
inline Vec2 greatest(Vec2 a, Vec2 b) { return {std::max(a.x, b.x), std::max(a.y, b.y)}; }

inline std::array<float, 3> coordinates(Vec3 v) { return {v.x, v.y, v.z}; }
inline bool none_above(Vec3 a, Vec3 b) { return (int{a.x <= b.x} & int{a.y <= b.y} & int{a.z <= b.z}) != 0; }
inline Vec3 least(Vec3 a, Vec3 b) { return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)}; }
inline Vec3 greatest(Vec3 a, Vec3 b) { return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)}; }

template <class Box>
bool touch(const Box& a, const Box& b) {
  return (int{none_above(a.min, b.max)} & int{none_above(b.min, a.max)}) != 0;
}

template <class Box>
bool holds(const Box& outer, const Box& inner) {
  return (int{none_above(outer.min, inner.min)} & int{none_above(inner.max, outer.max)}) != 0;
}

template <class Box>
Box around(const Box& a, const Box& b) {
  return {least(a.min, b.min), greatest(a.max, b.max)};
}

}  // namespace carom::bench
