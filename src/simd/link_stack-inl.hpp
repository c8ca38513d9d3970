// A ray's steps through a 3D tree, with no branch. Included once per target.
#if defined(CAROM_SIMD_LINK_STACK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SIMD_LINK_STACK_INL
#undef CAROM_SIMD_LINK_STACK_INL
#else
#define CAROM_SIMD_LINK_STACK_INL
#endif

#include "simd/quads-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

/// A key is a float's bits. Those of zero and above order as the floats do, and all others are negative.
using KeyTag = hn::RebindToSigned<NodeTag>;
using KeyLanes = hn::Vec<KeyTag>;
inline constexpr KeyTag key_tag;
inline constexpr std::uint32_t kNodeParts = kTreeWidth / kNodeLanes;

HWY_INLINE KeyLanes as_keys(NodeLanes times) { return hn::BitCast(key_tag, times); }
HWY_INLINE std::uint32_t sign_bits(KeyLanes v) { return mask_bits(key_tag, hn::Lt(v, hn::Zero(key_tag))); }

/// For one number on each axis. It has a spare lane, or only one.
using AxisTag = hn::CappedTag<float, 4>;
using AxisLanes = hn::Vec<AxisTag>;
inline constexpr AxisTag axis_tag;
inline constexpr std::uint32_t kAxisLanes = HWY_MIN(kLanes, 4);

template <class Tag>
HWY_INLINE hn::Vec<Tag> reciprocal(Tag tag, hn::Vec<Tag> v) {
#if HWY_ARCH_ARM_V7
  // Its vectors only estimate quotients.
  alignas(16) float lanes[hn::MaxLanes(Tag())];
  hn::Store(v, tag, lanes);
  for (float& lane : lanes) lane = 1 / lane;
  return hn::Load(tag, lanes);
#else
  return hn::Div(hn::Set(tag, 1), v);
#endif
}

/// The children of a node that a ray meets.
struct MetChildren {
  // The implicit one would lack the target's attributes.
  HWY_INLINE MetChildren() {}

  /// The lane of the first that it enters; any lane if there is none.
  HWY_INLINE std::uint32_t nearest() const {
    const hn::RebindToUnsigned<KeyTag> words;
    auto least = hn::Zero(words);
    for (std::uint32_t part = 0; part < kNodeParts; ++part) {
      // The lane rides in the lowest bits.
      const KeyLanes lanes = hn::Iota(key_tag, static_cast<int>(part * kNodeLanes));
      const auto tagged = hn::BitCast(words, hn::Or(hn::And(keys[part], hn::Set(key_tag, -8)), lanes));
      least = part == 0 ? tagged : hn::Min(least, tagged);
    }
    return hn::GetLane(hn::MinOfLanes(words, least)) & 7;
  }

  /// When it enters each, and all ones where it does not.
  KeyLanes keys[kNodeParts];
  std::uint32_t met;
};

