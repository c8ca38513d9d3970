#include "base/sort.hpp"
#include "registry/common_state.hpp"

namespace carom {

void detail::CommonState::name_pairs(std::span<const std::uint64_t> keys) {
  pairs.set_size(keys.size());
  workers.for_each_range(keys.size(), 8192, [&](std::size_t begin, std::size_t end, int) {
    const std::uint32_t* generations = table().generations.data();
    const std::uint64_t* key = keys.data();
    Pair* named = pairs.data();
    constexpr std::size_t kPerLine = kCacheLine / sizeof(Pair), kAhead = 64;
    const auto name = [&](std::size_t i) {
      const std::uint32_t a = first_of(key[i]), b = second_of(key[i]);
      named[i] = {{a, generations[a]}, {b, generations[b]}};
    };
    std::size_t i = begin;
    for (; i + kAhead <= end; i += kPerLine) {
      // Stores wait for their lines one at a time.
      prefetch(named + i + kAhead);
      prefetch(key + i + kAhead);
      CAROM_UNROLL for (std::size_t k = 0; k < kPerLine; ++k) name(i + k);
    }
    for (; i < end; ++i) name(i);
  });
}

}  // namespace carom
