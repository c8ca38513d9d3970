#pragma once
#include <cstdint>
#include <span>

namespace carom {

/// An instruction set for the vector kernels. The choice changes speed, never results.
enum class Isa : std::uint8_t { best, scalar, sse4, avx2, avx512, neon, wasm };

/// Those that this build can run on this machine: best first, Isa::scalar last.
std::span<const Isa> supported_isas();

/// "avx512", "avx2", "sse4", "neon", "wasm", "scalar" or "best".
const char* isa_name(Isa isa);

}  // namespace carom
