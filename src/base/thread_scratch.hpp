// Large working memory, kept off the stack so that every call fits on an engine's job fiber.
#pragma once
#include <cstddef>
#include <new>
#include <type_traits>

namespace carom {

/// Makes this thread's one T anew. While it is in use, nothing may ask for it again, or call the user's code: that
/// could switch fibers.
template <class T, class... Args>
T& thread_scratch(const Args&... args) {
  static_assert(std::is_trivially_destructible_v<T>);
  alignas(T) thread_local std::byte room[sizeof(T)];
  // With no arguments it is left unset.
  if constexpr (sizeof...(Args) == 0) {
    return *new (room) T;
  } else {
    return *new (room) T(args...);
  }
}

}  // namespace carom
