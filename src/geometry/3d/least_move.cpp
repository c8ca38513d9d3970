#include "geometry/3d/least_move.hpp"

namespace carom {

bool LeastMove::is_met(const Demand& demand, Point3 move) const {
  return dot(demand.normal, move) >= demand.height - kSlopShare / 4 * largest(magnitudes(move));
}

bool LeastMove::demand(Point3 normal, double height) {
  if (count_ == kMostDemands) return false;
  demands_[count_++] = {normal, height};
  // Each round makes the move longer, so only rounding could make it go in circles.
  for (int round = 0; round < 2 * kMostDemands; ++round) {
    const Demand* const first = demands_.data();
    const Demand* unmet = std::find_if(first, first + count_, [&](const Demand& d) { return !is_met(d, move_); });
    if (unmet == first + count_) return true;
    if (!bind(*unmet)) return false;
  }
  return false;
}

void LeastMove::forget_slack_demands() {
  std::copy_n(binding_.begin(), binding_count_, demands_.begin());
  count_ = binding_count_;
}

// The new move lies on the added plane, and on none, one or two of those that bound the old one.
bool LeastMove::bind(const Demand& added) {
  constexpr double kLeastSlant = kLeastSine * kLeastSine;
  const std::array<Demand, 3> old = binding_;
  const int old_count = binding_count_;
  double shortest = kInfinity;
  const auto offer = [&](Point3 move, int first, int second) {
    if (!(dot(move, move) < shortest)) return;
    for (int i = 0; i < old_count; ++i) {
      if (i != first && i != second && !is_met(old[i], move)) return;
    }
    shortest = dot(move, move), move_ = move;
    binding_count_ = 0;
    binding_[binding_count_++] = added;
    if (first >= 0) binding_[binding_count_++] = old[first];
    if (second >= 0) binding_[binding_count_++] = old[second];
  };
  const auto slid = [](Point3 move, Point3 along, const Demand& onto) {
    return move + along * ((onto.height - dot(onto.normal, move)) / dot(onto.normal, along));
  };
  const Point3 on_plane = added.normal * added.height;
  offer(on_plane, -1, -1);
  for (int i = 0; i < old_count; ++i) {
    const Point3 crease = cross(added.normal, old[i].normal);
    if (dot(crease, crease) < kLeastSlant) continue;
    const Point3 on_crease = slid(on_plane, cross(crease, added.normal), old[i]);
    offer(on_crease, i, -1);
    for (int j = i + 1; j < old_count; ++j) {
      const double slant = dot(crease, old[j].normal);
      if (slant * slant >= kLeastSlant * dot(crease, crease)) offer(slid(on_crease, crease, old[j]), i, j);
    }
  }
  return shortest < kInfinity;
}

}  // namespace carom
