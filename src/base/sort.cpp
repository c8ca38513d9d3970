#include "base/sort.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/workers.hpp"

namespace carom {
namespace {

/// The counts of a pass take so much stack.
constexpr std::size_t kCountBytes = 8192;
constexpr std::size_t kShortRun = 24, kLongRun = 200;
/// More keys than this are first dealt into buckets, which fit the nearest cache and can be sorted side by side.
constexpr std::size_t kFewestToDeal = 4096;
constexpr int kBucketKeyBits = 10, kMaxBucketBits = 8;
constexpr std::size_t kMaxBuckets = std::size_t{1} << kMaxBucketBits, kMaxDealers = 8, kKeysPerDealer = 8192;

int bits_in(std::uint64_t value) { return 64 - std::countl_zero(value | 1); }

template <class Count>
void radix_pass(const std::uint64_t* from, std::uint64_t* to, std::size_t count, int shift, int bits) {
  const std::size_t digits = std::size_t{1} << bits;
  Count starts[kCountBytes / sizeof(Count)];
  std::fill_n(starts, digits, Count{0});
  CAROM_UNROLL for (std::size_t i = 0; i < count; ++i)++ starts[(from[i] >> shift) & (digits - 1)];
  Count total = 0;
  CAROM_UNROLL for (std::size_t digit = 0; digit < digits; ++digit) total =
      static_cast<Count>(total + std::exchange(starts[digit], total));
  CAROM_UNROLL for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t key = from[i];
    to[starts[(key >> shift) & (digits - 1)]++] = key;
  }
}

// By `bits` bits from `shift` up. Returns whichever array holds the result.
std::uint64_t* radix_sort(std::uint64_t* keys, std::uint64_t* spare, std::size_t count, int shift, int bits) {
  const bool is_short = count <= UINT16_MAX;
  const auto pass = is_short ? radix_pass<std::uint16_t> : radix_pass<std::uint32_t>;
  const int widest = std::min(bits_in(kCountBytes / (is_short ? 2 : 4)) - 1, bits_in(count) + 2);
  const int passes = (bits + widest - 1) / widest;
  for (int left = passes; left > 0; --left) {
    const int digit_bits = (bits + left - 1) / left;
    pass(keys, spare, count, shift, digit_bits);
    std::swap(keys, spare);
    shift += digit_bits, bits -= digit_bits;
  }
  return keys;
}

// Copies three keys or more, and moves each back by up to two places if that is where it belongs. With no branch, this
// sorts most runs that share a first index, since most bodies touch one or two others.
void copy_tidily(const std::uint64_t* from, std::uint64_t* to, std::size_t count) {
  const auto keep_higher = [](std::uint64_t& kept, std::uint64_t key) {
    const std::uint64_t lower = std::min(kept, key);
    kept ^= key ^ lower;
    return lower;
  };
  std::uint64_t highest = from[0], second = keep_higher(highest, from[1]);
  CAROM_UNROLL for (std::size_t i = 2; i < count; ++i) to[i - 2] = keep_higher(second, keep_higher(highest, from[i]));
  to[count - 2] = second, to[count - 1] = highest;
}

// Such as all that a map touches.
void sort_run(std::uint64_t* keys, std::uint64_t* spare, std::size_t count) {
  if (count < kLongRun) return std::sort(keys, keys + count);
  const int bits = bits_in(second_of(*std::max_element(keys, keys + count)));
  if (radix_sort(keys, spare, count, 0, bits) != keys) std::copy_n(spare, count, keys);
}

void sort_runs(std::uint64_t* keys, std::uint64_t* spare, std::size_t count) {
  for (std::size_t i = 1; i < count; ++i) {
    const std::uint64_t key = keys[i];
    if (keys[i - 1] <= key) continue;
    if (i >= kShortRun && first_of(keys[i - kShortRun]) == first_of(key)) {
      const auto in_run = [&](std::uint64_t other) { return first_of(other) == first_of(key); };
      std::uint64_t* begin = std::lower_bound(keys, keys + i, pair_key(first_of(key), 0));
      std::uint64_t* end = std::find_if_not(keys + i, keys + count, in_run);
      sort_run(begin, spare, static_cast<std::size_t>(end - begin));
      i = static_cast<std::size_t>(end - keys) - 1;
      continue;
    }
    std::size_t slot = i;
    for (; slot > 0 && keys[slot - 1] > key; --slot) keys[slot] = keys[slot - 1];
    keys[slot] = key;
  }
}

// The first indices differ only in their lowest `bits`. The result is in `out`, which is one of the two arrays.
void sort_bucket(std::uint64_t* keys, std::uint64_t* spare, std::size_t count, int bits, std::uint64_t* out) {
  if (count <= 2 * kShortRun) {
    if (out != keys) std::copy_n(keys, count, out);
    return std::sort(out, out + count);
  }
  copy_tidily(radix_sort(keys, spare, count, 32, bits), out, count);
  sort_runs(out, out == keys ? spare : keys, count);
}

}  // namespace

