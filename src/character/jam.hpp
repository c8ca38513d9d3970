#pragma once
#include "character/2d/directions.hpp"
#include "character/3d/directions.hpp"

namespace carom {

enum class Facing { floor, wall, ceiling };

/// The surfaces met since a character last got anywhere. Meeting one again means that it is cornered.
template <int N>
class Jam {
 public:
  struct Plane {
    PointIn<N> normal;
    Facing facing;
    /// Of a floor, the height at which it may end.
    double top;
  };

  std::span<const Plane> planes() const { return {planes_, count_}; }
  bool has_floor() const {
    return std::any_of(planes_, planes_ + count_, [](const Plane& plane) { return plane.facing == Facing::floor; });
  }
  bool is_new(const PointIn<N>& normal) const {
    // A normal that was turned by floats is not quite of unit length.
    const auto is_same = [&](const Plane& other) {
      return dot(other.normal, normal) > 0 && sine_between(other.normal, normal) < kLeastSine;
    };
    return count_ < kMost && std::none_of(planes_, planes_ + count_, is_same);
  }
  /// It must be new.
  void add(const Plane& plane) { planes_[count_++] = plane; }
  void clear() { count_ = 0, has_sidestepped = false, has_veered = false; }

  /// Whether a way runs into none of them.
  bool admits(const PointIn<N>& way) const {
    const double least = -kLeastClosing * length(way);
    return std::all_of(planes_, planes_ + count_, [&](const Plane& plane) { return dot(way, plane.normal) >= least; });
  }

  bool has_sidestepped = false, has_veered = false;

 private:
  static constexpr std::size_t kMost = N == 2 ? 6 : 10;
  Plane planes_[kMost];
  std::size_t count_ = 0;
};

}  // namespace carom
