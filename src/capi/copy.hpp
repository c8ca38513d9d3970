// Copies one member between a C struct and its C++ namesake, in either direction, for the generated conversions.
#pragma once
#include "capi/handles.hpp"

namespace carom::capi {

template <class To, class From>
void copy(To& to, const From& from) {
  if constexpr (std::is_scalar_v<To>) {
    to = static_cast<To>(from);
  } else if constexpr (std::is_array_v<To>) {
    static_assert(std::extent_v<To> == std::tuple_size_v<From>);
    for (std::size_t i = 0; i < from.size(); ++i) copy(to[i], from[i]);
  } else if constexpr (std::is_array_v<From>) {
    static_assert(std::extent_v<From> == std::tuple_size_v<To>);
    for (std::size_t i = 0; i < to.size(); ++i) copy(to[i], from[i]);
  } else if constexpr (std::is_trivial_v<To>) {
    to = to_c(from);
  } else {
    to = to_cpp(from);
  }
}

inline void copy(Isa& to, carom_isa from) { to = isa_of(from); }
inline void copy(Roles& to, carom_roles from) { to = roles_of(from); }
inline void copy(carom_roles& to, Roles from) { to = bits_of(from); }
inline void copy(Color& to, const std::uint8_t (&from)[3]) { to = {from[0], from[1], from[2]}; }

// Where C has no flag, zero or null stands for unset.
inline void copy(std::optional<float>& to, float from) { to = from != 0 ? std::optional(from) : std::nullopt; }
inline void copy(float& to, const std::optional<float>& from) { to = from.value_or(0); }
inline void copy(std::optional<Shape>& to, const carom_shape* from) {
  to = from ? std::optional(open(from)) : std::nullopt;
}
inline void copy(const carom_shape*& to, const std::optional<Shape>& from) { to = from ? lend(*from) : nullptr; }

inline void copy(Shape& to, const carom_shape* from) { to = open(from); }
inline void copy(Shape3& to, const carom_shape3* from) { to = open(from); }
inline void copy(const carom_shape*& to, const Shape& from) { to = lend(from); }
inline void copy(const carom_shape3*& to, const Shape3& from) { to = lend(from); }

}  // namespace carom::capi
