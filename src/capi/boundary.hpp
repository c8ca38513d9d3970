// What every C call does at its edge: checks pointers, and turns errors into a code and a message.
#pragma once
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <type_traits>
#include <utility>

#include "carom/c/base.h"
#include "carom/result.hpp"

namespace carom::capi {

/// Leaves the call with this error.
[[noreturn]] void refuse(const Status& error);
[[noreturn]] void refuse(const std::string& message);
[[noreturn]] void refuse_null(const char* name);
/// Keeps the message of the exception in flight, and returns its code.
carom_status report_failure() noexcept;

template <class Work>
carom_status guarded(const Work& work) noexcept {
  try {
    work();
    return CAROM_OK;
  } catch (...) {
    return report_failure();
  }
}

inline void must(const Status& status) {
  if (!status) refuse(status);
}

template <class T>
T must(Result<T> result) {
  must(result.status());
  return std::move(result).value();
}

/// For a call that cannot fail.
template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
T must(T value) {
  return value;
}

template <class T>
T& given(T* pointer, const char* name) {
  if (!pointer) refuse_null(name);
  return *pointer;
}

/// The largest count of anything. No size of an item can then overflow it.
inline constexpr std::size_t kMostItems = std::numeric_limits<std::size_t>::max() >>
                                          (sizeof(std::size_t) == 4 ? 1 : 16);

void check_array(const void* items, std::size_t count, std::size_t item_size, const char* name);

template <class T>
std::span<T> given(T* items, std::size_t count, const char* name) {
  check_array(items, count, sizeof(T), name);
  return {items, count};
}

/// The room for `each` answers to `count` questions.
std::size_t room_for(std::size_t count, std::size_t each);

template <class Items>
auto& item_at(const Items& items, std::size_t index, const char* what) {
  if (index >= items.size()) {
    refuse("there is no " + std::string(what) + " at index " + std::to_string(index) + ", only " +
           std::to_string(items.size()));
  }
  return items[index];
}

template <class Tiles>
auto& tile_numbered(const Tiles& tiles, std::size_t number) {
  if (number == 0 || number > tiles.size()) {
    refuse("there is no tile " + std::to_string(number) + "; they count from 1 to " + std::to_string(tiles.size()));
  }
  return tiles[number - 1];
}

/// Sets `*handle` to what `make` returns, or to null if that fails.
template <class Handle, class Make>
carom_status create(Handle** handle, const Make& make) noexcept {
  return guarded([&] {
    given(handle, "the pointer for the new handle") = nullptr;
    *handle = make();
  });
}

}  // namespace carom::capi
