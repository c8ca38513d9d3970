// Keeps the device's copy of a world's bodies up to date, by sending what has changed.
#pragma once
#include "gpu/stores.hpp"
#include "world/2d/world.hpp"

namespace carom::gpu {

/// What lies in Store::staged.
struct Upload {
  struct Copy {
    Store to;
    VkBufferCopy range;
  };

  /// So many StagedBody come first.
  std::uint32_t listed = 0;
  std::array<Copy, 4> copies{};
  std::size_t copy_count = 0;
  std::size_t bytes = 0;

  /// The bodies that take part.
  std::uint32_t member_count = 0;
  bool has_member_list = false;
  /// Of most of them; the levels are cut to suit it.
  float usual_half_size = 1;
};

class Mirror {
 public:
  explicit Mirror(Stores& stores) : stores_(stores) {}

  /// The device must be idle, and must then be given the upload, or else this told to forget().
  Result<Upload> stage(WorldState<2>& world);
  void forget() { stamp_ = 0; }
  /// Whether the world is as it was at the last stage().
  bool is_current(const WorldState<2>& world) const;

 private:
  Status choose_members(WorldState<2>& world, Members& members);

  Stores& stores_;
  /// Also in the world, unless another mirror has seen it since.
  std::uint64_t stamp_ = 0;
  std::optional<Bounds> region_;
  /// Only the bodies within the region were sent.
  bool is_partial_ = false;
  Array<std::uint32_t> in_region_{nullptr};
};

}  // namespace carom::gpu
