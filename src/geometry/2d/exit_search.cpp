#include "geometry/2d/exit_search.hpp"

#include <utility>

#include "geometry/2d/minkowski.hpp"

namespace carom {
namespace {

/// Squared lengths that differ by less than this share are a tie.
constexpr double kTiedSquares = 2 * kTie;

// Calls visit(point) on the crossings of a line and a circle.
template <class Visit>
void cross_circle(Point normal, double offset, Point centre, double radius, const Visit& visit) {
  const double height = offset - dot(normal, centre), room = radius * radius - height * height;
  if (room < 0) return;
  const Point foot = centre + normal * height, half = outward(normal) * std::sqrt(room);
  visit(foot + half), visit(foot - half);
}

}  // namespace

void ExitSearch::add_face(Point normal, double offset) {
  if (offset > limit_) return;
  const Boundary face{normal, offset, false};
  if (current_.active[0].size == kOpen.size && current_.active[0].at == kZero)
    return push(normal * offset, face, kOpen);
  if (current_.active[0].round || current_.active[1].round) return add_crossings(face, [](Point) { return true; });
  const Point along = outward(normal);
  double low = -kInfinity, high = kInfinity;
  const Boundary *from_low = &kOpen, *from_high = &kOpen;
  for (const Boundary& active : current_.active) {
    const double slope = dot(active.at, along), missing = active.size - offset * dot(active.at, normal);
    if (std::abs(slope) < kLeastSine) {
      if (missing > tolerance_) return;
    } else if (const double crossing = missing / slope; slope > 0 ? crossing > low : crossing < high) {
      (slope > 0 ? low : high) = crossing;
      (slope > 0 ? from_low : from_high) = &active;
    }
  }
  if (low > high + tolerance_) return;
  const double aside = low > 0 ? low : std::min(high, 0.0);
  push(normal * offset + along * aside, face, low > 0 ? *from_low : high < 0 ? *from_high : kOpen);
}

void ExitSearch::add_rect(const Rect& moves) {
  add_face({1, 0}, moves.max.x), add_face({0, 1}, moves.max.y);
  add_face({0, -1}, -moves.min.y), add_face({-1, 0}, -moves.min.x);
}

void ExitSearch::add_pieces(const Convex& a, const Convex& b, double margin) {
  const double radius = a.radius() + b.radius() > 0 ? a.radius() + b.radius() + margin : 0;
  const auto add_corner = [&](Point corner, Point arriving, Point leaving) {
    add_crossings({corner, radius, true},
                  [&](Point move) { return dot(move - corner, arriving) >= 0 && dot(move - corner, leaving) <= 0; });
  };
  Point corner = a.vertex(0) - b.vertex(0), first_edge = kZero, last_edge = kZero;
  for_each_side(a, b, [&](const Side& side) {
    const Point normal = unit(outward(side.edge));
    if (radius == 0) return add_face(normal, dot(normal, side.from) + margin), true;
    // Past its ends the side's line stands off the rounded corners.
    add_crossings({normal, dot(normal, side.from) + radius, false}, [&](Point move) {
      return dot(move - side.from, side.edge) >= 0 && dot(move - side.to, side.edge) <= 0;
    });
    if (last_edge == kZero) {
      corner = side.from, first_edge = side.edge;
    } else {
      add_corner(side.from, last_edge, side.edge);
    }
    last_edge = side.edge;
    return true;
  });
  if (radius > 0) add_corner(corner, last_edge, first_edge);
}

template <class IsOnObstacle>
void ExitSearch::add_crossings(const Boundary& added, const IsOnObstacle& is_on_obstacle) {
  const auto offer = [&](Point move, const Boundary& other) {
    // What is nearer lies across a circle, in a region that has its own nodes.
    if (dot(move, move) <= dot(current_.move, current_.move) || !is_on_obstacle(move)) return;
    if (std::min(current_.active[0].clearance(move), current_.active[1].clearance(move)) < -tolerance_) return;
    push(move, added, other);
  };
  if (!added.round) {
    if (added.size > 0) offer(added.at * added.size, kOpen);
  } else if (const double distance = length(added.at); distance < added.size) {
    offer((distance > 0 ? -added.at / distance : Point{tie_sign_, 0}) * (added.size - distance), kOpen);
  }
  for (const Boundary& active : current_.active) {
    const auto visit = [&](Point move) { offer(move, active); };
    if (added.round && active.round) {
      // They cross on their radical axis.
      const double apart = length(active.at - added.at);
      if (apart == 0) continue;
      const Point normal = (active.at - added.at) / apart;
      const double height = (apart + (added.size - active.size) * (added.size + active.size) / apart) / 2;
      cross_circle(normal, dot(normal, added.at) + height, added.at, added.size, visit);
    } else if (active.round) {
      cross_circle(added.at, added.size, active.at, active.size, visit);
    } else if (added.round) {
      if (active.at != kZero) cross_circle(active.at, active.size, added.at, added.size, visit);
    } else if (const double slant = cross(added.at, active.at); std::abs(slant) >= kLeastSine) {
      visit((outward(active.at) * added.size - outward(added.at) * active.size) / slant);
    }
  }
}

void ExitSearch::push(Point move, const Boundary& first, const Boundary& second) {
  const double squared = dot(move, move);
  if (squared > limit_ * limit_) return;
  for (int i = 0; i < count_; ++i) {
    if (std::abs(squares_[i] - squared) > kTiedSquares * squared) continue;
    if (const Point apart = nodes_[i].move - move; std::abs(apart.x) + std::abs(apart.y) <= tolerance_) return;
  }
  int place = count_;
  if (count_ < kMostNodes) {
    ++count_;
  } else {
    place = static_cast<int>(std::max_element(squares_, squares_ + count_) - squares_);
    limit_to(std::sqrt(std::max(squares_[place], squared)));
    if (squares_[place] <= squared) return;
  }
  squares_[place] = squared;
  nodes_[place] = {move, {first, second}};
}

bool ExitSearch::take_nearest() {
  if (!std::exchange(started_, true)) return true;
  if (count_ == 0) return false;
  double least = kInfinity;
  for (int i = 0; i < count_; ++i) least = std::min(least, squares_[i]);
  if (least > limit_ * limit_) return false;
  const double tied = least * (1 + kTiedSquares);
  int best = -1;
  for (int i = 0; i < count_; ++i) {
    if (squares_[i] > tied) continue;
    const Point lead = best < 0 ? kZero : (nodes_[i].move - nodes_[best].move) * tie_sign_;
    if (best < 0 || (std::abs(lead.x) > tolerance_ ? lead.x : lead.y) > 0) best = i;
  }
  current_ = nodes_[best];
  --count_;
  nodes_[best] = nodes_[count_], squares_[best] = squares_[count_];
  return true;
}

std::array<Point, 2> ExitSearch::two_nearest() const {
  // A node's place rides in the lowest bits of its square, so that no step has a branch.
  constexpr std::uint64_t kNone = ~std::uint64_t{0}, kPlace = kMostNodes - 1;
  std::uint64_t first = kNone, second = kNone;
  for (int i = 0; i < count_; ++i) {
    const std::uint64_t key = (bits_as<std::uint64_t>(squares_[i]) & ~kPlace) | static_cast<std::uint64_t>(i);
    second = std::min(second, std::max(first, key));
    first = std::min(first, key);
  }
  return {first == kNone ? kZero : nodes_[first & kPlace].move, second == kNone ? kZero : nodes_[second & kPlace].move};
}

double ExitSearch::lower_bound() const {
  if (!started_) return 0;
  return count_ == 0 ? limit_ : std::min(limit_, std::sqrt(*std::min_element(squares_, squares_ + count_)));
}

}  // namespace carom
