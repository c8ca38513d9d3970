#include "collide/batch/kernels.hpp"

#include "base/checks.hpp"
#include "broadphase/lattice.hpp"
#include "simd/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "collide/batch/kernels.cpp"
#include <hwy/foreach_target.h>

#include "geometry/2d/plain-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {
namespace {

struct Block {
  F32 x, y, size_x, size_y;
};

/// With kSquare, both sides' bounds are squares, so only the axis on which they lie further apart matters.
template <bool kRound, bool kSquare>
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
      const F32 apart_x = hn::AbsDiff(block.x, one_x), apart_y = hn::AbsDiff(block.y, one_y);
      const U32 apart = hn::Max(bits(apart_x), bits(apart_y));
      const U32 sizes = kRound ? bits(block.size_x) : hn::Max(bits(block.size_x), bits(block.size_y));
      largest = hn::Max(largest, hn::Max(sizes, apart));
      const F32 reach_x = hn::MulAdd(block.size_x, halving, half_x);
      if constexpr (kSquare) return hn::Le(hn::BitCast(f32, apart), reach_x);
      return hn::And(hn::Le(apart_x, reach_x), hn::Le(apart_y, hn::MulAdd(block.size_y, halving, half_y)));
    };
    const auto block_at = [&](std::size_t first) HWY_ATTR {
      const F32 first_size = hn::LoadU(f32, size_x + first);
      return Block{hn::LoadU(f32, x + first), hn::LoadU(f32, y + first), first_size,
                   kRound ? first_size : hn::LoadU(f32, size_y + first)};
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
    const auto meets_at = [&](std::size_t vector) HWY_ATTR { return bounds_meet(block_at(i + vector * kLanes)); };
    while (i + kLanes <= count) {
      // Most shapes are far away, and this loop, with one branch to four vectors, passes over them.
      for (; i + 4 * kLanes <= count; i += 4 * kLanes) {
        if (!hn::AllFalse(f32, hn::Or(hn::Or(meets_at(0), meets_at(1)), hn::Or(meets_at(2), meets_at(3))))) break;
      }
      for (int vector = 0; vector < 4 && i + kLanes <= count; ++vector, i += kLanes) {
        if (const auto near = meets_at(0); !hn::AllFalse(f32, near)) decide(block_at(i), i, m32(near));
      }
    }
    take_part(i, count - i);
    // The positions were seen only as distances from this one.
    const float limit = 0.99f * kMaxCoordinate - std::max(std::abs(one_.extent.x), std::abs(one_.extent.y));
    return {total_, limit > 0 && hn::GetLane(hn::MaxOfLanes(u32, largest)) <= bits_as<std::uint32_t>(limit)};
  }

 private:
  HWY_INLINE void decide(const Block& block, std::size_t first, M32 near) {
    const F32 halving = hn::Set(f32, many_.halving());
    const F32 radius =
        hn::Add(hn::Set(f32, one_.round ? one_.extent.half_x : 0), kRound ? block.size_x : hn::Zero(f32));
    const Verdict verdict =
        classify_plain(hn::Sub(block.x, hn::Set(f32, one_.extent.x)), hn::Sub(block.y, hn::Set(f32, one_.extent.y)),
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
  if (!many.round) return Finder<false, false>(one, many, hits).run();
  if (one.extent.half_x != one.extent.half_y) return Finder<true, false>(one, many, hits).run();
  return Finder<true, true>(one, many, hits).run();
}

bool surely_valid(std::span<const Pose> poses, std::span<const IndexPair> pairs) {
  const F32 limit = hn::Set(f32, kMaxCoordinate), one = hn::Set(f32, 1);
  auto valid = hn::Eq(one, one);
  std::size_t i = 0;
  for (; i + kLanes <= poses.size(); i += kLanes) {
    const auto [x, y, cos, sin] = load_fields4(&poses[i]);
    const F32 stretch = hn::AbsDiff(hn::MulAdd(cos, cos, hn::Mul(sin, sin)), one);
    const auto in_range = hn::And(hn::Le(hn::Abs(x), limit), hn::Le(hn::Abs(y), limit));
    valid = hn::And(valid, hn::And(in_range, hn::Le(stretch, hn::Set(f32, 0.9f * kRotationError))));
  }
  for (const Pose& pose : poses.subspan(i)) {
    if (!is_valid(pose)) return false;
  }
  U32 highest = hn::Zero(u32);
  for (i = 0; i + kLanes <= pairs.size(); i += kLanes) {
    const Fields2 indices = load_fields2(&pairs[i]);
    highest = hn::Max(highest, hn::Max(indices.first, indices.second));
  }
  for (const IndexPair pair : pairs.subspan(i)) highest = hn::Max(highest, splat(std::max(pair.a, pair.b)));
  return hn::AllTrue(f32, valid) && hn::GetLane(hn::MaxOfLanes(u32, highest)) < poses.size();
}

}  // namespace

constexpr BatchKernels kBatchKernels{find, surely_valid};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const carom::BatchKernels& carom::batch_kernels(Isa isa) { return CAROM_KERNELS_FOR(isa, kBatchKernels); }
#endif
