#pragma once
#include "mask/mask_kernels.hpp"
#include "registry/ignored_pairs.hpp"
#include "world/bodies.hpp"
#include "world/kernels.hpp"
#include "world/turned_box.hpp"

namespace carom {

struct alignas(kCacheLine) TierTimes {
  double shapes_ms = 0;
  double pixels_ms = 0;
};

/// Pair keys, from one batch of candidates.
class Keys {
 public:
  void add_if(bool wanted, std::uint64_t key) {
    data[count] = key;
    count += wanted ? 1 : 0;
  }
  std::span<const std::uint64_t> span() const { return {data, count}; }

  std::uint64_t data[Candidates::kCapacity + kMaxLanes];
  std::size_t count = 0;
};

/// Decides the broad phase's candidates: by filters and exact shapes, then by pixels.
struct PairJudge {
  /// Lists the pairs that touch in `touching`.
  void judge(Candidates& batch, Keys& touching, TierTimes* times) const;
  /// Whether the filters and the ignored pairs allow two bodies to pair. `a` is the lower.
  bool may_pair(std::uint32_t a, std::uint32_t b) const { return ignored.may_pair(a, b, bodies); }

  const Bodies& bodies;
  const IgnoredPairs& ignored;
  const WorldKernels& kernels;
  const MaskKernels& mask_kernels;

 private:
  std::optional<TurnedBox> box_of(std::uint32_t i) const;
  std::optional<bool> quick_touch(std::uint32_t a, std::uint32_t b) const;
  std::optional<bool> quick_touch(const TurnedBox& box, std::uint32_t other) const;
  std::optional<bool> quick_touch_map(std::uint32_t map, std::uint32_t other) const;
  /// Of the first `count` candidates, settles most of those with a map. Adds the pairs that touch to `keys` from
  /// `found` on, and returns how many candidates are left.
  std::size_t settle_maps(Candidates& batch, std::size_t count, std::uint64_t* keys, std::size_t& found) const;
  std::size_t settle_map(std::uint32_t map, Candidates& batch, std::size_t count, std::uint64_t* keys,
                         std::size_t& found) const;
  bool shapes_touch(std::uint32_t a, std::uint32_t b) const;
  bool sprites_touch(std::uint32_t a, std::uint32_t b) const;
};

}  // namespace carom
