// Quick answers for the many bodies over a map. Most have no tile within their bounds, and most tiles are boxes.
#include "base/sort.hpp"
#include "narrowphase/map_contact.hpp"
#include "tilemap/near_tiles.hpp"
#include "world/pair_judge.hpp"

namespace carom {

// A map's candidates come in long stretches, so one pair of the batch is enough to find it by.
void PairJudge::settle_maps(Candidates& batch, Keys& touching) const {
  constexpr std::size_t kFewest = 8;
  for (std::size_t before = 2 * batch.count; batch.count >= kFewest && batch.count + kFewest <= before;) {
    const std::uint32_t a = batch.a[batch.count / 2] & ~Candidates::kSure,
                        b = batch.b[batch.count / 2] & ~Candidates::kSure;
    const std::uint32_t map = bodies.map(a) ? a : b;
    if (!bodies.map(map) || bodies.angles[map] != Rotation()) break;
    before = batch.count;
    settle_map(map, batch, touching);
  }
}

void PairJudge::settle_map(std::uint32_t map, Candidates& batch, Keys& touching) const {
  const MapData& data = *map_of(bodies.shapes[map]);
  const Vec2 origin = bodies.position(map);
  const double far = std::abs(origin.x) + std::abs(origin.y);
  constexpr std::size_t kGroup = 64;
  std::size_t left = 0;
  for (std::size_t first = 0; first < batch.count; first += kGroup) {
    const std::size_t size = std::min(kGroup, batch.count - first);
    const std::uint32_t *as = batch.a + first, *bs = batch.b + first;
    Rect regions[kGroup];
    std::uint64_t other_pairs = 0;
    for (std::size_t i = 0; i < size; ++i) {
      other_pairs |= std::uint64_t{as[i] != map && bs[i] != map} << i;
      const Extent& extent = bodies.extents[(as[i] == map ? bs[i] : as[i]) & ~Candidates::kSure];
      // A shape lies within its bounds only up to rounding.
      regions[i] = bounds_on_map(extent, origin).grown(1e-10 * (std::abs(extent.x) + std::abs(extent.y) + far));
    }
    const std::uint64_t unsettled =
        (near_solid_tiles(data, {regions, size}) & low_bits(static_cast<int>(size))) | other_pairs;
    for (std::uint64_t bits = unsettled; bits != 0; bits &= bits - 1) {
      const int i = std::countr_zero(bits);
      const std::uint32_t a = as[i], b = bs[i], body = (a ^ b ^ map) & ~Candidates::kSure;
      if (!(other_pairs >> i & 1)) {
        const bool is_box = (bodies.flags[body] & flag::kKind) == flag::kBox;
        const std::optional<bool> touches =
            touches_boxes(data, is_box ? bounds_on_map(bodies.extents[body], origin) : regions[i]);
        touching.add_if(is_box && touches == true, pair_key(std::min(map, body), std::max(map, body)));
        if (touches == false || (is_box && touches)) continue;
      }
      batch.a[left] = a, batch.b[left] = b;
      ++left;
    }
  }
  batch.count = left;
}

}  // namespace carom
