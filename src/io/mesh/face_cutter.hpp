#pragma once
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/math3.hpp"
#include "io/map/budget.hpp"

namespace carom::io {

/// Cuts faces into triangles. The core's polygons will not do: they drop corners on a straight edge, which would open a
/// crack beside the next face, and refuse an outline that touches itself, which is how a face is given a hole.
class FaceCutter {
 public:
  using Corners = std::array<std::uint32_t, 3>;

  explicit FaceCutter(Allowance& steps) : steps_(steps) {}

  /// Two fewer than there are corners, wound as the face is, by their places in it. Valid until the next call. A convex
  /// face becomes a fan about its first corner.
  std::span<const Corners> cut(std::span<const Vec3> face);

 private:
  struct Corner {
    Point at;
    std::uint32_t previous, next;
    bool clipped;
  };

  void flatten(std::span<const Vec3> face);
  double turn_at(std::uint32_t corner) const;
  bool is_ear(std::uint32_t corner);
  std::uint32_t next_to_clip(std::uint32_t start);
  std::uint32_t clip(std::uint32_t corner);

  Allowance& steps_;
  std::vector<Corner> ring_;
  /// Corners that go straight on or turn the wrong way. Only they can be the first to lie within an ear.
  std::vector<std::uint32_t> dents_;
  std::vector<Corners> triangles_;
};

}  // namespace carom::io
