// Turns arrays of ids from JavaScript's doubles into C's and back, several times quicker than a loop there does.
// codecs.ts has the form.
#include <cstddef>
#include <cstdint>

#include "base/math.hpp"

namespace {

constexpr int kIndexBits = 22;
constexpr std::uint64_t kIndexMask = (1u << kIndexBits) - 1;
/// Adding this leaves a smaller whole number in a double's low bits.
constexpr double kShift = 0x1p52;

}  // namespace

/// In place. False if any is not a whole number from 1 to below kShift, and then none is of use.
extern "C" bool carom_js_ids_from_numbers(std::uint64_t* ids, std::size_t count) {
  std::uint64_t faults = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double shifted = carom::bits_as<double>(ids[i]) + kShift;
    const std::uint64_t packed = carom::bits_as<std::uint64_t>(shifted) - carom::bits_as<std::uint64_t>(kShift) - 1;
    faults |= packed >> 52 | (carom::bits_as<std::uint64_t>(shifted - kShift) ^ ids[i]);
    ids[i] = (packed & kIndexMask) | (packed >> kIndexBits << 33) | std::uint64_t{1} << 32;
  }
  return faults == 0;
}

/// Each id is two words, and must name something.
extern "C" void carom_js_numbers_from_ids(const std::uint32_t* ids, std::size_t count, double* numbers) {
  for (std::size_t i = 0; i < count; ++i) {
    numbers[i] = static_cast<double>((std::int64_t{ids[2 * i + 1] >> 1} << kIndexBits) + ids[2 * i] + 1);
  }
}
