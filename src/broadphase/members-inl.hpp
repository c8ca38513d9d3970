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

/// The bounds are padded, and rounding keeps their order, so no overlap is lost.
HWY_INLINE MemberBlock member_block(U32 indices, M32 valid, bool is_run, std::uint32_t first_index,
                                    const Fields4& extents) {
  const auto [x, y, half_x, half_y] = extents;
  const F32 reach_x = hn::MulAdd(half_x, hn::Set(f32, kPadFactor), hn::Set(f32, kPadTerm));
  const F32 reach_y = hn::MulAdd(half_y, hn::Set(f32, kPadFactor), hn::Set(f32, kPadTerm));
  return {indices,
          valid,
          is_run,
          first_index,
          hn::Sub(x, reach_x),
          hn::Sub(y, reach_y),
          hn::Add(x, reach_x),
          hn::Add(y, reach_y)};
}

/// The members from `first` on. With `kFull` there must be a whole vector of them.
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
  return member_block(loaded, kFull ? all_lanes() : hn::FirstN(u32, count), is_run, list[0],
                      HWY_LIKELY(is_run) ? load_fields4(extents + list[0])
                                         : gather_fields4([&](std::size_t lane) { return extents + list[lane]; }));
}

/// Whether whole vectors of members are consecutive.
HWY_INLINE bool are_consecutive(Members members) {
  if (members.back() - members.front() != members.size() - 1) return false;
  U32 wanted = hn::Add(splat(members.front()), hn::Iota(u32, 0)), wrong = hn::Zero(u32);
  CAROM_UNROLL for (std::size_t i = 0; i < members.size(); i += kLanes) {
    wrong = hn::Or(wrong, hn::Xor(wanted, hn::LoadU(u32, &members[i])));
    wanted = hn::Add(wanted, splat(kLanes));
  }
  return hn::AllTrue(u32, hn::Eq(wrong, hn::Zero(u32)));
}

/// Gives members' indices, with Candidates::kSure on boxes, and if asked with their discs as an Entry has them.
class Tagger {
 public:
  HWY_INLINE Tagger(const Interiors& interiors, bool with_discs)
      : kinds_(interiors.kinds),
        radii_(with_discs ? interiors.radii : nullptr),
        on_all_(splat(interiors.are_all_boxes ? Candidates::kSure : 0)),
        disc_mask_(with_discs && interiors.kinds && interiors.count <= 1u << Entry::kDiscShift ? Entry::kDiscMask : 0) {
  }

  /// The bits of a tag that hold a disc.
  HWY_INLINE std::uint32_t disc_mask() const { return disc_mask_; }

  HWY_INLINE U32 operator()(const MemberBlock& block) const {
    if (!kinds_) return hn::Or(block.indices, on_all_);
    if (HWY_UNLIKELY(!block.is_run)) {
      HWY_ALIGN std::uint32_t kinds[kLanes], radii[kLanes] = {};
      hn::Store(block.indices, u32, kinds);
      for (std::size_t lane = 0; radii_ && lane < kLanes; ++lane) radii[lane] = radii_[2 * std::size_t{kinds[lane]}];
      for (std::uint32_t& lane : kinds) lane = kinds_[lane];
      return tags(block.indices, hn::Load(u32, kinds), hn::Load(u32, radii));
    }
    const std::size_t first = block.first_index;
    return tags(block.indices, load_wide(kinds_ + first),
                radii_ ? load_wide(reinterpret_cast<const std::int16_t*>(radii_) + first) : hn::Zero(u32));
  }

 private:
  HWY_INLINE U32 tags(U32 indices, U32 kinds, U32 radii) const {
    const U32 kind = hn::And(kinds, splat(Interiors::kKind));
    U32 disc = hn::Zero(u32);
    if (radii_) {
      // Rounded down at each step.
      constexpr std::uint32_t kScale = ((Entry::kCircle + Entry::kLeastDisc) << 16) / Interiors::kWholeRadius;
      const U32 steps = hn::ShiftRight<16>(hn::Mul(hn::And(radii, splat(0xFF)), splat(kScale)));
      disc = hn::Min(hn::Sub(steps, hn::Min(steps, splat(Entry::kLeastDisc))), splat(Entry::kCircle - 1));
    }
    disc = hn::IfThenElse(hn::Eq(kind, splat(Interiors::kCircle)), splat(Entry::kCircle), disc);
    return hn::Or(indices, hn::IfThenElse(hn::Eq(kind, splat(Interiors::kBox)), splat(Candidates::kSure),
                                          hn::And(hn::ShiftLeft<Entry::kDiscShift>(disc), splat(disc_mask_))));
  }

  const std::uint8_t *kinds_, *radii_;
  U32 on_all_;
  std::uint32_t disc_mask_;
};

/// Rounds to the nearest, and keeps the order of values that are out of range.
HWY_INLINE I32 quantise(F32 v, float per_unit) {
  const F32 limit = hn::Set(f32, 1.5f * kFurthestStep);
  return hn::BitCast(i32, nearest(hn::Min(hn::Max(hn::Mul(v, hn::Set(f32, per_unit)), hn::Neg(limit)), limit)));
}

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
