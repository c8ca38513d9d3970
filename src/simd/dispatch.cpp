#include "simd/targets.hpp"

#include <hwy/targets.h>

#include <algorithm>
#include <array>

namespace carom {
namespace {

struct IsaList {
  std::array<Isa, 4> isas{};
  std::size_t count = 0;
};

IsaList detect_isas() {
  IsaList list;
  const auto add_if = [&](bool present, Isa isa) {
    if (present) list.isas[list.count++] = isa;
  };
#if HWY_ARCH_X86
  const std::int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
  add_if((targets & HWY_AVX3) != 0, Isa::avx512);
  add_if((targets & HWY_AVX2) != 0, Isa::avx2);
  add_if((targets & HWY_SSE4) != 0, Isa::sse4);
#else
  // Fixed by the compiler's flags. Highway's own check for NEON also wants AES, which some ARM cores lack.
  add_if(HWY_ARCH_ARM && HWY_STATIC_TARGET != HWY_SCALAR, Isa::neon);
  add_if(HWY_ARCH_WASM && HWY_STATIC_TARGET != HWY_SCALAR, Isa::wasm);
#endif
  add_if(true, Isa::scalar);
  return list;
}

}  // namespace

std::span<const Isa> supported_isas() {
  static const IsaList list = detect_isas();
  return {list.isas.data(), list.count};
}

const char* isa_name(Isa isa) {
  static constexpr std::array kNames{"best", "scalar", "sse4", "avx2", "avx512", "neon", "wasm"};
  const auto index = static_cast<std::size_t>(isa);
  return index < kNames.size() ? kNames[index] : "unknown";
}

Status check(Isa isa) {
  if (isa == Isa::best) return {};
  const std::span<const Isa> isas = supported_isas();
  if (std::find(isas.begin(), isas.end(), isa) != isas.end()) return {};
  std::string message = std::string("instruction set ") + isa_name(isa) + " is not available here; choose from";
  for (const Isa known : isas) message.append(" ").append(isa_name(known));
  return {ErrorCode::unsupported, message};
}

}  // namespace carom
