#include "world/selection.hpp"

namespace carom {

Doubts doubts_among(const Bodies& bodies, Members members) {
  constexpr std::uint32_t kSamples = 16;
  for (const std::uint8_t kind : {flag::kBox, flag::kCircle}) {
    const Doubts doubts{bodies.flags.data(), flag::kKind | flag::kFiltered | flag::kStatic, kind,
                        kind == flag::kCircle};
    std::uint32_t trusted = 0;
    for (std::uint32_t sample = 0, turn = 0; sample < kSamples && !members.empty(); ++sample, turn += 0x9E3779B9)
      trusted += doubts.about(members[static_cast<std::size_t>(std::uint64_t{turn} * members.size() >> 32)]) ? 0 : 1;
    if (trusted > kSamples / 2) return doubts;
  }
  return {};
}

bool is_in_region(const Bodies& bodies, std::uint32_t index, const Bounds& region) {
  const Extent& extent = bodies.extents[index];
  if (extent.x - extent.half_x > region.min.x && extent.x + extent.half_x < region.max.x &&
      extent.y - extent.half_y > region.min.y && extent.y + extent.half_y < region.max.y) {
    return true;
  }
  Shape spare;
  return widen(round_outward(tight_bounds({bodies.shape(index, spare), Frame::of(bodies.pose(index))})))
      .meets(widen(region));
}

bool Selection::cut_to_region(Members& members, Array<std::uint32_t>& storage) const {
  if (!region) return true;
  // If the members are in `storage` already, this neither moves it nor overtakes them.
  if (!storage.reserve_loosely(members.size())) return false;
  std::uint32_t* first = storage.data();
  std::uint32_t* end = first + kernels.select(bodies.extents.data(), members, *region, first);
  end = std::remove_if(first, end, [&](std::uint32_t i) { return !is_in_region(bodies, i, *region); });
  members = {first, static_cast<std::size_t>(end - first)};
  return true;
}

}  // namespace carom
