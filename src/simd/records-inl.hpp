// Records of eight bytes and their 16-bit fields, with few shuffles. Included once per target.
#if defined(CAROM_SIMD_RECORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SIMD_RECORDS_INL
#undef CAROM_SIMD_RECORDS_INL
#else
#define CAROM_SIMD_RECORDS_INL
#endif

#include "simd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

#if HWY_TARGET != HWY_SCALAR
/// Each block of four lanes holds two records: those at record(first) and the next, then first + 4, and so on.
template <class Tag, class Locate>
HWY_INLINE hn::Vec<Tag> load_twos(Tag tag, const Locate& record, std::size_t first) {
  const hn::Half<Tag> half;
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    const auto load = [&](std::size_t lane) HWY_ATTR {
      return hn::LoadU(half, static_cast<const float*>(static_cast<const void*>(record(lane))));
    };
#if HWY_ARCH_X86
    // One instruction loads the upper half.
    return {_mm_loadh_pi(load(first).raw, static_cast<const __m64*>(static_cast<const void*>(record(first + 1))))};
#else
    return hn::Combine(tag, load(first + 1), load(first));
#endif
  } else {
    return hn::Combine(tag, load_twos(half, record, first + hn::MaxLanes(half)), load_twos(half, record, first));
  }
}
#endif

/// Loads kLanes records of two 32-bit fields, each from the address record(lane).
template <class Locate>
HWY_INLINE Fields2 gather_fields2(const Locate& record) {
#if HWY_TARGET == HWY_SCALAR
  return load_fields2(record(0));
#else
  const F32 a = load_twos(f32, record, 0), b = load_twos(f32, record, 2);
  const F32 low = hn::InterleaveLower(f32, a, b), high = hn::InterleaveUpper(f32, a, b);
  return {hn::BitCast(u32, hn::InterleaveLower(f32, low, high)), hn::BitCast(u32, hn::InterleaveUpper(f32, low, high))};
#endif
}

/// The least of the signed 16-bit halves of each lane of three vectors, in the high half.
HWY_INLINE I32 least_half(U32 a, U32 b, U32 c) {
#if HWY_TARGET == HWY_SCALAR
  const auto least = [](U32 v) { return hn::Min(hn::BitCast(i32, v), hn::BitCast(i32, hn::ShiftLeft<16>(v))); };
  return hn::Min(hn::Min(least(a), least(b)), least(c));
#else
  const I16 least = hn::Min(hn::Min(hn::BitCast(i16, a), hn::BitCast(i16, b)), hn::BitCast(i16, c));
  return hn::BitCast(i32, hn::Min(least, hn::BitCast(i16, hn::ShiftLeft<16>(hn::BitCast(u32, least)))));
#endif
}

/// The 16-bit fields of kLanes16 records, from the lowest.
struct Quarters {
  U16 first, second, third, fourth;
};

/// Loads kLanes16 records of eight bytes.
HWY_INLINE Quarters load_quarters(const void* records) {
#if HWY_TARGET == HWY_SCALAR
  std::uint16_t fields[4];
  std::memcpy(fields, records, sizeof fields);
  return {hn::Set(u16, fields[0]), hn::Set(u16, fields[1]), hn::Set(u16, fields[2]), hn::Set(u16, fields[3])};
#else
  // Each block takes eight records in a row, so that no shuffle crosses blocks.
  const auto load = [&](std::size_t part) HWY_ATTR {
    return hn::BitCast(u16, load_blocks(
                                f32, [&](std::size_t i) { return static_cast<const char*>(records) + 16 * i; }, part));
  };
  const auto weave = [](U16& a, U16& b) HWY_ATTR {
    const U16 lower = hn::InterleaveLower(u16, a, b);
    b = hn::InterleaveUpper(u16, a, b);
    a = lower;
  };
  U16 a = load(0), b = load(1), c = load(2), d = load(3);
  weave(a, c), weave(b, d);
  weave(a, b), weave(c, d);
  weave(a, c), weave(b, d);
  return {a, c, b, d};
#endif
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
