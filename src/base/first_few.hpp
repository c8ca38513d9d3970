#pragma once
#include <algorithm>
#include <cstddef>
#include <span>

namespace carom {

/// Takes items in any order, and leaves in the caller's span the first that fit, in order of `rank`.
template <class T, class Rank>
class FirstFew {
 public:
  FirstFew(std::span<T> out, Rank rank) : out_(out), rank_(rank) {}

  void add(const T& item) {
    const std::size_t held = std::min(++total_, out_.size());
    if (total_ > out_.size()) {
      if (out_.empty() || !(rank_(item) < rank_(out_[0]))) return;
      std::pop_heap(out_.data(), out_.data() + held, order());
    }
    out_[held - 1] = item;
    std::push_heap(out_.data(), out_.data() + held, order());
  }

  /// Once the span is full, the item that the next must beat.
  const T* last_held() const { return !out_.empty() && total_ >= out_.size() ? out_.data() : nullptr; }

  /// Returns the count of all that were added.
  std::size_t finish() {
    std::sort_heap(out_.data(), out_.data() + std::min(total_, out_.size()), order());
    return total_;
  }

 private:
  auto order() const {
    return [this](const T& a, const T& b) { return rank_(a) < rank_(b); };
  }

  std::span<T> out_;
  Rank rank_;
  std::size_t total_ = 0;
};

}  // namespace carom
