#pragma once
#include <cstdint>

#include "base/copier.hpp"

namespace carom {

class BitSet {
 public:
  explicit BitSet(Allocator* allocator) : words_(allocator) {}

  /// Never shrinks. New bits are clear.
  [[nodiscard]] bool grow(std::size_t bits) { return words_.resize(std::max(words_.size(), (bits + 63) / 64), 0); }
  bool operator[](std::size_t i) const { return (words_[i / 64] >> (i % 64) & 1) != 0; }
  void set(std::size_t i) { words_[i / 64] |= std::uint64_t{1} << (i % 64); }
  void reset(std::size_t i) { words_[i / 64] &= ~(std::uint64_t{1} << (i % 64)); }

 private:
  Array<std::uint64_t> words_;
};

}  // namespace carom
