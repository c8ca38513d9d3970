#include "batch/kernels.hpp"

#include "broadphase/lattice.hpp"
#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "batch/kernels.cpp"
#include <hwy/foreach_target.h>

#include "shapes/plain-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

struct Block {
  F32 x, y, size_x, size_y;
};

template <bool kRound>
class Finder {
 public:
  Finder(const PlainShape& one, const Columns& many, std::span<std::uint32_t> hits)
      : one_(one), many_(many), hits_(hits) {}

  OneAgainstMany run() {
    const std::size_t count = many_.x.size();
    const float *x = many_.x.data(), *y = many_.y.data(), *size_x = many_.size_x.data(), *size_y = many_.size_y.data();
    const F32 one_x = hn::Set(f32, one_.extent.x), one_y = hn::Set(f32, one_.extent.y);
    const F32 half_x = hn::Set(f32, one_.extent.half_x * kPadFactor + kPadTerm);
    const F32 half_y = hn::Set(f32, one_.extent.half_y * kPadFactor + kPadTerm);
    const F32 halving = hn::Set(f32, many_.halving() * kPadFactor);
    // As integers, NaN, infinity and negative sizes are larger than any valid value.
    U32 largest = hn::Zero(u32);
    const auto bounds_meet = [&](const Block& block) HWY_ATTR {
      const auto bits = [](F32 v) HWY_ATTR { return hn::BitCast(u32, v); };
      const U32 sizes = kRound ? bits(block.size_x) : hn::Max(bits(block.size_x), bits(block.size_y));
      largest = hn::Max(largest, hn::Max(sizes, hn::Max(bits(hn::Abs(block.x)), bits(hn::Abs(block.y)))));
      return hn::And(hn::Le(hn::AbsDiff(block.x, one_x), hn::MulAdd(block.size_x, halving, half_x)),
                     hn::Le(hn::AbsDiff(block.y, one_y), hn::MulAdd(block.size_y, halving, half_y)));
    };
    const auto take_part = [&](std::size_t first, std::size_t lanes) HWY_ATTR {
      if (lanes == 0) return;
      const auto load = [&](const float* column) HWY_ATTR {
        float values[kLanes] = {};
        std::copy_n(column + first, lanes, values);
        return hn::LoadU(f32, values);
      };
      const Block block{load(x), load(y), load(size_x), load(size_y)};
      decide(block, first, hn::And(m32(bounds_meet(block)), hn::FirstN(u32, lanes)));
    };

    // A load across two cache lines costs double, so the first column at least is brought into line.
    const std::size_t misaligned = reinterpret_cast<std::uintptr_t>(x) / sizeof(float) % kLanes;
    std::size_t i = HWY_MIN(count, (kLanes - misaligned) % kLanes);
    take_part(0, i);
    for (; i + kLanes <= count; i += kLanes) {
      const F32 first_size = hn::LoadU(f32, size_x + i);
      const Block block{hn::LoadU(f32, x + i), hn::LoadU(f32, y + i), first_size,
                        kRound ? first_size : hn::LoadU(f32, size_y + i)};
      const auto near = bounds_meet(block);
      if (HWY_UNLIKELY(!hn::AllFalse(f32, near))) decide(block, i, m32(near));
    }
    take_part(i, count - i);
    return {total_, hn::GetLane(hn::MaxOfLanes(u32, largest)) <= bits_as<std::uint32_t>(kMaxCoordinate)};
  }

 private:
  HWY_INLINE void decide(const Block& block, std::size_t first, M32 near) {
    const F32 halving = hn::Set(f32, many_.halving());
    const F32 radius =
        hn::Add(hn::Set(f32, one_.round ? one_.extent.half_x : 0), kRound ? block.size_x : hn::Zero(f32));
    const Verdict verdict =
        judge_plain(hn::Sub(block.x, hn::Set(f32, one_.extent.x)), hn::Sub(block.y, hn::Set(f32, one_.extent.y)),
                    hn::MulAdd(block.size_x, halving, hn::Set(f32, one_.extent.half_x)),
                    hn::MulAdd(block.size_y, halving, hn::Set(f32, one_.extent.half_y)), radius);
    const M32 possible = hn::AndNot(verdict.apart, near);
    if (hn::AllFalse(u32, hn::AndNot(verdict.touching, possible)) && total_ + kLanes <= hits_.size()) {
      // Blended, because what lies past the hits is the caller's.
      const Compressor compress(possible);
      const U32 indices = compress(hn::Add(splat(static_cast<std::uint32_t>(first)), hn::Iota(u32, 0)));
      std::uint32_t* out = hits_.data() + total_;
      hn::StoreU(hn::IfThenElse(hn::FirstN(u32, compress.count()), indices, hn::LoadU(u32, out)), u32, out);
      total_ += compress.count();
      return;
    }
    const std::uint32_t sure = mask_bits(verdict.touching);
    for_each_bit(mask_bits(possible), [&](std::size_t lane) {
      if (!(sure >> lane & 1) && !touches(one_.plain(), Plain(many_.extent(first + lane), kRound))) return;
      if (total_ < hits_.size()) hits_[total_] = static_cast<std::uint32_t>(first + lane);
      ++total_;
    });
  }

  PlainShape one_;
  const Columns& many_;
  std::span<std::uint32_t> hits_;
  std::size_t total_ = 0;
};

OneAgainstMany find(const PlainShape& one, const Columns& many, std::span<std::uint32_t> hits) {
  return many.round ? Finder<true>(one, many, hits).run() : Finder<false>(one, many, hits).run();
}

}  // namespace

constexpr BatchKernels kBatchKernels{find};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::BatchKernels& carom::batch_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kBatchKernels); }
#endif