/// When a ray crosses the planes of each axis.
class RaySlabs {
 public:
  /// For the axes from `axis` on. The ray is thickened by `pad`, which makes it a box, and goes at least at `slowest`
  /// along each axis.
  HWY_INLINE void aim(std::uint32_t axis, AxisLanes start, AxisLanes by, AxisLanes pad, AxisLanes slowest) {
    const AxisLanes unsigned_pace = reciprocal(axis_tag, hn::Max(hn::Abs(by), slowest)),
                    pace = hn::CopySignToAbs(unsigned_pace, by);
    const AxisLanes time = hn::Mul(start, pace);
    hn::Store(pace, axis_tag, pace_ + axis);
    hn::Store(hn::MulAdd(pad, unsigned_pace, time), axis_tag, near_time_ + axis);
    hn::Store(hn::NegMulAdd(pad, unsigned_pace, time), axis_tag, far_time_ + axis);
    const hn::RebindToUnsigned<AxisTag> words;
    alignas(16) static constexpr std::uint32_t kMinSides[4] = {0, 2 * kTreeWidth, 4 * kTreeWidth, 0};
    const auto near =
        hn::Or(hn::Load(words, kMinSides + axis), hn::ShiftLeft<3>(hn::ShiftRight<31>(hn::BitCast(words, by))));
    hn::Store(near, words, near_side_ + axis);
    hn::Store(hn::Xor(near, hn::Set(words, kTreeWidth)), words, far_side_ + axis);
  }
  /// The same for a vector of rays, each into slabs(lane). Returns their paces.
  template <class Locate>
  static HWY_INLINE PointLanes aim_each(const Locate& slabs, const PointLanes& start, const PointLanes& by,
                                        NodeLanes pad, NodeLanes slowest) {
    struct Axis {
      NodeLanes pace, near_time, far_time, near_side, far_side;
    };
    const auto aim_axis = [&](int axis, NodeLanes from, NodeLanes way) HWY_ATTR {
      const NodeLanes unsigned_pace = reciprocal(node_tag, hn::Max(hn::Abs(way), slowest)),
                      pace = hn::CopySignToAbs(unsigned_pace, way), time = hn::Mul(from, pace);
      const KeyLanes other_side = hn::Set(key_tag, kTreeWidth);
      const KeyLanes near =
          hn::OrAnd(hn::Set(key_tag, 2 * axis * int{kTreeWidth}), hn::ShiftRight<31>(as_keys(way)), other_side);
      return Axis{pace, hn::MulAdd(pad, unsigned_pace, time), hn::NegMulAdd(pad, unsigned_pace, time),
                  hn::BitCast(node_tag, near), hn::BitCast(node_tag, hn::Xor(near, other_side))};
    };
    const Axis x = aim_axis(0, start.x, by.x), y = aim_axis(1, start.y, by.y), z = aim_axis(2, start.z, by.z);
    const auto put = [&](NodeLanes Axis::*field, auto RaySlabs::*array) HWY_ATTR {
      scatter_quads({x.*field, y.*field, z.*field, z.*field}, [&](std::size_t lane) { return slabs(lane).*array; });
    };
    put(&Axis::pace, &RaySlabs::pace_);
    put(&Axis::near_time, &RaySlabs::near_time_), put(&Axis::far_time, &RaySlabs::far_time_);
    put(&Axis::near_side, &RaySlabs::near_side_), put(&Axis::far_side, &RaySlabs::far_side_);
    return {x.pace, y.pace, z.pace};
  }
  HWY_INLINE float pace(std::size_t axis) const { return pace_[axis]; }
  /// A bit for each axis along which it goes down.
  HWY_INLINE std::uint32_t octant() const {
    return ((near_side_[0] & kTreeWidth) + 2 * (near_side_[1] & kTreeWidth) + 4 * (near_side_[2] & kTreeWidth)) /
           kTreeWidth;
  }

  HWY_INLINE MetChildren meet(const BoxLanes<3>& node, std::int32_t last_key) const {
    MetChildren meetings;
    std::uint32_t missed = 0;
    for (std::uint32_t part = 0, lane = 0; part < kNodeParts; ++part, lane += kNodeLanes) {
      const auto time = [&](std::uint32_t side, int axis, float origin) HWY_ATTR {
        const NodeLanes planes = hn::Load(node_tag, reinterpret_cast<const float*>(&node) + side + lane);
        return as_keys(hn::MulSub(planes, hn::Set(node_tag, pace_[axis]), hn::Set(node_tag, origin)));
      };
      const auto enter = [&](int axis) HWY_ATTR { return time(near_side_[axis], axis, near_time_[axis]); };
      const auto leave = [&](int axis) HWY_ATTR { return time(far_side_[axis], axis, far_time_[axis]); };
      const KeyLanes first = hn::Max(hn::Max(enter(0), enter(1)), hn::Max(enter(2), hn::Zero(key_tag)));
      const auto misses =
          hn::Gt(first, hn::Min(hn::Min(leave(0), leave(1)), hn::Min(leave(2), hn::Set(key_tag, last_key))));
      meetings.keys[part] = hn::Or(first, hn::VecFromMask(key_tag, misses));
      missed |= mask_bits(key_tag, misses) << lane;
    }
    meetings.met = missed ^ 0xFF;
    return meetings;
  }

 private:
  alignas(16) float pace_[4], near_time_[4], far_time_[4];
  /// In floats from a node's start.
  alignas(16) std::uint32_t near_side_[4], far_side_[4];
};

HWY_INLINE KeyLanes compress_by_bits(KeyLanes v, [[maybe_unused]] std::uint32_t bits) {
#if HWY_TARGET == HWY_SCALAR
  return v;
#elif HWY_MAX_BYTES == 16
  return hn::BitCast(key_tag, lookup_bytes(hn::BitCast(u32, v), load_bytes(&kCompressBytes[bits * 16])));
#elif HWY_TARGET == HWY_AVX3
  return KeyLanes{_mm256_mask_compress_epi32(v.raw, static_cast<__mmask8>(bits), v.raw)};
#else
  const hn::Rebind<std::uint8_t, KeyTag> bytes;
  const KeyLanes plan = hn::PromoteTo(key_tag, hn::LoadU(bytes, &kSetBitPositions[std::size_t{bits} * 8]));
  return hn::TableLookupLanes(v, hn::IndicesFromVec(key_tag, plan));
#endif
}

