// Loads the bounds of a vector of members. Included once per target.
#if defined(CAROM_BROADPHASE_MEMBERS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_MEMBERS_INL
#undef CAROM_BROADPHASE_MEMBERS_INL
#else
#define CAROM_BROADPHASE_MEMBERS_INL
#endif

#include "broadphase/kernels.hpp"
#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

struct MemberBlock {
  U32 indices;
  M32 valid;
  /// Whether the indices are consecutive.
  bool is_run;
  std::uint32_t first_index;
  F32 left, top, right, bottom;
};

/// The members from `first` on. Their bounds are padded, and rounding keeps their order, so no overlap is lost.
/// With `kFull` there must be a whole vector of them.
template <bool kFull = false>
HWY_INLINE MemberBlock load_members(const Extent* extents, Members members, std::size_t first) {
  const std::size_t count = kFull ? kLanes : HWY_MIN(kLanes, members.size() - first);
  const std::uint32_t* list = members.data() + first;
  HWY_ALIGN std::uint32_t indices[kLanes];
  if (HWY_UNLIKELY(count < kLanes)) {
    for (std::size_t i = 0; i < kLanes; ++i) indices[i] = list[HWY_MIN(i, count - 1)];
    list = indices;
  }
  const U32 loaded = hn::LoadU(u32, list);
  const bool is_run = hn::AllTrue(u32, hn::Eq(loaded, hn::Add(splat(list[0]), hn::Iota(u32, 0))));
  const auto [x, y, half_x, half_y] = HWY_LIKELY(is_run)
                                          ? load_fields4(extents + list[0])
                                          : gather_fields4([&](std::size_t lane) { return extents + list[lane]; });
  const F32 reach_x = hn::MulAdd(half_x, hn::Set(f32, kPadFactor), hn::Set(f32, kPadTerm));
  const F32 reach_y = hn::MulAdd(half_y, hn::Set(f32, kPadFactor), hn::Set(f32, kPadTerm));
  return {loaded,
          kFull ? all_lanes() : hn::FirstN(u32, count),
          is_run,
          list[0],
          hn::Sub(x, reach_x),
          hn::Sub(y, reach_y),
          hn::Add(x, reach_x),
          hn::Add(y, reach_y)};
}

/// Gives members' indices, with Candidates::kSure on those that are not doubtful.
class Tagger {
 public:
  HWY_INLINE explicit Tagger(const Doubts& doubts)
      : telling_(splat(doubts.telling_flags)), trusted_(splat(doubts.trusted_flags)), flags_(doubts.flags) {}

  HWY_INLINE U32 operator()(const MemberBlock& block) const {
    if (!flags_) return block.indices;
    HWY_ALIGN std::uint32_t lanes[kLanes];
    const auto gather = [&]() HWY_ATTR {
      hn::Store(block.indices, u32, lanes);
      for (std::uint32_t& lane : lanes) lane = flags_[lane];
      return hn::Load(u32, lanes);
    };
    const U32 flags = HWY_LIKELY(block.is_run) ? load_wide(flags_ + block.first_index) : gather();
    static_assert(Candidates::kSure == 1u << 31);
    return hn::Or(block.indices, hn::ShiftLeft<31>(hn::VecFromMask(u32, hn::Eq(hn::And(flags, telling_), trusted_))));
  }

 private:
  U32 telling_, trusted_;
  const std::uint8_t* flags_;
};

HWY_INLINE Bounds padded_bounds(const Extent& extent) {
  const float reach_x = extent.half_x * kPadFactor + kPadTerm, reach_y = extent.half_y * kPadFactor + kPadTerm;
  return {{extent.x - reach_x, extent.y - reach_y}, {extent.x + reach_x, extent.y + reach_y}};
}

HWY_INLINE M32 meets(const MemberBlock& block, const Bounds& bounds) {
  const auto across =
      hn::And(hn::Le(block.left, hn::Set(f32, bounds.max.x)), hn::Ge(block.right, hn::Set(f32, bounds.min.x)));
  const auto down =
      hn::And(hn::Le(block.top, hn::Set(f32, bounds.max.y)), hn::Ge(block.bottom, hn::Set(f32, bounds.min.y)));
  return hn::And(block.valid, m32(hn::And(across, down)));
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
