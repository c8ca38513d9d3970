// What kernels need beyond Highway, and the only code that differs by instruction set. Included once per target.
#if defined(CAROM_SIMD_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SIMD_LANES_INL
#undef CAROM_SIMD_LANES_INL
#else
#define CAROM_SIMD_LANES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "simd/compress_table.hpp"
#include "simd/dispatch.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using F32Tag = hn::ScalableTag<float>;
using I32Tag = hn::ScalableTag<std::int32_t>;
using U32Tag = hn::ScalableTag<std::uint32_t>;
using I16Tag = hn::ScalableTag<std::int16_t>;
using U16Tag = hn::ScalableTag<std::uint16_t>;
using U64Tag = hn::ScalableTag<std::uint64_t>;
using F32 = hn::Vec<F32Tag>;
using I32 = hn::Vec<I32Tag>;
using U32 = hn::Vec<U32Tag>;
using I16 = hn::Vec<I16Tag>;
using U16 = hn::Vec<U16Tag>;
using U64 = hn::Vec<U64Tag>;
using M32 = hn::Mask<U32Tag>;

inline constexpr F32Tag f32;
inline constexpr I32Tag i32;
inline constexpr U32Tag u32;
inline constexpr I16Tag i16;
inline constexpr U16Tag u16;
inline constexpr U64Tag u64;
inline constexpr std::size_t kLanes = HWY_LANES(float);
inline constexpr std::size_t kLanes16 = HWY_LANES(std::int16_t);
inline constexpr std::size_t kLanes64 = HWY_LANES(std::uint64_t);
static_assert(kLanes <= kMaxLanes);

HWY_INLINE U32 splat(std::uint32_t value) { return hn::Set(u32, value); }

/// Any mask of 32-bit lanes, as an M32.
template <class Mask>
HWY_INLINE M32 m32(Mask mask) {
  return hn::RebindMask(u32, mask);
}

/// The lanes with none of `bits` set.
HWY_INLINE M32 lacks(U32 v, std::uint32_t bits) { return hn::Eq(hn::And(v, splat(bits)), hn::Zero(u32)); }

/// The lanes less than `limit`. Both must be below 2^31.
HWY_INLINE M32 below(U32 v, std::uint32_t limit) {
  return m32(hn::Lt(hn::BitCast(i32, v), hn::BitCast(i32, splat(limit))));
}

/// The lanes greater than `limit`. Both must be below 2^31.
HWY_INLINE M32 above(U32 v, std::uint32_t limit) {
  return m32(hn::Gt(hn::BitCast(i32, v), hn::BitCast(i32, splat(limit))));
}

/// The lanes whose top bit is set.
HWY_INLINE M32 is_negative(U32 v) { return below(v, 0); }

HWY_INLINE M32 all_lanes() { return hn::Eq(hn::Zero(u32), hn::Zero(u32)); }

/// The lanes of the vector at `index` that lie before `count`.
HWY_INLINE M32 lanes_before(std::size_t count, std::size_t index) {
  return hn::FirstN(u32, HWY_MIN(count - index, kLanes));
}

/// Bit i is lane i. For 32 lanes at most.
template <class Tag>
HWY_INLINE std::uint32_t mask_bits(Tag tag, hn::Mask<Tag> mask) {
#if HWY_TARGET == HWY_WASM
  // Highway 1.0.3 does this, and lookups, a lane at a time.
  if constexpr (hn::MaxLanes(Tag()) * sizeof(hn::TFromD<Tag>) == 16) {
    if constexpr (hn::MaxLanes(Tag()) == 4) return wasm_i32x4_bitmask(mask.raw);
    if constexpr (hn::MaxLanes(Tag()) == 8) return wasm_i16x8_bitmask(mask.raw);
  }
#endif
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(tag, mask, bytes);
  if constexpr (hn::MaxLanes(Tag()) <= 8) return bytes[0];
  std::uint32_t bits;
  std::memcpy(&bits, bytes, sizeof bits);
  return bits;
}
HWY_INLINE std::uint32_t mask_bits(M32 mask) {
#if HWY_TARGET == HWY_AVX2
  // By way of a byte it takes three more instructions.
  return static_cast<std::uint32_t>(_mm256_movemask_ps(_mm256_castsi256_ps(mask.raw)));
#else
  return mask_bits(u32, mask);
#endif
}

