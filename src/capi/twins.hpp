// C structs that are laid out as a C++ one is, so that arrays of them pass with no copy. twins.cpp proves each.
#pragma once
#include <cstring>
#include <optional>

#include "capi/boundary.hpp"
#include "carom/carom.h"
#include "carom/carom.hpp"

namespace carom::capi {

template <class C>
struct CppTwin;
template <class Cpp>
struct CTwin;

#define CAROM_TWINS(C, Cpp)                                              \
  static_assert(sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp)); \
  template <>                                                            \
  struct CppTwin<C> {                                                    \
    using Type = Cpp;                                                    \
  };                                                                     \
  template <>                                                            \
  struct CTwin<Cpp> {                                                    \
    using Type = C;                                                      \
  }

CAROM_TWINS(carom_id, BodyId);
CAROM_TWINS(carom_vec2, Vec2);
CAROM_TWINS(carom_rotation, Rotation);
CAROM_TWINS(carom_pose, Pose);
CAROM_TWINS(carom_bounds, Bounds);
CAROM_TWINS(carom_segment, Segment);
CAROM_TWINS(carom_rect, PixelRect);
CAROM_TWINS(carom_cell, Cell);
CAROM_TWINS(carom_tile_ref, TileRef);
CAROM_TWINS(carom_filter, Filter);
CAROM_TWINS(carom_pair, Pair);
CAROM_TWINS(carom_index_pair, IndexPair);
CAROM_TWINS(carom_part_touch, PartTouch);
CAROM_TWINS(carom_separation, Separation);
CAROM_TWINS(carom_neighbour, Neighbour);
CAROM_TWINS(carom_contact, Contact);
CAROM_TWINS(carom_event, Event);
CAROM_TWINS(carom_trigger_event, TriggerEvent);
CAROM_TWINS(carom_ball_hit, BallHit);
CAROM_TWINS(carom_frame_ball, FrameBall);
CAROM_TWINS(carom_vec3, Vec3);
CAROM_TWINS(carom_quat, Quat);
CAROM_TWINS(carom_pose3, Pose3);
CAROM_TWINS(carom_matrix3, Matrix3);
CAROM_TWINS(carom_transform3, Transform3);
CAROM_TWINS(carom_bounds3, Bounds3);
CAROM_TWINS(carom_segment3, Segment3);
CAROM_TWINS(carom_triangle, Triangle);
CAROM_TWINS(carom_contact3, Contact3);
CAROM_TWINS(carom_overlap3, Overlap3);
#undef CAROM_TWINS

template <class To, class From>
To same_bytes(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(static_cast<void*>(&to), &from, sizeof to);
  return to;
}

template <class C>
typename CppTwin<C>::Type to_cpp(const C& value) {
  return same_bytes<typename CppTwin<C>::Type>(value);
}

template <class C>
auto to_cpp(const C* value, const char* name) {
  return to_cpp(given(value, name));
}

template <class C>
auto to_cpp(C* items, std::size_t count, const char* name) {
  using Cpp = typename CppTwin<std::remove_const_t<C>>::Type;
  return given(reinterpret_cast<std::conditional_t<std::is_const_v<C>, const Cpp, Cpp>*>(items), count, name);
}

template <class Cpp>
const typename CTwin<Cpp>::Type* lend(const Cpp* items) {
  return reinterpret_cast<const typename CTwin<Cpp>::Type*>(items);
}

template <class Cpp>
carom_list list_of(std::span<const Cpp> items) {
  return {lend(items.data()), items.size(), sizeof(Cpp)};
}

}  // namespace carom::capi

// These are in the namespace of their arguments, for templates to find.
namespace carom {

template <class Cpp>
typename capi::CTwin<Cpp>::Type to_c(const Cpp& value) {
  return capi::same_bytes<typename capi::CTwin<Cpp>::Type>(value);
}

carom_touch to_c(const Touch& touch);
carom_hit to_c(const Hit& hit);
carom_overlap to_c(const Overlap& overlap);
carom_touch3 to_c(const Touch3& touch);
carom_hit3 to_c(const Hit3& hit);

template <class Cpp>
auto to_c(const std::optional<Cpp>& found) {
  return found ? to_c(*found) : decltype(to_c(*found)){};
}

}  // namespace carom
