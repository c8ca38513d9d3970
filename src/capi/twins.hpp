// C structs that are laid out as a C++ one is, so that arrays of them pass with no copy. generated_types.cpp
// proves each, with the macros here.
#pragma once
#include <cstddef>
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

/// A record that is lent in place. The C++ one may go on past its end.
#define CAROM_LENT(C, Cpp) \
  template <>              \
  struct CppTwin<C> {      \
    using Type = Cpp;      \
  };                       \
  template <>              \
  struct CTwin<Cpp> {      \
    using Type = C;        \
  }
#define CAROM_TWINS(C, Cpp)                                              \
  static_assert(sizeof(C) == sizeof(Cpp) && alignof(C) == alignof(Cpp)); \
  CAROM_LENT(C, Cpp)

/// A member that C++ gained in its padding, or in another place, would break C programs that are already built.
#define CAROM_SAME(C, member)                                         \
  (offsetof(C, member) == offsetof(capi::CppTwin<C>::Type, member) && \
   sizeof(C::member) == sizeof(capi::CppTwin<C>::Type::member))
/// Whether the compiler agrees with api.json, which is for platforms that align 64-bit numbers to their size.
#define CAROM_LAID_OUT(C, size32, size64, last, offset32, offset64)                                             \
  (alignof(uint64_t) < 8 || (sizeof(void*) == 4 && sizeof(C) == (size32) && offsetof(C, last) == (offset32)) || \
   (sizeof(void*) == 8 && sizeof(C) == (size64) && offsetof(C, last) == (offset64)))

template <>
struct CTwin<BallId> {
  using Type = carom_id;
};

/// A shape's number in C, and what a message calls it.
template <class Kind>
struct KindOf;
#define CAROM_KIND(Kind, number, words)             \
  template <>                                       \
  struct KindOf<Kind> {                             \
    static constexpr std::int32_t kNumber = number; \
    static constexpr const char* kWords = words;    \
  }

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

template <class Cpp>
auto to_c(const std::optional<Cpp>& found) {
  return found ? to_c(*found) : decltype(to_c(*found)){};
}

}  // namespace carom
