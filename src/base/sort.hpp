#pragma once
#include <cstddef>
#include <cstdint>

namespace carom {

class Workers;

/// Two indices in one word, which orders as the pair does.
inline std::uint64_t pair_key(std::uint32_t first, std::uint32_t second) { return std::uint64_t{first} << 32 | second; }
inline std::uint32_t first_of(std::uint64_t key) { return static_cast<std::uint32_t>(key >> 32); }
inline std::uint32_t second_of(std::uint64_t key) { return static_cast<std::uint32_t>(key); }

/// Sorts pair keys whose first indices are below `first_limit`. `spare` is as long as `keys`.
/// Returns whichever of the two holds the result.
std::uint64_t* sort_pair_keys(std::uint64_t* keys, std::uint64_t* spare, std::size_t count, std::size_t first_limit,
                              Workers* workers = nullptr);

}  // namespace carom
