// The part of a move that moving platforms make.
#include "character/slider.hpp"

namespace carom {
namespace {

/// A platform that is no further below a character than so many of its heights catches it by rising.
constexpr double kHeightsLookedDown = 3;
constexpr int kMostCarryLegs = 4;
constexpr std::size_t kMostRiders = 16;

bool is_scenery(const Surroundings<2>::BodyFacts& body) { return body.is_static || body.is_terrain; }

}  // namespace

bool Slider::ride() {
  const Footing& footing = options_.footing;
  const std::uint32_t carrier = footing.body.index;
  if (!around_.is_active(footing.body)) return true;
  const Pose now = around_.facts(carrier).pose;
  if (now.position == footing.pose.position && now.angle == footing.pose.angle) return true;
  const Point middle = around_.bounds.centre(), sole = middle + up_ * (feet_ - dot(middle, up_));
  const Point shift = now.angle == footing.pose.angle
                          ? widen(now.position) - widen(footing.pose.position)
                          : Frame::of(now, viewpoint_)(Frame::of(footing.pose, viewpoint_).inverse()(sole)) - sole;
  // The character does not turn, so it is lifted clear of a carrier that does, and then set down again.
  const double turn = length(Frame::of(now).x_axis - Frame::of(footing.pose).x_axis);
  Point clearance = up_ * (turn * length(around_.bounds.size()));
  clearance = clearance * around_.share_for_centre(shift, clearance, carrier);
  Point way = shift + clearance;
  if (way == kZero) return true;
  if (footing.airborne) {
    const auto caught = around_.cast_at(way, -way, [&](std::uint32_t body) { return body == carrier; });
    if (!caught || surface_of(*caught, way * (1 - caught->time)) != Surface::floor) return true;
    way = way * (1 - caught->time);
  }
  const auto can_go_on = [&](std::uint32_t spared) {
    return around_.allows_overlap || !around_.is_stuck(at_, tolerance_, spared);
  };
  around_.expect(at_, way);
  if (!can_go_on(carrier)) return false;
  carry(way, carrier);
  trail_.ridden = trail_.corners().size() - 1;
  if (!footing.airborne && clearance != kZero) {
    if (!can_go_on(kNoBody)) return false;
    if (const auto floor = around_.cast(at_, clearance * -2)) go(clearance * (-2 * floor->time));
  }
  if (around_.allows_overlap && up_ != kZero && !is_pressed_) rise_out_of(carrier);
  return true;
}

// The carrier is already where it is going, so it is no obstacle.
void Slider::carry(Point by, std::uint32_t carrier) {
  const Point goal = at_ + by;
  std::uint32_t riders[kMostRiders];
  std::size_t rider_count = 0;
  const auto is_in_the_way = [&](std::uint32_t body) {
    return body != carrier && std::find(riders, riders + rider_count, body) == riders + rider_count;
  };
  std::size_t straight_corners = 0;
  for (int leg = 0; leg < kMostCarryLegs && dot(by, by) > 0; ++leg) {
    std::optional<Obstacle> obstacle =
        rider_count == 0 ? around_.cast(at_, by, carrier) : around_.cast_at(at_, by, is_in_the_way);
    while (obstacle && rider_count < kMostRiders && is_rider(*obstacle, by, carrier)) {
      riders[rider_count++] = obstacle->body();
      obstacle = around_.cast_at(at_, by, is_in_the_way);
    }
    double time = obstacle ? obstacle->time : 1;
    for (const std::uint32_t rider : std::span(riders, rider_count)) {
      if (const double share = around_.share_for_centre(at_, by, rider); share < time) {
        time = share;
        obstacle.reset();
      }
    }
    go(by * time);
    if (leg == 0) straight_corners = trail_.corners().size();
    if (!obstacle) break;
    planes_.add(obstacle->normal, at_);
    const Surface surface = surface_of(*obstacle, at_);
    move_.on_wall = move_.on_wall || surface == Surface::wall;
    move_.on_ceiling = move_.on_ceiling || surface == Surface::ceiling;
    is_pressed_ = is_pressed_ || surface == Surface::ceiling;
    report(*obstacle);
    by = projected(by * (1 - time), obstacle->normal);
  }
  has_lifted_rider_ = rider_count > 0;
  // Sliding along an obstacle must not take it through the carrier.
  if (trail_.corners().size() > straight_corners && around_.share_for_centre(goal, at_ - goal, carrier) < 1) {
    trail_.keep_first(straight_corners);
    at_ = trail_.corners().back();
  }
}

// A game moves a stack one body at a time, so the character must rise into one that stands on it, which then follows.
// A body that could be a character is taken for one until it fails to follow: then the two start out overlapping.
bool Slider::is_rider(const Obstacle& obstacle, Point by, std::uint32_t carrier) {
  const auto other = around_.facts(obstacle.body());
  if (dot(by, up_) <= 0 || other.is_static || other.is_one_way) return false;
  const std::optional<double> radius = around_.radius_if_convex(obstacle.body());
  // A round foot can stand on an edge at any slant.
  const bool is_on_top = radius && -dot(obstacle.normal, up_) >= (*radius > 0 ? kLeastFootSlant : floor_cosine_);
  return is_on_top && !around_.is_stuck(kZero, shallow(), carrier);
}

// A character that was held back by a ceiling lies in its platform, and gets back on top when there is room.
void Slider::rise_out_of(std::uint32_t carrier) {
  const Point above = up_ * (height_ / 2);
  const auto top = around_.cast_at(at_ + above, -above, [&](std::uint32_t body) { return body == carrier; });
  if (!top || top->hit.started_inside || dot(top->normal, up_) < floor_cosine_) return;
  const Point rise = above * (1 - top->time);
  if (length(rise) <= tolerance_) return;
  const std::optional<Obstacle> obstacle = around_.cast(at_, rise);
  go(rise * (obstacle ? obstacle->time : 1));
  planes_.add(obstacle ? obstacle->normal : top->normal, at_);
  is_pressed_ = obstacle && !has_lifted_rider_ && surface_of(*obstacle, at_) == Surface::ceiling;
}

// How far look_below() will look, unless the character stood on something and so most likely will again.
Point Slider::look_down() const {
  const bool was_standing = options_.footing.body != BodyId{} && !options_.footing.airborne;
  return was_standing ? kZero : up_ * (-kHeightsLookedDown * height_);
}

// A platform may rise past the character's feet before its next move, which must then know where the platform was.
// Any body may be moved, even a static one or a map.
void Slider::look_below() {
  const Point down = up_ * (-kHeightsLookedDown * height_);
  std::uint32_t below = kNoBody;
  std::size_t count = 0;
  around_.for_each_near(around_.bounds.moved(at_).swept(down), [&](std::uint32_t body) { below = body, ++count; });
  // The cast only chooses among them. Whether the character is caught is settled if the body does move.
  if (count > 1) {
    std::optional<Obstacle> nearest = around_.cast_at(at_, down, [](std::uint32_t) { return true; });
    const auto is_one_way = [&](std::uint32_t body) { return around_.facts(body).is_one_way; };
    // A solid body that rises unseen only overlaps the character, but a one-way platform is lost for good.
    if (nearest && !is_scenery(around_.facts(nearest->body())) && !is_one_way(nearest->body())) {
      const auto further = around_.cast_at(
          at_, down, [&](std::uint32_t body) { return is_one_way(body) || around_.facts(body).is_terrain; });
      if (further && (is_one_way(further->body()) || further->is_one_way)) nearest = further;
    }
    below = nearest ? nearest->body() : kNoBody;
  }
  if (below != kNoBody) hover_over(below);
}

// A one-way lift may rise out of the floor. The footing is better spent on that than on a floor that stays still.
void Slider::look_into_floor() {
  if (trail_.ridden > 0 || !is_scenery(around_.facts(move_.floor.body.index))) return;
  const auto is_lift = [&](std::uint32_t body) {
    const auto facts = around_.facts(body);
    return facts.is_one_way && !is_scenery(facts);
  };
  const Point down = up_ * (-height_ / 2);
  bool is_any_near = false;
  around_.for_each_near(around_.bounds.moved(at_).swept(down),
                        [&](std::uint32_t body) { is_any_near |= is_lift(body); });
  if (const auto lift = is_any_near ? around_.cast_at(at_, down, is_lift) : std::nullopt) hover_over(lift->body());
}

void Slider::hover_over(std::uint32_t body) {
  const auto facts = around_.facts(body);
  move_.footing = {facts.id, facts.pose, true};
}

}  // namespace carom