#if HWY_TARGET != HWY_SCALAR && HWY_MAX_BYTES == 16
HWY_INLINE U32 lookup_bytes(U32 v, U32 places) {
#if HWY_TARGET == HWY_WASM
  return U32{wasm_i8x16_swizzle(v.raw, places.raw)};
#else
  return hn::TableLookupBytes(v, places);
#endif
}
#endif

template <class Visit>
HWY_INLINE void for_each_bit(std::uint32_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

/// Moves the chosen lanes to the front, in order. Set up once, it serves any number of vectors.
/// Highway's Compress is avoided below AVX-512, where GCC copies its tables to the stack on each call.
class Compressor {
 public:
#if HWY_TARGET == HWY_SCALAR || HWY_MAX_BYTES == 64
  HWY_INLINE explicit Compressor(M32 mask) : plan_(mask), count_(hn::CountTrue(u32, mask)) {}
  HWY_INLINE U32 operator()(U32 v) const { return hn::Compress(v, plan_); }
#elif HWY_MAX_BYTES == 32
  HWY_INLINE explicit Compressor(M32 mask) : count_(hn::CountTrue(u32, mask)) {
    const hn::Rebind<std::uint8_t, U32Tag> bytes;
    plan_ = hn::PromoteTo(u32, hn::LoadU(bytes, &kSetBitPositions[std::size_t{mask_bits(mask)} * 8]));
  }
  HWY_INLINE U32 operator()(U32 v) const { return hn::TableLookupLanes(v, hn::IndicesFromVec(u32, plan_)); }
#else
  HWY_INLINE explicit Compressor(M32 mask)
      : count_(HWY_TARGET == HWY_WASM ? static_cast<std::size_t>(std::popcount(mask_bits(mask)))
                                      : hn::CountTrue(u32, mask)) {
    plan_ = hn::BitCast(u32, hn::Load(hn::ScalableTag<std::uint8_t>(), &kCompressBytes[mask_bits(mask) * 16]));
  }
  HWY_INLINE U32 operator()(U32 v) const { return lookup_bytes(v, plan_); }
#endif

  /// Writes a whole vector at `out`, of which the first count() lanes matter.
  HWY_INLINE void store(U32 v, std::uint32_t* out) const { hn::StoreU((*this)(v), u32, out); }
  HWY_INLINE std::size_t count() const { return count_; }

 private:
  std::conditional_t<HWY_TARGET == HWY_SCALAR || HWY_MAX_BYTES == 64, M32, U32> plan_;
  std::size_t count_;
};

/// Appends the chosen lanes to `list`, which needs a vector of room to spare.
HWY_INLINE void append(U32 v, M32 mask, std::uint32_t* list, std::size_t& count) {
  const Compressor compress(mask);
  compress.store(v, list + count);
  count += compress.count();
}

/// Loads from memory of any type and alignment.
HWY_INLINE U32 load_bytes(const void* from) {
#if HWY_TARGET == HWY_SCALAR
  std::uint32_t value;
  std::memcpy(&value, from, sizeof value);
  return splat(value);
#else
  return hn::BitCast(u32, hn::LoadU(hn::ScalableTag<std::uint8_t>(), static_cast<const std::uint8_t*>(from)));
#endif
}

HWY_INLINE void store_bytes(U32 v, void* to) {
#if HWY_TARGET == HWY_SCALAR
  const std::uint32_t value = hn::GetLane(v);
  std::memcpy(to, &value, sizeof value);
#else
  const hn::ScalableTag<std::uint8_t> u8;
  hn::StoreU(hn::BitCast(u8, v), u8, static_cast<std::uint8_t*>(to));
#endif
}

/// Two vectors, as the first and the second fields of kLanes records.
struct Fields2 {
  U32 first, second;
};

/// Splits two vectors of interleaved fields.
HWY_INLINE Fields2 unzip(U32 low, U32 high) {
#if HWY_TARGET == HWY_SCALAR
  return {low, high};
#else
  return {hn::ConcatEven(u32, high, low), hn::ConcatOdd(u32, high, low)};
#endif
}

/// Loads kLanes records of two 32-bit fields.
HWY_INLINE Fields2 load_fields2(const void* records) {
  return unzip(load_bytes(records), load_bytes(static_cast<const char*>(records) + kLanes * 4));
}

template <class Tag>
struct Fields4Of {
  hn::Vec<Tag> first, second, third, fourth;
};
using Fields4 = Fields4Of<F32Tag>;

#if HWY_TARGET != HWY_SCALAR
/// Each block of four lanes holds a record: the one at record(first), then first + 4, and so on.
template <class Tag, class Locate>
HWY_INLINE hn::Vec<Tag> load_blocks(Tag tag, const Locate& record, std::size_t first) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    return hn::LoadU(tag, static_cast<const float*>(static_cast<const void*>(record(first))));
  } else {
    const hn::Half<Tag> half;
    return hn::Combine(tag, load_blocks(half, record, first + hn::MaxLanes(half)), load_blocks(half, record, first));
  }
}

