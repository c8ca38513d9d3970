#pragma once
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

#include "carom/host.hpp"

namespace carom {

inline constexpr std::size_t kCacheLine = 64;

/// From the host's allocator if there is one, else from the heap. Aligned to a cache line; null when out of memory.
void* allocate(Allocator* allocator, std::size_t bytes);
void deallocate(Allocator* allocator, void* block, std::size_t bytes);

template <class T, class... Args>
T* create(Allocator* allocator, Args&&... args) {
  void* block = allocate(allocator, sizeof(T));
  return block ? new (block) T(std::forward<Args>(args)...) : nullptr;
}

template <class T>
void destroy(Allocator* allocator, const T* object) {
  if (!object) return;
  object->~T();
  deallocate(allocator, const_cast<T*>(object), sizeof(T));
}

/// A vector whose growth can fail without exceptions. Growing leaves trivial elements uninitialised.
/// Kernels may read and write kPadding bytes past the capacity.
template <class T>
class Array {
 public:
  static constexpr std::size_t kPadding = 256;

  explicit Array(Allocator* allocator) : allocator_(allocator) {}
  Array(Array&& other) noexcept : allocator_(other.allocator_) { swap(other); }
  Array& operator=(Array&& other) noexcept {
    swap(other);
    return *this;
  }
  ~Array() {
    clear();
    release();
  }

  /// Grows by an eighth at least: little slack, and still amortised.
  [[nodiscard]] bool reserve(std::size_t count) {
    return count <= capacity_ || reallocate(std::max(count, capacity_ + capacity_ / 8 + 4));
  }
  /// For sizes that wander from frame to frame: leaves room, so that a steady frame never grows.
  [[nodiscard]] bool reserve_loosely(std::size_t count) {
    return count <= capacity_ || reallocate(count + count / 4 + 64);
  }
  [[nodiscard]] bool resize(std::size_t count) {
    if (!reserve(count)) return false;
    set_size(count);
    return true;
  }
  [[nodiscard]] bool resize_loosely(std::size_t count) { return reserve_loosely(count) && resize(count); }
  /// Sets the size and fills new elements with `value`.
  [[nodiscard]] bool resize(std::size_t count, const T& value) {
    const std::size_t old_size = std::min(size_, count);
    if (!resize(count)) return false;
    std::fill(data_ + old_size, data_ + count, value);
    return true;
  }
  [[nodiscard]] bool assign(std::span<const T> values) {
    if (!resize(values.size())) return false;
    std::copy(values.begin(), values.end(), data_);
    return true;
  }
  [[nodiscard]] bool push(T value) {
    if (size_ == capacity_ && !reallocate(capacity_ + capacity_ / 2 + 4)) return false;
    push_reserved(std::move(value));
    return true;
  }
  void push_reserved(T value) { new (data_ + size_++) T(std::move(value)); }
  /// Within the capacity.
  void set_size(std::size_t count) {
    if constexpr (!std::is_trivially_copyable_v<T>) {
      for (std::size_t i = count; i < size_; ++i) data_[i].~T();
      for (std::size_t i = size_; i < count; ++i) construct(data_ + i);
    }
    size_ = count;
  }
  void pop() { set_size(size_ - 1); }
  void clear() { set_size(0); }
  void swap(Array& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  Allocator* allocator() const { return allocator_; }
  std::size_t size() const { return size_; }
  std::size_t capacity() const { return capacity_; }
  bool empty() const { return size_ == 0; }
  T* data() { return data_; }
  const T* data() const { return data_; }
  T* begin() { return data_; }
  const T* begin() const { return data_; }
  T* end() { return data_ + size_; }
  const T* end() const { return data_ + size_; }
  T& back() { return data_[size_ - 1]; }
  T& operator[](std::size_t i) { return data_[i]; }
  const T& operator[](std::size_t i) const { return data_[i]; }
  std::span<T> span() { return {data_, size_}; }
  std::span<const T> span() const { return {data_, size_}; }

 private:
  // Elements that own arrays themselves get the same allocator.
  void construct(T* slot) {
    if constexpr (std::is_default_constructible_v<T>) {
      new (slot) T();
    } else {
      new (slot) T(allocator_);
    }
  }

  bool reallocate(std::size_t capacity) {
    if (capacity > (std::numeric_limits<std::size_t>::max() - kPadding) / sizeof(T)) return false;
    T* data = static_cast<T*>(allocate(allocator_, capacity * sizeof(T) + kPadding));
    if (!data) return false;
    std::uninitialized_move(data_, data_ + size_, data);
    std::destroy(data_, data_ + size_);
    release();
    data_ = data;
    capacity_ = capacity;
    return true;
  }

  void release() {
    if (data_) deallocate(allocator_, data_, capacity_ * sizeof(T) + kPadding);
  }

  Allocator* allocator_;
  T* data_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
  // Without an effect that it must keep, GCC drops a loop or a lambda that only prefetches.
  __asm__ volatile("");
#endif
}

/// For an address that may lie past the end of its array.
inline void prefetch(const void* base, std::size_t bytes) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not leave the array.
  prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(base) + bytes));
}

/// For a line that is not needed at once. It comes only as near as the L2 cache, so more can be under way together.
inline void prefetch_far([[maybe_unused]] const void* base, [[maybe_unused]] std::size_t bytes = 0) {
#if defined(__GNUC__)
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(base) + bytes), 0, 2);
  __asm__ volatile("");
#endif
}

#ifdef __wasm__
inline constexpr bool kCanPrefetch = false;
#else
inline constexpr bool kCanPrefetch = true;
#endif

/// As prefetch_far(), for a valid address. Where there is no prefetch it reads a byte: a short loop of those has as
/// many lines under way.
inline void touch(const void* address) {
  if constexpr (kCanPrefetch) {
    prefetch_far(address);
  } else {
    static_cast<void>(*static_cast<const volatile char*>(address));
  }
}

}  // namespace carom

/// Before a short loop whose own counting would be a large share of its work.
#if defined(__GNUC__)
#define CAROM_UNROLL _Pragma("GCC unroll 4")
#else
#define CAROM_UNROLL
#endif
