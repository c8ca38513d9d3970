#include "broadphase/slab_search.hpp"

#include "base/math.hpp"
#include "carom/limits.hpp"

namespace carom {
namespace {

constexpr std::size_t kShadowsPerTask = 8192;
/// So many stay in the L1 cache until their further shadows are cast.
constexpr std::size_t kShadowsPerBlock = 512;

Extent shadow_in(std::uint32_t slab, const Slabs& slabs, const Extent3& extent) {
  constexpr float Vec3::*kAxes[] = {&Vec3::x, &Vec3::y, &Vec3::z};
  const auto x = kAxes[slabs.axes[1]], y = kAxes[slabs.axes[2]];
  const float shifted = extent.centre.*y + static_cast<float>(slab) * slabs.pitch;
  return {extent.centre.*x, shifted, extent.half.*x, extent.half.*y + std::abs(shifted) * 0x1p-23f};
}

}  // namespace

SlabSearch::SlabSearch(Allocator* allocator, Workers& workers, Isa isa)
    : workers_(workers),
      broad_(allocator, workers, isa),
      index_(allocator),
      shadows_(allocator),
      depths_(allocator),
      clans_(allocator),
      everyone_(allocator) {}

bool SlabSearch::find(const Extent3* extents, Members members, const std::uint8_t* clans, CandidateSink sink) {
  if (members.empty()) return true;
  const std::size_t room = std::min(members.size() * 7 / 4, kMaxBodies);
  // Whether the shadows need a second size class wanders, so the index always has room for one.
  if (!shadows_.resize_loosely(room) || !depths_.resize_loosely(room) || !clans_.resize_loosely(room) ||
      !everyone_.reserve_loosely(room) || !index_.reserve(room) || !index_.members.reserve(room)) {
    return false;
  }
  while (everyone_.size() < room) everyone_.push_reserved(static_cast<std::uint32_t>(everyone_.size()));
  Slabs slabs = Slabs::choose(extents, members);
  std::size_t total = 0;
  // Many bodies that are far larger than most would fill every slab.
  while ((total = cast_shadows(slabs, extents, members, clans)) > room) {
    slabs.per_depth /= 4;
    slabs.last_slab /= 4;
  }
  const auto sift_and_sink = [&](Candidates& batch, int worker) {
    broad_.kernels().sift_shadows(slabs, depths_.data(), batch);
    return sink(batch, worker);
  };
  // No flag tells, because every shadow fills its bounds.
  const Doubts none{.flags = clans_.data()};
  return broad_.build(index_, everyone_.span().first(total), {true, false},
                      {shadows_.data(), clans_.data(), sift_and_sink, none, true});
}

std::size_t SlabSearch::cast_shadows(const Slabs& given, const Extent3* extents, Members members,
                                     const std::uint8_t* clans) {
  std::atomic<std::size_t> total{members.size()};
  workers_.for_each_range(members.size(), kShadowsPerTask, [&](std::size_t begin, std::size_t end, int) {
    const Slabs slabs = given;
    const Shadows all{shadows_.data(), depths_.data()};
    std::uint8_t* const all_clans = clans_.data();
    for (; begin < end && total <= shadows_.size(); begin += kShadowsPerBlock) {
      const Members block = members.subspan(begin, std::min(kShadowsPerBlock, end - begin));
      std::uint32_t listed[kShadowsPerBlock + kMaxLanes];
      const std::span spanning(listed, broad_.kernels().cast_shadows(
                                           slabs, extents, block, {all.extents + begin, all.depths + begin}, listed));
      CAROM_UNROLL for (std::size_t i = 0; i < block.size(); ++i) all_clans[begin + i] = clans[block[i]];

      std::size_t further = 0;
      for (const std::uint32_t item : spanning) further += item & 0xFF;
      std::size_t out = total.fetch_add(further);
      if (out + further > shadows_.size()) return;
      for (const std::uint32_t item : spanning) {
        Depth depth = all.depths[begin + (item >> 8)];
        prefetch(all.extents + out, 8 * kCacheLine), prefetch(all.depths + out, 4 * kCacheLine);
        for (std::uint32_t left = item & 0xFF; left > 0; --left, ++out) {
          depth.owner = depth.body() << 8 | ((depth.slab() + 1) & slabs.last_slab);
          all.extents[out] = shadow_in(depth.slab(), slabs, extents[depth.body()]);
          all.depths[out] = depth;
          all_clans[out] = clans[depth.body()];
        }
      }
    }
  });
  return total;
}

}  // namespace carom