/// Within each block of four lanes.
template <class Tag>
HWY_INLINE Fields4Of<Tag> transposed(Tag tag, const Fields4Of<Tag>& rows) {
  const auto& [a, b, c, d] = rows;
  const auto low_ac = hn::InterleaveLower(tag, a, c), high_ac = hn::InterleaveUpper(tag, a, c);
  const auto low_bd = hn::InterleaveLower(tag, b, d), high_bd = hn::InterleaveUpper(tag, b, d);
  return {hn::InterleaveLower(tag, low_ac, low_bd), hn::InterleaveUpper(tag, low_ac, low_bd),
          hn::InterleaveLower(tag, high_ac, high_bd), hn::InterleaveUpper(tag, high_ac, high_bd)};
}
#endif

/// Loads a record of four floats for each lane, from the address record(lane).
template <class Tag = F32Tag, class Locate>
HWY_INLINE Fields4Of<Tag> gather_fields4(const Locate& record) {
  const Tag tag;
#if HWY_TARGET == HWY_SCALAR
  float fields[4];
  std::memcpy(fields, record(0), sizeof fields);
  return {hn::Set(tag, fields[0]), hn::Set(tag, fields[1]), hn::Set(tag, fields[2]), hn::Set(tag, fields[3])};
#else
  return transposed(tag, {load_blocks(tag, record, 0), load_blocks(tag, record, 1), load_blocks(tag, record, 2),
                          load_blocks(tag, record, 3)});
#endif
}

/// Loads kLanes consecutive records of four floats.
HWY_INLINE Fields4 load_fields4(const void* records) {
#if HWY_MAX_BYTES == 64
  // Eight two-source permutes, where Highway's generic form takes sixteen shuffles.
  const Fields2 low = load_fields2(records), high = load_fields2(static_cast<const char*>(records) + kLanes * 8);
  const Fields2 even = unzip(low.first, high.first), odd = unzip(low.second, high.second);
  return {hn::BitCast(f32, even.first), hn::BitCast(f32, odd.first), hn::BitCast(f32, even.second),
          hn::BitCast(f32, odd.second)};
#else
  return gather_fields4([&](std::size_t lane) { return static_cast<const float*>(records) + 4 * lane; });
#endif
}

/// Interleaves two vectors: the inverse of unzip.
HWY_INLINE Fields2 zip(U32 first, U32 second) {
#if HWY_TARGET == HWY_SCALAR
  return {first, second};
#elif HWY_MAX_BYTES == 64
  const U32 lane = hn::Iota(u32, 0);
  const U32 low = hn::Or(hn::ShiftRight<1>(lane), hn::ShiftLeft<4>(hn::And(lane, splat(1))));
  return {U32{_mm512_permutex2var_epi32(first.raw, low.raw, second.raw)},
          U32{_mm512_permutex2var_epi32(first.raw, hn::Add(low, splat(8)).raw, second.raw)}};
#else
  const U32 low = hn::InterleaveLower(u32, first, second), high = hn::InterleaveUpper(u32, first, second);
  if constexpr (HWY_MAX_BYTES == 16) return {low, high};
  return {hn::ConcatLowerLower(u32, high, low), hn::ConcatUpperUpper(u32, high, low)};
#endif
}

