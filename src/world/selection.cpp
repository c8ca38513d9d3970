#include "world/selection.hpp"

namespace carom {
namespace {

constexpr std::uint32_t kDoubtSamples = 16;
constexpr std::uint8_t kUnsettling = flag::kFiltered | flag::kStatic;

struct DoubtSample {
  explicit DoubtSample(Members members) {
    for (std::uint32_t i = 0, turn = 0; i < kDoubtSamples; ++i, turn += 0x9E3779B9)
      slots[i] = members[static_cast<std::size_t>(std::uint64_t{turn} * members.size() >> 32)];
  }
  bool mostly_trusted(const Doubts& doubts) const {
    return std::count_if(slots, slots + kDoubtSamples, [&](std::uint32_t i) { return !doubts.about(i); }) >
           std::ptrdiff_t{kDoubtSamples / 2};
  }

  std::uint32_t slots[kDoubtSamples];
};

Doubts plain_doubts(const Bodies& bodies, std::uint8_t kind) {
  return {bodies.flags.data(), flag::kKind | kUnsettling, kind, kind == flag::kCircle};
}

// Takes the discs that three quarters of the sample are as good as.
Doubts shape_doubts(const Bodies& bodies, const DoubtSample& sample) {
  static_assert(sizeof(Discs) == 2 && Discs::kStep == 0.5f / Doubts::kWholeRadius);
  std::uint8_t inner[kDoubtSamples], outer[kDoubtSamples];
  for (std::uint32_t i = 0; i < kDoubtSamples; ++i) {
    const Discs discs = bodies.flags[sample.slots[i]] & flag::kNotPlain ? bodies.discs[sample.slots[i]] : Discs{};
    inner[i] = discs.inner;
    outer[i] = discs.outer;
  }
  constexpr std::size_t kLow = kDoubtSamples / 4, kHigh = kDoubtSamples - 1 - kLow;
  std::nth_element(inner, inner + kLow, inner + kDoubtSamples);
  std::nth_element(outer, outer + kHigh, outer + kDoubtSamples);
  // Smaller discs would settle too few.
  if (inner[kLow] < Doubts::kWholeRadius / 2) return {};
  return {bodies.flags.data(),
          flag::kNotPlain | kUnsettling,
          flag::kNotPlain,
          true,
          inner[kLow],
          outer[kHigh],
          reinterpret_cast<const std::uint8_t*>(bodies.discs.data())};
}

}  // namespace

Doubts doubts_among(const Bodies& bodies, Members members) {
  if (members.empty()) return {};
  const DoubtSample sample(members);
  for (const std::uint8_t kind : {flag::kBox, flag::kCircle}) {
    if (sample.mostly_trusted(plain_doubts(bodies, kind))) return plain_doubts(bodies, kind);
  }
  const Doubts doubts = bodies.has_shapes() ? shape_doubts(bodies, sample) : Doubts{};
  return sample.mostly_trusted(doubts) ? doubts : Doubts{};
}

Doubts doubts_for_probing(const Bodies& bodies) { return plain_doubts(bodies, flag::kBox); }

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
