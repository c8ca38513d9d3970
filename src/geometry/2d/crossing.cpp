// A line cast through the Minkowski difference of two pieces.
#include "base/noinline.hpp"
#include "geometry/2d/gap.hpp"
#include "geometry/2d/minkowski.hpp"

namespace carom {
namespace {

// Gathers where the line through the origin meets the flat and the round parts of the grown Minkowski polygon.
class LineCutter {
 public:
  LineCutter(Point direction, double radius) : direction_(direction), radius_(radius) {}

  void cut_side(const Side& side) {
    const double slant = cross(direction_, side.edge);
    if (slant == 0) return;
    const Point lift = radius_ > 0 ? side.normal() * radius_ : Point{0, 0};
    const double from = cross(direction_, side.from + lift), to = cross(direction_, side.to + lift);
    if (std::min(from, to) > 0 || std::max(from, to) < 0) return;
    // A side that is all but parallel to the line could put the time anywhere, so it is held to the side's ends.
    const double squared = dot(direction_, direction_);
    const double at_from = dot(side.from + lift, direction_) / squared,
                 at_to = dot(side.to + lift, direction_) / squared;
    const double slack = kTie * (std::abs(at_from) + std::abs(at_to));
    const double time = std::clamp(cross(side.from + lift, side.edge) / slant, std::min(at_from, at_to) - slack,
                                   std::max(at_from, at_to) + slack);
    // At a corner, the side that meets the line more squarely wins.
    const Point normal = side.normal();
    if (slant < 0 &&
        (time < sides_.enter || (time == sides_.enter && dot(normal - sides_.enter_normal, direction_) < 0))) {
      sides_.enter = time, sides_.enter_normal = normal;
    }
    if (slant > 0 &&
        (time > sides_.leave || (time == sides_.leave && dot(normal - sides_.leave_normal, direction_) > 0))) {
      sides_.leave = time, sides_.leave_normal = normal;
    }
  }

  void cut_corner(Point corner) {
    const double squared = dot(direction_, direction_), aside = cross(direction_, corner);
    const double room = radius_ * radius_ * squared - aside * aside;
    if (room < 0) return;
    const double middle = dot(direction_, corner), half = std::sqrt(room);
    const auto normal_at = [&](double time, double sign) {
      const Point spoke = direction_ * time - corner;
      return unit(radius_ > 0 && spoke != Point{0, 0} ? spoke : direction_ * sign);
    };
    if (const double time = (middle - half) / squared; time < corners_.enter) {
      corners_.enter = time, corners_.enter_normal = normal_at(time, -1);
    }
    if (const double time = (middle + half) / squared; time > corners_.leave) {
      corners_.leave = time, corners_.leave_normal = normal_at(time, 1);
    }
  }

  std::optional<Crossing> result() const {
    Crossing both = sides_;
    // A sharp corner has no normal of its own, so it counts only where no side was met.
    const bool round = radius_ > 0;
    if (round ? corners_.enter < both.enter : both.enter == kInfinity) {
      both.enter = corners_.enter, both.enter_normal = corners_.enter_normal;
    }
    if (round ? corners_.leave > both.leave : both.leave == -kInfinity) {
      both.leave = corners_.leave, both.leave_normal = corners_.leave_normal;
    }
    if (both.enter == kInfinity || both.leave == -kInfinity) return std::nullopt;
    return both;
  }

 private:
  Point direction_;
  double radius_;
  Crossing sides_, corners_;
};

}  // namespace

CAROM_FLATTEN std::optional<Crossing> cross_along(const Convex& a, const Convex& b, Point direction) {
  LineCutter cutter(direction, a.radius() + b.radius());
  cutter.cut_corner(a.vertex(0) - b.vertex(0));
  for_each_side(a, b, [&](const Side& side) {
    cutter.cut_side(side);
    cutter.cut_corner(side.from);
    return true;
  });
  return cutter.result();
}

}  // namespace carom
