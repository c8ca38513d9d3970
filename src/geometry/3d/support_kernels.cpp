#include "geometry/3d/support_kernels.hpp"

#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/3d/support_kernels.cpp"
#include <hwy/foreach_target.h>

#include "simd/lanes-inl.hpp"

#if HWY_HAVE_FLOAT64
HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

// Two passes, so that no branch depends on the direction.
std::uint32_t furthest(const VertexBlock* blocks, std::size_t count, double x, double y, double z) {
  const hn::ScalableTag<double> tag;
  alignas(64) double reaches[VertexBlock::kSize * VertexBlock::kMostBlocks];
  auto most = hn::Set(tag, -kInfinity);
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t lane = 0; lane < VertexBlock::kSize; lane += kLanes64) {
      const auto flat = hn::Add(hn::Mul(hn::Set(tag, x), hn::Load(tag, blocks[i].x + lane)),
                                hn::Mul(hn::Set(tag, y), hn::Load(tag, blocks[i].y + lane)));
      const auto reach = hn::Add(flat, hn::Mul(hn::Set(tag, z), hn::Load(tag, blocks[i].z + lane)));
      hn::Store(reach, tag, reaches + i * VertexBlock::kSize + lane);
      most = hn::Max(most, reach);
    }
  }
  most = hn::MaxOfLanes(tag, most);
  std::uint64_t equal = 0;
  for (std::size_t i = 0; i < count * VertexBlock::kSize; i += kLanes64) {
    equal |= std::uint64_t{mask_bits(tag, hn::Eq(hn::Load(tag, reaches + i), most))} << i;
  }
  // None is equal to a NaN, and the first then serves.
  return static_cast<std::uint32_t>(std::countr_zero(equal)) % 64;
}

}  // namespace

constexpr SupportKernels kSupportKernels{furthest};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#else
// Clang refuses a region of target attributes that has no function in it.
namespace carom::HWY_NAMESPACE {
constexpr SupportKernels kSupportKernels = N_SCALAR::kSupportKernels;
}
#endif

#if HWY_ONCE
const carom::SupportKernels& carom::support_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kSupportKernels); }
#endif
