// What shadowcasting keeps as it goes from row to row. Lengths are in cells from the eye, with y running away from it,
// and a direction is its slope x / y.
#pragma once
#include <bit>
#include <cstdint>

#include "carom/limits.hpp"
#include "geometry/2d/convex.hpp"

namespace carom {

/// A bit for each column of a field of view. Ranges include both ends, and are cut to the row.
class CellBits {
 public:
  /// The widest view, and room to start at a chunk's edge and to hold tiles that reach in from outside.
  static constexpr int kMostWords = kMaxViewCells / 64 + 1;

  /// Clears only the words that hold so many columns: a row needs a dozen of these, and most views are narrow.
  explicit CellBits(int columns) { clear(columns); }
  CellBits() : CellBits(0) {}
  void clear(int columns) {
    size_ = (columns + 63) / 64;
    std::fill_n(words_, kFewWords, 0);
    if (size_ > kFewWords) std::fill(words_ + kFewWords, words_ + size_, 0);
  }

  /// In words.
  int size() const { return size_; }
  std::uint64_t& operator[](int word) { return words_[word]; }
  std::uint64_t operator[](int word) const { return words_[word]; }

  bool has(int column) const { return (words_[column >> 6] >> (column & 63) & 1) != 0; }
  void set(int column) { words_[column >> 6] |= std::uint64_t{1} << (column & 63); }
  void flip(int column) { words_[column >> 6] ^= std::uint64_t{1} << (column & 63); }
  void set(int first, int last, std::uint64_t pattern = ~std::uint64_t{0}) {
    for_each_word(first, last, [&](int i, std::uint64_t bits) { words_[i] |= bits & pattern; });
  }
  bool any(int first, int last) const {
    std::uint64_t found = 0;
    for_each_word(first, last, [&](int i, std::uint64_t bits) { found |= words_[i] & bits; });
    return found != 0;
  }
  /// Takes the bits that are set as starts and ends of runs in turn, and sets those runs: a prefix XOR.
  void fill_runs() {
    std::uint64_t carried = 0;
    for (int i = 0; i < size_; ++i) {
      for (int shift = 1; shift < 64; shift *= 2) words_[i] ^= words_[i] << shift;
      words_[i] ^= carried;
      carried = 0 - (words_[i] >> 63);
    }
  }

  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int i = 0; i < size_; ++i) {
      for (std::uint64_t bits = words_[i]; bits != 0; bits &= bits - 1) visit(64 * i + std::countr_zero(bits));
    }
  }
  /// Calls visit(first, end) on each run of bits that are set. The last bit must not be.
  template <class Visit>
  void for_each_run(const Visit& visit) const {
    int first = 0;
    std::uint64_t carried = 0;
    for (int i = 0; i < size_; carried = words_[i++] >> 63) {
      for (std::uint64_t edges = words_[i] ^ (words_[i] << 1 | carried); edges != 0; edges &= edges - 1) {
        const int column = 64 * i + std::countr_zero(edges);
        if (has(column)) {
          first = column;
        } else {
          visit(first, column);
        }
      }
    }
  }

 private:
  static constexpr int kFewWords = 4;

  template <class Visit>
  void for_each_word(int first, int last, const Visit& visit) const {
    first = std::max(first, 0), last = std::min(last, 64 * size_ - 1);
    if (first > last) return;
    std::uint64_t bits = ~std::uint64_t{0} << (first & 63);
    for (int i = first >> 6; i < last >> 6; ++i, bits = ~std::uint64_t{0}) visit(i, bits);
    visit(last >> 6, bits & ~std::uint64_t{0} >> (63 - (last & 63)));
  }

  std::uint64_t words_[kMostWords];
  int size_;
};

/// From `low` to `high`, both included.
struct Interval {
  /// Steeper than the way to any cell.
  static constexpr double kSteepest = 1e8;

  static Interval none() { return {kInfinity, -kInfinity}; }
  bool empty() const { return low > high; }
  void add(double as_low, double as_high) { low = std::min(low, as_low), high = std::max(high, as_high); }

  double low, high;
};

/// For any y. It is the steepest where that is zero or less.
inline double slope_of(double x, double y) {
  return std::clamp(x / std::max(y, 1e-30), -Interval::kSteepest, Interval::kSteepest);
}

/// Sorted intervals that do not touch.
template <std::size_t kCapacity>
class IntervalSet {
 public:
  std::span<const Interval> all() const { return {list_, size_}; }
  bool covers(Interval wanted) const {
    const std::size_t i = first_reaching(wanted.low);
    return i < size_ && list_[i].low <= wanted.low && list_[i].high >= wanted.high;
  }
  bool meets(Interval wanted) const {
    const std::size_t i = first_reaching(wanted.low);
    return i < size_ && list_[i].low <= wanted.high;
  }

  /// False if there is no room.
  bool add(Interval fresh) {
    const std::size_t first = first_reaching(fresh.low);
    std::size_t end = first;
    for (; end < size_ && list_[end].low <= fresh.high; ++end) fresh.add(list_[end].low, list_[end].high);
    if (end == first && size_ == kCapacity) return false;
    if (end != first + 1) std::memmove(list_ + first + 1, list_ + end, (size_ - end) * sizeof(Interval));
    list_[first] = fresh;
    size_ = size_ + 1 - (end - first);
    return true;
  }
  /// Makes room by filling the narrowest gap.
  void add_at_least(Interval fresh) {
    if (add(fresh)) return;
    const auto gap = [&](std::size_t i) { return list_[i].low - list_[i - 1].high; };
    std::size_t narrowest = 1;
    for (std::size_t i = 2; i < size_; ++i) narrowest = gap(i) < gap(narrowest) ? i : narrowest;
    add({list_[narrowest - 1].high, list_[narrowest].low});
    add(fresh);
  }

 private:
  std::size_t first_reaching(double value) const {
    std::size_t first = 0, count = size_;
    for (; count > 1; count -= count / 2) first += std::size_t{list_[first + count / 2 - 1].high < value} * (count / 2);
    return first + (count == 1 && list_[first].high < value ? 1 : 0);
  }

  Interval list_[kCapacity];
  std::size_t size_ = 0;
};

/// The slopes that are blocked before some distance. They are on the stack, so what does not fit is left undecided.
struct ShadowSet {
  void add_dark(Interval slopes) {
    if (!slopes.empty() && !dark.add(slopes)) uncertain.add_at_least(slopes);
  }

  IntervalSet<176> dark;
  /// Where these are not dark too, only a ray can tell.
  IntervalSet<32> uncertain;
};

/// A convex piece as it lies among the cells. Its answers hold if it is moved by up to `pad` along each axis.
class Occluder {
 public:
  /// `to_cells` need not be rigid.
  Occluder(const Convex& piece, const Frame& to_cells, double pad) : piece_(piece), to_cells_(to_cells), pad_(pad) {}

  /// The slopes that it surely blocks before a line reaches `y`, and those that it may.
  Interval umbra(double y) const;
  Interval penumbra(double y) const;
  /// Holds the x of all of it that lies between two values of y.
  Interval extent(double near, double far) const;

 private:
  template <class Visit>
  void for_each_corner(double near, double far, double radius, const Visit& visit) const;

  const Convex& piece_;
  const Frame& to_cells_;
  double pad_;
};

}  // namespace carom
