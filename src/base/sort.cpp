#include "base/sort.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace carom {
namespace {

constexpr int kMaxDigitBits = 10;
constexpr std::size_t kShortRun = 24;

void radix_pass(const std::uint64_t* from, std::uint64_t* to, std::size_t count, int shift, int bits) {
  const std::size_t digits = std::size_t{1} << bits;
  std::size_t starts[std::size_t{1} << kMaxDigitBits];
  std::fill_n(starts, digits, 0);
  for (std::size_t i = 0; i < count; ++i) ++starts[(from[i] >> shift) & (digits - 1)];
  for (std::size_t digit = 0, total = 0; digit < digits; ++digit) total += std::exchange(starts[digit], total);
  for (std::size_t i = 0; i < count; ++i) to[starts[(from[i] >> shift) & (digits - 1)]++] = from[i];
}

// Most bodies touch one or two others, so the runs that share a first index are short.
void sort_runs(std::uint64_t* keys, std::size_t count) {
  for (std::size_t i = 1; i < count; ++i) {
    const std::uint64_t key = keys[i];
    if (keys[i - 1] <= key) continue;
    if (i >= kShortRun && first_of(keys[i - kShortRun]) == first_of(key)) {
      const auto in_run = [&](std::uint64_t other) { return first_of(other) == first_of(key); };
      std::uint64_t* end = std::find_if_not(keys + i, keys + count, in_run);
      std::sort(std::lower_bound(keys, keys + i, pair_key(first_of(key), 0)), end);
      i = static_cast<std::size_t>(end - keys) - 1;
      continue;
    }
    std::size_t slot = i;
    for (; slot > 0 && keys[slot - 1] > key; --slot) keys[slot] = keys[slot - 1];
    keys[slot] = key;
  }
}

}  // namespace

std::uint64_t* sort_pair_keys(std::uint64_t* keys, std::uint64_t* spare, std::size_t count, std::size_t first_limit) {
  if (count <= 2 * kShortRun) {
    std::sort(keys, keys + count);
    return keys;
  }
  const int bits = 64 - std::countl_zero(std::uint64_t{first_limit - 1} | 1);
  const int passes = (bits + kMaxDigitBits - 1) / kMaxDigitBits;
  const int digit_bits = (bits + passes - 1) / passes;
  for (int pass = 0; pass < passes; ++pass) {
    radix_pass(keys, spare, count, 32 + pass * digit_bits, digit_bits);
    std::swap(keys, spare);
  }
  sort_runs(keys, count);
  return keys;
}

}  // namespace carom