/// Stores kLanes records of two 32-bit fields.
HWY_INLINE void store_fields2(U32 first, U32 second, void* records) {
  const Fields2 zipped = zip(first, second);
  store_bytes(zipped.first, records);
  store_bytes(zipped.second, static_cast<char*>(records) + kLanes * 4);
}

/// Stores kLanes records of four 32-bit fields.
HWY_INLINE void store_fields4(U32 first, U32 second, U32 third, U32 fourth, void* records) {
  const Fields2 even = zip(first, third), odd = zip(second, fourth);
  store_fields2(even.first, odd.first, records);
  store_fields2(even.second, odd.second, static_cast<char*>(records) + kLanes * 8);
}

/// Shifts each lane right, and puts the mask in its top bit. The lowest bit must be clear.
HWY_INLINE I16 shift_in(I16 bits, hn::Mask<I16Tag> mask) {
  return hn::BitCast(i16, hn::AverageRound(hn::BitCast(u16, bits), hn::BitCast(u16, hn::VecFromMask(i16, mask))));
}

/// Loads kLanes 16-bit values, without sign.
HWY_INLINE U32 load_wide(const std::int16_t* from) {
  const hn::Rebind<std::uint16_t, U32Tag> narrow;
  return hn::PromoteTo(u32, hn::LoadU(narrow, reinterpret_cast<const std::uint16_t*>(from)));
}

/// Loads kLanes bytes.
HWY_INLINE U32 load_wide(const std::uint8_t* from) {
  return hn::PromoteTo(u32, hn::LoadU(hn::Rebind<std::uint8_t, U32Tag>(), from));
}

/// Rounds to the nearest. A lane that does not fit gives either end of the range; Highway's NearestInt spends three
/// more operations on choosing which.
HWY_INLINE U32 nearest(F32 v) {
#if HWY_TARGET == HWY_AVX3
  return U32{_mm512_cvtps_epi32(v.raw)};
#elif HWY_TARGET == HWY_AVX2
  return U32{_mm256_cvtps_epi32(v.raw)};
#elif HWY_TARGET == HWY_SCALAR
  // Highway's adds a half, which is itself rounded.
  return splat(static_cast<std::uint32_t>(std::lrint(std::clamp(hn::GetLane(v), -0x1p31f, 0x1.FFFFFEp30f))));
#else
  return hn::BitCast(u32, hn::NearestInt(v));
#endif
}

/// Lane i becomes the sum of lanes 0 to i.
HWY_INLINE U32 running_sum(U32 v) {
#if HWY_TARGET != HWY_SCALAR
  v = hn::Add(v, hn::ShiftLeftLanes<1>(u32, v));
  v = hn::Add(v, hn::ShiftLeftLanes<2>(u32, v));
  // So far each block of four is summed alone. Carry each block's last lane into the later blocks.
  const U32 lane = hn::Iota(u32, 0);
  for (std::uint32_t width = 4; width < kLanes; width *= 2) {
    const U32 source = hn::Or(hn::AndNot(splat(width), lane), splat(width - 1));
    const U32 carry = hn::TableLookupLanes(v, hn::IndicesFromVec(u32, source));
    v = hn::Add(v, hn::IfThenZeroElse(lacks(lane, width), carry));
  }
#endif
  return v;
}

HWY_INLINE U32 splat_last(U32 v) {
#if HWY_TARGET != HWY_SCALAR && HWY_MAX_BYTES == 16
  return hn::Broadcast<3>(v);
#else
  return hn::TableLookupLanes(v, hn::IndicesFromVec(u32, splat(kLanes - 1)));
#endif
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