std::uint64_t* sort_pair_keys(std::uint64_t* keys, std::uint64_t* spare, std::size_t count, std::size_t first_limit,
                              Workers* workers) {
  // As those of bodies that rest are, and those of bodies with a map.
  if (std::is_sorted(keys, keys + count)) return keys;
  // Places are counted in 32 bits.
  if (count >= UINT32_MAX) return std::sort(keys, keys + count), keys;
  const int bits = bits_in(first_limit - 1);
  if (count < kFewestToDeal) return sort_bucket(keys, spare, count, bits, keys), keys;

  const int bucket_bits = std::min({bits_in(count) - kBucketKeyBits, kMaxBucketBits, bits});
  const int shift = 32 + bits - bucket_bits;
  const std::size_t buckets = std::size_t{1} << bucket_bits, threads = workers ? workers->count() : 1;
  const std::size_t dealers = std::min({threads, kMaxDealers, count / kKeysPerDealer + 1});
  const auto for_each = [&](std::size_t tasks, const auto& task) {
    if (dealers > 1) return workers->for_each(tasks, [&](std::size_t i, int) { task(i); });
    for (std::size_t i = 0; i < tasks; ++i) task(i);
  };
  const auto share_of = [&](std::size_t dealer) {
    const std::size_t each = (count + dealers - 1) / dealers;
    return std::span<const std::uint64_t>(keys + dealer * each, std::min(each, count - dealer * each));
  };

  alignas(kCacheLine) std::uint32_t places[kMaxDealers][kMaxBuckets];
  for_each(dealers, [&, shift](std::size_t dealer) {
    std::fill_n(places[dealer], buckets, 0);
    CAROM_UNROLL for (const std::uint64_t key : share_of(dealer)) places[dealer][key >> shift] += 1;
  });
  for (std::uint32_t bucket = 0, total = 0; bucket < buckets; ++bucket) {
    for (std::size_t dealer = 0; dealer < dealers; ++dealer) total += std::exchange(places[dealer][bucket], total);
  }
  for_each(dealers, [&, shift, spare, count](std::size_t dealer) {
    CAROM_UNROLL for (const std::uint64_t key : share_of(dealer)) {
      const std::size_t place = places[dealer][key >> shift]++;
      // There are too many streams for the processor to follow.
      prefetch(spare + std::min(place + 16, count));
      spare[place] = key;
    }
  });
  const std::uint32_t* ends = places[dealers - 1];
  for_each(buckets, [&](std::size_t bucket) {
    const std::size_t begin = bucket == 0 ? 0 : ends[bucket - 1];
    sort_bucket(spare + begin, keys + begin, ends[bucket] - begin, bits - bucket_bits, keys + begin);
  });
  return keys;
}

}  // namespace carom
