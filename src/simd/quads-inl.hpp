// Records of four floats, in a node's width of lanes. Included once per target.
#if defined(CAROM_SIMD_QUADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef CAROM_SIMD_QUADS_INL
#undef CAROM_SIMD_QUADS_INL
#else
#define CAROM_SIMD_QUADS_INL
#endif

#include "simd/bvh_search-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace carom::HWY_NAMESPACE {

struct PointLanes {
  HWY_INLINE PointLanes operator-(const PointLanes& p) const {
    return {hn::Sub(x, p.x), hn::Sub(y, p.y), hn::Sub(z, p.z)};
  }
  HWY_INLINE PointLanes operator*(NodeLanes k) const { return {hn::Mul(x, k), hn::Mul(y, k), hn::Mul(z, k)}; }

  NodeLanes x, y, z;
};

using QuadLanes = Fields4Of<NodeTag>;

HWY_INLINE PointLanes point_of(const QuadLanes& quads) { return {quads.first, quads.second, quads.third}; }

#if HWY_TARGET != HWY_SCALAR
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

/// The inverse of gather_fields4().
template <class Locate>
HWY_INLINE void scatter_quads(const QuadLanes& quads, const Locate& record) {
#if HWY_TARGET == HWY_SCALAR
  std::memcpy(record(0), &quads, sizeof quads);
#else
  const QuadLanes rows = transposed(node_tag, quads);
  store_blocks(rows.first, node_tag, record, 0), store_blocks(rows.second, node_tag, record, 1);
  store_blocks(rows.third, node_tag, record, 2), store_blocks(rows.fourth, node_tag, record, 3);
#endif
}

}  // namespace carom::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
