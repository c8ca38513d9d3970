#include "broadphase/slab_search.hpp"
#include <cmath>

#include "base/math.hpp"
#include "carom/limits.hpp"

namespace carom {
namespace {

/// In typical bodies. Thinner slabs make more proxies, and thicker ones more false candidates.
constexpr float kSlabThickness = 4;
/// In typical bodies. Further out, floats would blur the proxies.
constexpr float kLongestPitch = 4096;

/// Slabs that wrap sooner would often lay a crowd of probers on a crowd of members that is far from it.
constexpr std::uint32_t kFewestForProbes = 64;

struct AxisSurvey {
  int axis;
  /// The median size and centre, and the span of most centres.
  float size, middle, span;
};

AxisSurvey survey(const Extent3* extents, Members members, int axis) {
  constexpr float Vec3::*kAxes[] = {&Vec3::x, &Vec3::y, &Vec3::z};
  constexpr std::size_t kSamples = 32, kStrays = 2;
  float sizes[kSamples], centres[kSamples];
  for (std::uint32_t i = 0; i < kSamples; ++i) {
    const Extent3& extent = extents[sample_of(members, i)];
    centres[i] = extent.centre.*kAxes[axis];
    sizes[i] = std::max({2 * extent.half.*kAxes[axis], std::abs(centres[i]) * 0x1p-20f, 1e-20f});
  }
  std::nth_element(sizes, sizes + kSamples / 2, sizes + kSamples);
  std::sort(centres, centres + kSamples);
  return {axis, sizes[kSamples / 2], centres[kSamples / 2], centres[kSamples - 1 - kStrays] - centres[kStrays]};
}

// The slabs suit the `probers` too, if they are thicker.
Slabs choose_slabs(const Extent3* extents, Members members, Members probers, std::uint32_t fewest) {
  AxisSurvey by_spread[] = {survey(extents, members, 0), survey(extents, members, 1), survey(extents, members, 2)};
  for (AxisSurvey& own : by_spread) {
    if (!probers.empty()) own.size = std::max(own.size, survey(extents, probers, own.axis).size);
  }
  std::sort(by_spread, by_spread + 3,
            [](const AxisSurvey& a, const AxisSurvey& b) { return a.span / a.size < b.span / b.size; });
  const auto& [depth, y, x] = by_spread;
  std::size_t slabs = fewest;
  if (depth.span > kSlabThickness * depth.size / 2) {
    while (slabs < 256 && slabs * slabs * slabs * 8 < members.size()) slabs *= 2;
  }
  constexpr std::int32_t kSlab = 1 << Depth::kSlabBits;
  const float per_depth = kSlab / (kSlabThickness * depth.size);
  const auto middle =
      static_cast<std::int32_t>(std::clamp(depth.middle * per_depth, -Depth::kFurthest, Depth::kFurthest));
  return {{depth.axis, x.axis, y.axis},
          per_depth,
          (kSlab / 2 - middle) & (static_cast<std::int32_t>(slabs) * kSlab - 1),
          std::min({1.5f * y.span + 4 * y.size, kLongestPitch * y.size, 1e15f}),
          static_cast<std::uint32_t>(slabs - 1)};
}

}  // namespace

Slabs Slabs::choose(const Extent3* extents, Members members) { return choose_slabs(extents, members, {}, 1); }

Slabs Slabs::choose_for_probes(const Extent3* extents, Members members, Members probers) {
  return choose_slabs(extents, members, probers, kFewestForProbes);
}

namespace {

constexpr std::size_t kProxiesPerTask = 8192;
/// So many stay in the L1 cache until their further proxies are made.
constexpr std::size_t kProxiesPerBlock = 512;

Extent proxy_in(std::uint32_t slab, const Slabs& slabs, const Extent3& extent) {
  constexpr float Vec3::*kAxes[] = {&Vec3::x, &Vec3::y, &Vec3::z};
  const auto x = kAxes[slabs.axes[1]], y = kAxes[slabs.axes[2]];
  const float shifted = extent.centre.*y + static_cast<float>(slab) * slabs.pitch;
  return {extent.centre.*x, shifted, extent.half.*x, extent.half.*y + std::abs(shifted) * 0x1p-23f};
}

/// A proxy fills its bounds.
constexpr Interiors kProxyInteriors{.are_all_boxes = true};

// For the usual count of further proxies, and for one body that is in every slab.
std::size_t room_for_proxies(std::size_t bodies) { return std::min(bodies * 7 / 4 + 256, kMaxBodies); }

}  // namespace

bool ProxyList::make_room(std::size_t bodies) {
  const std::size_t room = room_for_proxies(bodies);
  if (!extents.resize_loosely(room) || !depths.resize_loosely(room) || !numbers.reserve_loosely(room)) return false;
  while (numbers.size() < room) numbers.push_reserved(static_cast<std::uint32_t>(numbers.size()));
  return true;
}

bool SlabIndex::reserve(std::size_t bodies) {
  const std::size_t room = room_for_proxies(bodies);
  return proxies.extents.reserve(room) && proxies.depths.reserve(room) && proxies.numbers.reserve(room) &&
         flat.reserve(proxies.extents.capacity());
}

SlabSearch::SlabSearch(Allocator* allocator, Workers& workers, Isa isa)
    : workers_(workers), broad_(allocator, workers, isa), visitors_(allocator) {}

bool SlabSearch::build(SlabIndex& index, Members members, BuildGoal goal, const BroadSearchIn<3>& search) {
  const std::optional<Members> proxies = lay_out(index, members, goal.pairs, search);
  const auto cull_and_sink = [&](Candidates& batch, int worker) {
    broad_.kernels().cull_proxies(index.slabs, index.proxies.depths.data(), index.proxies.depths.data(), batch);
    return search.sink(batch, worker);
  };
  return proxies &&
         broad_.build(index.flat, *proxies, goal, {index.proxies.extents.data(), cull_and_sink, kProxyInteriors, true});
}

bool SlabSearch::start_keeping(SlabIndex& index, Members members, const BroadSearchIn<3>& search) {
  const std::optional<Members> proxies = lay_out(index, members, false, search);
  building_ = index.proxies.extents.data();
  return proxies && broad_.start_keeping(index.flat, *proxies, {building_, search.sink});
}

bool SlabSearch::resume(std::size_t effort, const BroadSearchIn<3>& search) {
  return broad_.resume(effort, {building_, search.sink, kProxyInteriors, true});
}

bool SlabSearch::find_against(const SlabIndex& index, Members probers, const BroadSearchIn<3>& search) {
  if (index.flat.levels().empty()) return true;
  if (!visitors_.make_room(probers.size())) return false;
  std::atomic<bool> stopped{false};
  const auto cull_and_sink = [&](Candidates& batch, int worker) {
    broad_.kernels().cull_proxies(index.slabs, visitors_.depths.data(), index.proxies.depths.data(), batch);
    if (!search.sink(batch, worker)) stopped = true;
    return !stopped;
  };
  for (std::size_t part = probers.size(); !probers.empty() && !stopped;) {
    part = std::min(part, probers.size());
    const std::size_t total = cast_proxies(index.slabs, search.extents, probers.first(part), visitors_);
    // Probers that are far thicker than the slabs are taken a few at a time.
    if (total > visitors_.extents.size()) {
      part /= 2;
      continue;
    }
    if (!broad_.find_against(index.flat, index.proxies.extents.data(), visitors_.numbers.span().first(total),
                             {visitors_.extents.data(), cull_and_sink, kProxyInteriors, true})) {
      return false;
    }
    probers = probers.subspan(part);
  }
  return true;
}

std::optional<Members> SlabSearch::lay_out(SlabIndex& index, Members members, bool for_pairs,
                                           const BroadSearchIn<3>& search) {
  const Extent3* const extents = search.extents;
  if (members.empty()) return Members();
  // Whether the proxies need a second size class wanders, so the index always has room for one.
  if (!index.proxies.make_room(members.size()) || !index.flat.reserve(index.proxies.extents.capacity()))
    return std::nullopt;
  index.flat.most_bodies = index.proxies.extents.capacity();
  index.slabs =
      for_pairs ? Slabs::choose(extents, members) : Slabs::choose_for_probes(extents, members, search.probers);
  std::size_t total = 0;
  // Many bodies that are far larger than most would fill every slab.
  while ((total = cast_proxies(index.slabs, extents, members, index.proxies)) > index.proxies.extents.size()) {
    index.slabs.per_depth /= 4;
    index.slabs.last_slab /= 4;
  }
  return index.proxies.numbers.span().first(total);
}

std::size_t SlabSearch::cast_proxies(const Slabs& given, const Extent3* extents, Members members, ProxyList& list) {
  const std::size_t room = list.extents.size();
  std::atomic<std::size_t> total{members.size()};
  workers_.for_each_range(members.size(), kProxiesPerTask, [&](std::size_t begin, std::size_t end, int) {
    const Slabs slabs = given;
    const Proxies all{list.extents.data(), list.depths.data()};
    for (; begin < end && total <= room; begin += kProxiesPerBlock) {
      const Members block = members.subspan(begin, std::min(kProxiesPerBlock, end - begin));
      std::uint32_t listed[kProxiesPerBlock + kMaxLanes];
      const std::span spanning(listed, broad_.kernels().cast_proxies(
                                           slabs, extents, block, {all.extents + begin, all.depths + begin}, listed));

      std::size_t further = 0;
      for (const std::uint32_t item : spanning) further += item & 0xFF;
      std::size_t out = total.fetch_add(further);
      if (out + further > room) return;
      for (const std::uint32_t item : spanning) {
        Depth depth = all.depths[begin + (item >> 8)];
        prefetch(all.extents + out, 8 * kCacheLine), prefetch(all.depths + out, 4 * kCacheLine);
        for (std::uint32_t left = item & 0xFF; left > 0; --left, ++out) {
          depth.owner = depth.body() << 8 | ((depth.slab() + 1) & slabs.last_slab);
          all.extents[out] = proxy_in(depth.slab(), slabs, extents[depth.body()]);
          all.depths[out] = depth;
        }
      }
    }
  });
  return total;
}

}  // namespace carom
