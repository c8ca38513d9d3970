#pragma once
#include "shapes/2d/mask/mask_kernels.hpp"
#include "world/2d/bodies.hpp"
#include "world/2d/kernels.hpp"
#include "world/2d/turned_box.hpp"
#include "world/ignored_pairs.hpp"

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

/// Decides the broad phase's candidates: by exact shapes and by pixels. Filters have had their say.
struct NarrowPhase {
  /// Lists the pairs that touch in `touching`.
  void classify(Candidates& batch, Keys& touching, TierTimes* times) const;
  /// Whether the filters and the ignored pairs allow two bodies to pair. `a` is the lower.
  bool may_pair(std::uint32_t a, std::uint32_t b) const { return ignored.may_pair(a, b, bodies); }

  const Bodies& bodies;
  const IgnoredPairs& ignored;
  const WorldKernels& kernels;
  const MaskKernels& mask_kernels;
  const ContactKernels& contact_kernels;

 private:
  std::optional<TurnedBox> box_of(std::uint32_t i) const;
  std::optional<bool> quick_touch(std::uint32_t a, std::uint32_t b) const;
  std::optional<bool> quick_touch(const TurnedBox& box, std::uint32_t other) const;
  /// Settles most of the candidates with a map, where those come in long stretches, and takes them out of the batch.
  void settle_maps(Candidates& batch, Keys& touching) const;
  void settle_map(std::uint32_t map, Candidates& batch, Keys& touching) const;
  /// Each settles its kind of pair, and takes those out of the batch.
  void settle_sprites(Candidates& batch, Keys& touching) const;
  void settle_convex(Candidates& batch, Keys& touching) const;
  bool shapes_touch(std::uint32_t a, std::uint32_t b) const;
};

}  // namespace carom
