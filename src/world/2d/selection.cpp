#include "world/2d/selection.hpp"

namespace carom {

Interiors interiors_of(const Bodies& bodies) {
  static_assert(flag::kKind == Interiors::kKind && flag::kBox == Interiors::kBox &&
                flag::kCircle == Interiors::kCircle);
  static_assert(sizeof(Discs) == 2 && offsetof(Discs, inner) == 0 && Discs::kStep == 0.5f / Interiors::kWholeRadius);
  const auto* radii = reinterpret_cast<const std::uint8_t*>(bodies.discs.data());
  return {bodies.flags.data(), bodies.has_shapes() ? radii : nullptr, bodies.slots()};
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
