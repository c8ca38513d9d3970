#include "base/sort.hpp"
#include "world/common_state.hpp"

namespace carom {

void name_pairs(std::span<const std::uint64_t> keys, const std::uint32_t* generations, Pair* named) {
  constexpr std::size_t kPerLine = kCacheLine / sizeof(Pair), kAhead = 64;
  const auto name = [&](std::size_t i) {
    const std::uint32_t a = first_of(keys[i]), b = second_of(keys[i]);
    named[i] = {{a, generations[a]}, {b, generations[b]}};
  };
  std::size_t i = 0;
  for (; i + kPerLine <= keys.size(); i += kPerLine) {
    // Stores wait for their lines one at a time.
    prefetch(named, (i + kAhead) * sizeof(Pair));
    prefetch(keys.data(), (i + kAhead) * sizeof keys[0]);
    CAROM_UNROLL for (std::size_t k = 0; k < kPerLine; ++k) name(i + k);
  }
  for (; i < keys.size(); ++i) name(i);
}

void detail::CommonState::name_pairs(std::span<const std::uint64_t> keys) {
  pairs.set_size(keys.size());
  workers.for_each_range(keys.size(), 8192, [&](std::size_t begin, std::size_t end, int) {
    carom::name_pairs(keys.subspan(begin, end - begin), table().generations.data(), &pairs[begin]);
  });
}

}  // namespace carom
