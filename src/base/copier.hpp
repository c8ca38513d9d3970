#pragma once
#include <optional>

#include "base/memory.hpp"

namespace carom {

/// Copies members, all of them or none. A class lists its members in a copy_from(other, copier).
class Copier {
 public:
  enum class Direction { save, restore };

  /// Calls list(copier) twice: to make room, and then to copy. False when out of memory.
  template <class List>
  [[nodiscard]] static bool copy_all(Direction direction, const List& list) {
    Copier copier;
    copier.direction_ = direction;
    list(copier);
    if (!copier.has_memory_) return false;
    copier.is_copying_ = true;
    list(copier);
    return true;
  }

  bool is_restoring() const { return direction_ == Direction::restore; }
  bool is_copying() const { return is_copying_; }
  bool has_memory() const { return has_memory_; }
  void require(bool has_memory) { has_memory_ = has_memory_ && has_memory; }

  /// For when the two sides are one world at two times, and their bodies differ only in these slots.
  void limit_to(std::span<const std::uint32_t> slots) { slots_ = slots; }
  bool is_limited() const { return slots_.has_value(); }
  std::span<const std::uint32_t> slots() const { return slots_.value_or(std::span<const std::uint32_t>()); }

  template <class T>
  void operator()(Array<T>& to, const Array<T>& from) {
    require(is_copying_ ? to.assign(from.span()) : make_room(to, from));
  }
  template <class T>
  void operator()(T& to, const T& from) const {
    if (is_copying_) to = from;
  }

  /// For an array with an element for each slot. A limited copy never shrinks it: what `from` lacks becomes `vacant`.
  template <class T>
  void by_slot(Array<T>& to, const Array<T>& from, const T& vacant = {}) {
    if (!is_copying_ || !is_limited()) return (*this)(to, from);
    if (const std::size_t old_size = to.size(); old_size < from.size()) {
      to.set_size(from.size());
      std::copy(from.begin() + old_size, from.end(), to.begin() + old_size);
    }
    for (const std::uint32_t i : slots()) {
      if (i < to.size()) to[i] = i < from.size() ? from[i] : vacant;
    }
  }

  /// The slack is kept too, so that sizes which wander do not allocate.
  template <class T>
  [[nodiscard]] static bool make_room(Array<T>& to, const Array<T>& from) {
    return from.size() <= to.capacity() || to.reserve(from.capacity());
  }

 private:
  Direction direction_{};
  bool is_copying_ = false;
  bool has_memory_ = true;
  std::optional<std::span<const std::uint32_t>> slots_;
};

/// Names each state of a table that is seldom edited, so that a limited copy can pass over one that is the same.
class Revision {
 public:
  void note_edit() { current_ = ++highest_; }
  /// Whether the table must be copied. If it must, this is copied too.
  bool copy_if_differs(const Revision& other, const Copier& copy) {
    if (copy.is_limited() && current_ == other.current_) return false;
    copy(current_, other.current_), copy(highest_, std::max(highest_, other.highest_));
    return true;
  }

 private:
  std::uint64_t current_ = 0, highest_ = 0;
};

}  // namespace carom