/// Writes the chosen of a node's width of links and keys from `at` on, and returns where they end. It needs room for
/// all.
HWY_INLINE std::uint32_t write_chosen(const KeyLanes* part_links, const KeyLanes* part_keys, std::uint32_t chosen,
                                      std::uint32_t* links, std::int32_t* keys, std::uint32_t at) {
  for (std::uint32_t part = 0; part < kNodeParts; ++part, chosen >>= kNodeLanes) {
    const std::uint32_t bits = chosen & ((1u << kNodeLanes) - 1);
    hn::StoreU(compress_by_bits(part_links[part], bits), key_tag, reinterpret_cast<std::int32_t*>(links) + at);
    hn::StoreU(compress_by_bits(part_keys[part], bits), key_tag, keys + at);
    at += static_cast<std::uint32_t>(std::popcount(bits));
  }
  return at;
}

/// Of the entries between `from` and `end`, keeps those that are met by `last_key`. Returns where they now end.
HWY_INLINE std::uint32_t keep_until(std::int32_t last_key, std::uint32_t* links, std::int32_t* keys, std::uint32_t from,
                                    std::uint32_t end) {
  std::uint32_t kept = from;
  do {
    KeyLanes part_links[kNodeParts], part_keys[kNodeParts];
    std::uint32_t late = ~0u << HWY_MIN(end - from, kTreeWidth);
    for (std::uint32_t part = 0, lane = 0; part < kNodeParts; ++part, lane += kNodeLanes) {
      part_links[part] = hn::LoadU(key_tag, reinterpret_cast<const std::int32_t*>(links) + from + lane);
      part_keys[part] = hn::LoadU(key_tag, keys + from + lane);
      late |= mask_bits(key_tag, hn::Gt(part_keys[part], hn::Set(key_tag, last_key))) << lane;
    }
    kept = write_chosen(part_links, part_keys, ~late, links, keys, kept);
    from += kTreeWidth;
  } while (HWY_UNLIKELY(from < end));
  return kept;
}

/// The links that a ray has yet to follow, above a floor that is never popped before the end.
template <std::size_t kCapacity>
struct LinkStack {
  HWY_INLINE void reset(std::uint32_t floor) { size = 0, push(floor); }
  HWY_INLINE void push(std::uint32_t link) { links[size] = link, keys[size++] = 0; }
  HWY_INLINE std::uint32_t pop() { return links[--size]; }
  HWY_INLINE bool is_full() const { return size + kTreeWidth > kCapacity; }

  /// Returns the link of the nearest child, in `lane`, and pushes the others; to sort those too costs more than it
  /// saves. If none was met it pops. Where it stores does not hang on the meetings, so later loads need not wait.
  HWY_INLINE std::uint32_t descend(const MetChildren& meetings, std::uint32_t lane, const std::uint32_t* children) {
    KeyLanes part_links[kNodeParts];
    for (std::uint32_t part = 0; part < kNodeParts; ++part) {
      part_links[part] = hn::LoadU(key_tag, reinterpret_cast<const std::int32_t*>(children) + part * kNodeLanes);
    }
    const std::uint32_t start = size;
    const std::uint32_t choices[] = {children[lane], links[start - 1]};
    write_chosen(part_links, meetings.keys, meetings.met & ~(1u << lane), links, keys, start);
    size = start + static_cast<std::uint32_t>(std::popcount(meetings.met)) - 1;
    const std::uint32_t if_none = static_cast<std::uint32_t>(static_cast<std::int32_t>(meetings.met - 1) >> 31);
    return choices[0] ^ ((choices[0] ^ choices[1]) & if_none);
  }

  /// Of the entries from `from` on, keeps those that are met by `last_key`.
  HWY_INLINE void drop_past(std::int32_t last_key, std::uint32_t from) {
    size = keep_until(last_key, links, keys, from, size);
  }

  std::uint32_t size;
  std::uint32_t links[kCapacity + kTreeWidth];
  std::int32_t keys[kCapacity + kTreeWidth];
};

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
