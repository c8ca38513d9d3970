#pragma once
#include "base/memory.hpp"

namespace carom {

/// Copies members, all of them or none. A class lists its members in a copy_from(other, copier).
class Copier {
 public:
  /// Calls list(copier) twice: to make room, and then to copy. False when out of memory.
  template <class List>
  [[nodiscard]] static bool copy_all(const List& list) {
    Copier copier;
    list(copier);
    if (!copier.has_memory_) return false;
    copier.is_copying_ = true;
    list(copier);
    return true;
  }

  bool is_copying() const { return is_copying_; }
  void require(bool has_memory) { has_memory_ = has_memory_ && has_memory; }

  template <class T>
  void operator()(Array<T>& to, const Array<T>& from) {
    // The slack is kept too, so that sizes which wander do not allocate.
    require(is_copying_ ? to.assign(from.span()) : from.size() <= to.capacity() || to.reserve(from.capacity()));
  }
  template <class T>
  void operator()(T& to, const T& from) const {
    if (is_copying_) to = from;
  }

 private:
  bool is_copying_ = false;
  bool has_memory_ = true;
};

}  // namespace carom
