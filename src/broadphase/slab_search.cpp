#include "broadphase/slab_search.hpp"

#include "base/math.hpp"
#include "carom/limits.hpp"

namespace carom {
namespace {

constexpr std::size_t kShadowsPerTask = 8192;
/// In typical bodies. Thinner slabs make more shadows, and thicker ones more false candidates.
constexpr float kSlabThickness = 4;
/// In typical bodies. Further out, floats would blur the shadows.
constexpr float kLongestPitch = 4096;

struct AxisSurvey {
  float Vec3::*axis;
  /// The median size, and the span of most centres.
  float size, span;
};

AxisSurvey survey(const Extent3* extents, Members members, float Vec3::*axis) {
  constexpr std::size_t kSamples = 32, kStrays = 2;
  float sizes[kSamples], centres[kSamples];
  for (std::uint32_t i = 0, turn = 0; i < kSamples; ++i, turn += 0x9E3779B9) {
    const Extent3& extent = extents[members[static_cast<std::size_t>(std::uint64_t{turn} * members.size() >> 32)]];
    centres[i] = extent.centre.*axis;
    sizes[i] = std::max({2 * extent.half.*axis, std::abs(centres[i]) * 0x1p-20f, 1e-20f});
  }
  std::nth_element(sizes, sizes + kSamples / 2, sizes + kSamples);
  std::sort(centres, centres + kSamples);
  return {axis, sizes[kSamples / 2], centres[kSamples - 1 - kStrays] - centres[kStrays]};
}

Extent shadow_of(const Extent3& extent, float Vec3::*x, float Vec3::*y, float shift) {
  const float shifted = extent.centre.*y + shift;
  return {extent.centre.*x, shifted, extent.half.*x, extent.half.*y + std::abs(shifted) * 0x1p-23f};
}

}  // namespace

SlabSearch::Plan SlabSearch::Plan::choose(const Extent3* extents, Members members) {
  AxisSurvey by_spread[] = {survey(extents, members, &Vec3::x), survey(extents, members, &Vec3::y),
                            survey(extents, members, &Vec3::z)};
  std::sort(by_spread, by_spread + 3,
            [](const AxisSurvey& a, const AxisSurvey& b) { return a.span / a.size < b.span / b.size; });
  const auto& [depth, y, x] = by_spread;
  std::size_t slabs = 1;
  if (depth.span > kSlabThickness * depth.size / 2) {
    while (slabs < 256 && slabs * slabs * slabs * 8 < members.size()) slabs *= 2;
  }
  return {{depth.axis, x.axis, y.axis},
          1 / (kSlabThickness * depth.size),
          std::min({1.5f * y.span + 4 * y.size, kLongestPitch * y.size, 1e15f}),
          static_cast<std::uint32_t>(slabs - 1)};
}

inline std::int32_t SlabSearch::Plan::slab_at(float depth) const {
  const float slabs = std::min(std::max(depth * per_depth, -0x1p29f), 0x1p29f);
  return static_cast<std::int32_t>(slabs) - (slabs < 0 ? 1 : 0);
}

inline std::uint32_t SlabSearch::Plan::extra_slabs(const Depth& depth) const {
  return std::min(static_cast<std::uint32_t>(slab_at(depth.high) - depth.first_slab), last_slab);
}

SlabSearch::SlabSearch(Allocator* allocator, Workers& workers, Isa isa)
    : workers_(workers),
      broad_(allocator, workers, isa),
      index_(allocator),
      shadows_(allocator),
      depths_(allocator),
      clans_(allocator),
      everyone_(allocator),
      starts_(allocator) {}

bool SlabSearch::find(const Extent3* extents, Members members, const std::uint8_t* clans, CandidateSink sink) {
  if (members.empty()) return true;
  if (!resize(members.size()) || !starts_.resize_loosely(members.size() / kShadowsPerTask + 1)) return false;
  Plan plan = Plan::choose(extents, members);
  std::size_t total = 0;
  // Many bodies that are far larger than most would fill every slab.
  while ((total = cast_first_shadows(plan, extents, members, clans)) > std::min(2 * members.size(), kMaxBodies)) {
    plan.per_depth /= 4;
    plan.last_slab /= 4;
  }
  // The count of shadows wanders, and so does whether they need a second size class.
  if (!resize(total) || !index_.reserve(shadows_.capacity()) || !index_.members.reserve(shadows_.capacity()))
    return false;
  cast_other_shadows(plan, extents, members.size());
  const auto sift_and_sink = [&](Candidates& batch, int worker) { return sift(plan, batch), sink(batch, worker); };
  return broad_.build(index_, everyone_.span().first(total), {true, false},
                      {shadows_.data(), clans_.data(), sift_and_sink});
}

bool SlabSearch::resize(std::size_t shadows) {
  if (!shadows_.resize_loosely(shadows) || !depths_.resize_loosely(shadows) || !clans_.resize_loosely(shadows) ||
      !everyone_.reserve_loosely(shadows)) {
    return false;
  }
  while (everyone_.size() < shadows) everyone_.push_reserved(static_cast<std::uint32_t>(everyone_.size()));
  return true;
}

// Returns the count of all the shadows that there will be.
std::size_t SlabSearch::cast_first_shadows(const Plan& given, const Extent3* extents, Members members,
                                           const std::uint8_t* clans) {
  workers_.for_each_range(members.size(), kShadowsPerTask, [&](std::size_t begin, std::size_t end, int) {
    const Plan plan = given;
    Extent* const shadows = shadows_.data();
    Depth* const depths = depths_.data();
    std::size_t others = 0;
    for (std::size_t i = begin; i < end; ++i) {
      const Extent3& extent = extents[members[i]];
      const float centre = extent.centre.*plan.axes[0], reach = extent.half.*plan.axes[0] * kPadFactor + kPadTerm;
      const std::int32_t first = plan.slab_at(centre - reach);
      const std::uint32_t slab = static_cast<std::uint32_t>(first) & plan.last_slab;
      const Depth depth{centre - reach, centre + reach, first, members[i] << 8 | slab};
      shadows[i] = shadow_of(extent, plan.axes[1], plan.axes[2], static_cast<float>(slab) * plan.pitch);
      depths[i] = depth;
      others += plan.extra_slabs(depth);
    }
    for (std::size_t i = begin; i < end; ++i) clans_[i] = clans[members[i]];
    starts_[begin / kShadowsPerTask] = others;
  });
  std::size_t total = members.size();
  for (std::size_t task = 0; task * kShadowsPerTask < members.size(); ++task)
    total += std::exchange(starts_[task], total);
  return total;
}

void SlabSearch::cast_other_shadows(const Plan& plan, const Extent3* extents, std::size_t bodies) {
  if (shadows_.size() == bodies) return;
  workers_.for_each_range(bodies, kShadowsPerTask, [&](std::size_t begin, std::size_t end, int) {
    // Listed first, because which bodies have more cannot be predicted.
    std::uint16_t spanning[kShadowsPerTask];
    std::size_t count = 0, out = starts_[begin / kShadowsPerTask];
    for (std::size_t i = begin; i < end; ++i) {
      spanning[count] = static_cast<std::uint16_t>(i - begin);
      count += plan.extra_slabs(depths_[i]) > 0 ? 1 : 0;
    }
    for (const std::size_t offset : std::span(spanning, count)) {
      Depth depth = depths_[begin + offset];
      for (std::uint32_t left = plan.extra_slabs(depth); left > 0; --left, ++out) {
        depth.owner = depth.body() << 8 | ((depth.slab() + 1) & plan.last_slab);
        shadows_[out] =
            shadow_of(extents[depth.body()], plan.axes[1], plan.axes[2], static_cast<float>(depth.slab()) * plan.pitch);
        depths_[out] = depth;
        clans_[out] = clans_[begin + offset];
      }
    }
  });
}

// Keeps the pairs of shadows that overlap in depth and lie in the pair's own slab, and names their bodies.
void SlabSearch::sift(const Plan& plan, Candidates& batch) const {
  constexpr std::size_t kAhead = 16;
  const Depth* const depths = depths_.data();
  const std::size_t count = batch.count;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t ahead = std::min(i + kAhead, count - 1);
    prefetch(depths + batch.a[ahead]), prefetch(depths + batch.b[ahead]);
    const Depth &a = depths[batch.a[i]], &b = depths[batch.b[i]];
    const std::uint32_t own = static_cast<std::uint32_t>(std::max(a.first_slab, b.first_slab)) & plan.last_slab;
    batch.a[kept] = a.body(), batch.b[kept] = b.body();
    kept += int{std::max(a.low, b.low) <= std::min(a.high, b.high)} & int{a.slab() == own} & int{b.slab() == own};
  }
  batch.count = kept;
}

}  // namespace carom
