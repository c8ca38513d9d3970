// From bodies in three dimensions to proxies, and from pairs of proxies back to bodies. Included once per target.
#if defined(CAROM_BROADPHASE_PROXIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_BROADPHASE_PROXIES_INL
#undef CAROM_BROADPHASE_PROXIES_INL
#else
#define CAROM_BROADPHASE_PROXIES_INL
#endif

#include "broadphase/kernels.hpp"
#include "simd/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// For a whole vector of members. Returns how many slabs each reaches after its first.
HWY_INLINE U32 cast_vector(const Slabs& slabs, const Extent3* extents, const std::uint32_t* members, Proxies out) {
  const Fields4 front = gather_fields4([&](std::size_t lane) { return &extents[members[lane]].centre; });
  const Fields2 back = gather_fields2([&](std::size_t lane) { return &extents[members[lane]].half.y; });
  const F32 centres[] = {front.first, front.second, front.third};
  const F32 halves[] = {front.fourth, hn::BitCast(f32, back.first), hn::BitCast(f32, back.second)};
  const auto [z, x, y] = slabs.axes;

  const auto step_at = [&](F32 depth) HWY_ATTR {
    const F32 steps = hn::Mul(depth, hn::Set(f32, slabs.per_depth)), furthest = hn::Set(f32, Depth::kFurthest);
    return hn::Add(hn::BitCast(i32, nearest(hn::Min(hn::Max(steps, hn::Neg(furthest)), furthest))),
                   hn::Set(i32, slabs.offset));
  };
  const auto slab_at = [](I32 step) HWY_ATTR { return hn::BitCast(u32, hn::ShiftRight<Depth::kSlabBits>(step)); };
  const F32 reach = hn::MulAdd(halves[z], hn::Set(f32, kPadFactor), hn::Set(f32, kPadTerm));
  const I32 low = step_at(hn::Sub(centres[z], reach)), high = step_at(hn::Add(centres[z], reach));
  const U32 slab = hn::And(slab_at(low), splat(slabs.last_slab));
  const U32 length = hn::Min(hn::BitCast(u32, hn::Sub(high, low)), splat(Depth::kLongest));
  store_fields2(hn::Or(hn::ShiftLeft<8>(hn::BitCast(u32, low)), length),
                hn::Or(hn::ShiftLeft<8>(hn::LoadU(u32, members)), slab), out.depths);

  // As proxy_in() has it.
  const F32 shifted =
      hn::Add(centres[y], hn::Mul(hn::ConvertTo(f32, hn::BitCast(i32, slab)), hn::Set(f32, slabs.pitch)));
  const F32 half_y = hn::Add(halves[y], hn::Mul(hn::Abs(shifted), hn::Set(f32, 0x1p-23f)));
  store_fields4(hn::BitCast(u32, centres[x]), hn::BitCast(u32, shifted), hn::BitCast(u32, halves[x]),
                hn::BitCast(u32, half_y), out.extents);
  return hn::Min(hn::Sub(slab_at(high), slab_at(low)), splat(slabs.last_slab));
}

inline std::size_t cast_proxies(const Slabs& given, const Extent3* extents, Members members, Proxies out,
                                std::uint32_t* spanning) {
  constexpr std::size_t kAhead = 128;
  const Slabs slabs = given;
  std::size_t count = 0, i = 0;
  const auto list = [&](U32 further, M32 valid) HWY_ATTR {
    const U32 place = hn::Add(splat(static_cast<std::uint32_t>(i)), hn::Iota(u32, 0));
    append(hn::Or(hn::ShiftLeft<8>(place), further), hn::And(above(further, 0), valid), spanning, count);
  };
  const auto expect = [](const auto* first) {
    for (std::size_t k = 0; k < kLanes * sizeof *first; k += kCacheLine)
      prefetch_far(first, kAhead * sizeof *first + k);
  };
  for (; i + kLanes <= members.size(); i += kLanes) {
    expect(extents + members[i]), expect(out.extents + i), expect(out.depths + i);
    list(cast_vector(slabs, extents, &members[i], {out.extents + i, out.depths + i}), all_lanes());
  }
  if (i == members.size()) return count;
  // What follows these in `out` is another thread's.
  std::uint32_t last_members[kLanes];
  Extent last_extents[kLanes];
  Depth last_depths[kLanes];
  for (std::size_t k = 0; k < kLanes; ++k) last_members[k] = members[HWY_MIN(i + k, members.size() - 1)];
  list(cast_vector(slabs, extents, last_members, {last_extents, last_depths}), lanes_before(members.size(), i));
  std::copy_n(last_extents, members.size() - i, out.extents + i);
  std::copy_n(last_depths, members.size() - i, out.depths + i);
  return count;
}

struct DepthLanes {
  HWY_INLINE explicit DepthLanes(const Depth* depths) {
    const auto [stretch, owner] = load_fields2(depths);
    const U32 length = hn::And(stretch, splat(0xFF));
    is_long = hn::Eq(length, splat(Depth::kLongest));
    low = hn::ShiftRight<8>(hn::BitCast(i32, stretch));
    high = hn::Add(low, hn::BitCast(i32, length));
    body = hn::ShiftRight<8>(owner);
    slab = hn::And(owner, splat(0xFF));
  }

  I32 low, high;
  U32 body, slab;
  M32 is_long;
};

inline void cull_proxies(const Slabs& slabs, const Depth* of_a, const Depth* of_b, Candidates& batch) {
  constexpr std::size_t kGroup = 128;
  const std::size_t count = batch.count;
  const U32 sure = splat(Candidates::kSure), last_slab = splat(slabs.last_slab);
  hn::StoreU(hn::Zero(u32), u32, batch.a + count);
  hn::StoreU(hn::Zero(u32), u32, batch.b + count);
  Depth firsts[kGroup], seconds[kGroup];
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; i += kLanes) {
    if (i % kGroup == 0) {
      // A loop that only copies has many cache misses under way at once.
      const std::size_t group = HWY_MIN(kGroup, (count - i + kLanes - 1) / kLanes * kLanes);
      CAROM_UNROLL for (std::size_t k = 0; k < group; ++k) {
        firsts[k] = of_a[batch.a[i + k] & ~Candidates::kSure];
        seconds[k] = of_b[batch.b[i + k] & ~Candidates::kSure];
      }
    }
    const DepthLanes a(firsts + i % kGroup), b(seconds + i % kGroup);
    const I32 start = hn::Max(a.low, b.low);
    const U32 own = hn::And(hn::BitCast(u32, hn::ShiftRight<Depth::kSlabBits>(start)), last_slab);
    const M32 apart =
        hn::Or(hn::AndNot(a.is_long, m32(hn::Gt(start, a.high))), hn::AndNot(b.is_long, m32(hn::Gt(start, b.high))));
    const M32 at_home = hn::And(hn::And(hn::Eq(a.slab, own), hn::Eq(b.slab, own)), lanes_before(count, i));
    const M32 is_deep = hn::And(above(hn::BitCast(u32, hn::Sub(hn::Min(a.high, b.high), start)), kSureOverlap - 1),
                                below(hn::BitCast(u32, hn::Abs(start)), GridBounds::kPrecise));
    const U32 tag = hn::IfThenElseZero(is_deep, hn::And(hn::Load(u32, batch.a + i), hn::Load(u32, batch.b + i)));
    const Compressor compress(hn::AndNot(apart, at_home));
    compress.store(hn::OrAnd(a.body, tag, sure), batch.a + kept);
    compress.store(b.body, batch.b + kept);
    kept += compress.count();
  }
  batch.count = kept;
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
