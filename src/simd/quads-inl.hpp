// Records of four floats, moved to and from a node's width of lanes. Included once per target.
#if defined(CAROM_SIMD_QUADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SIMD_QUADS_INL
#undef CAROM_SIMD_QUADS_INL
#else
#define CAROM_SIMD_QUADS_INL
#endif

#include "simd/tree_search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

struct PointLanes {
  HWY_INLINE PointLanes operator-(const PointLanes& p) const {
    return {hn::Sub(x, p.x), hn::Sub(y, p.y), hn::Sub(z, p.z)};
  }

  NodeLanes x, y, z;
};

struct QuadLanes {
  HWY_INLINE PointLanes point() const { return {first, second, third}; }

  NodeLanes first, second, third, fourth;
};

#if HWY_TARGET != HWY_SCALAR
/// Within each block of four lanes.
HWY_INLINE QuadLanes transposed(const QuadLanes& rows) {
  const auto lower = [](NodeLanes a, NodeLanes b) HWY_ATTR { return hn::InterleaveLower(node_tag, a, b); };
  const auto upper = [](NodeLanes a, NodeLanes b) HWY_ATTR { return hn::InterleaveUpper(node_tag, a, b); };
  const NodeLanes low_ac = lower(rows.first, rows.third), high_ac = upper(rows.first, rows.third);
  const NodeLanes low_bd = lower(rows.second, rows.fourth), high_bd = upper(rows.second, rows.fourth);
  return {lower(low_ac, low_bd), upper(low_ac, low_bd), lower(high_ac, high_bd), upper(high_ac, high_bd)};
}

/// The inverse of load_blocks().
template <class Tag, class Locate>
HWY_INLINE void store_blocks(hn::Vec<Tag> v, Tag tag, const Locate& record, std::size_t first) {
  if constexpr (hn::MaxLanes(Tag()) == 4) {
    const hn::Repartition<std::uint8_t, Tag> bytes;
    hn::StoreU(hn::BitCast(bytes, v), bytes, static_cast<std::uint8_t*>(static_cast<void*>(record(first))));
  } else {
    const hn::Half<Tag> half;
    store_blocks(hn::LowerHalf(half, v), half, record, first);
    store_blocks(hn::UpperHalf(half, v), half, record, first + hn::MaxLanes(tag) / 2);
  }
}
#endif

/// Loads a record from each address record(lane).
template <class Locate>
HWY_INLINE QuadLanes gather_quads(const Locate& record) {
#if HWY_TARGET == HWY_SCALAR
  const auto [first, second, third, fourth] = gather_fields4(record);
  return {first, second, third, fourth};
#else
  return transposed({load_blocks(node_tag, record, 0), load_blocks(node_tag, record, 1),
                     load_blocks(node_tag, record, 2), load_blocks(node_tag, record, 3)});
#endif
}

/// The inverse.
template <class Locate>
HWY_INLINE void scatter_quads(const QuadLanes& quads, const Locate& record) {
#if HWY_TARGET == HWY_SCALAR
  std::memcpy(record(0), &quads, sizeof quads);
#else
  const QuadLanes rows = transposed(quads);
  store_blocks(rows.first, node_tag, record, 0), store_blocks(rows.second, node_tag, record, 1);
  store_blocks(rows.third, node_tag, record, 2), store_blocks(rows.fourth, node_tag, record, 3);
#endif
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
