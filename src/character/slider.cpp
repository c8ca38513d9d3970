#include "character/slider.hpp"

namespace carom {
namespace {

constexpr int kMostTreadTries = 6;

/// The surfaces met since the character last got anywhere. Meeting one again means that it is cornered.
class Jam {
 public:
  /// False if the surface is not new.
  bool add(Point normal) {
    // A normal that was turned by floats is not quite of unit length.
    const auto is_same = [&](Point other) {
      return dot(other, normal) > 0 && std::abs(cross(other, normal)) < kLeastSine;
    };
    if (count_ == kMost || std::any_of(normals_, normals_ + count_, is_same)) return false;
    normals_[count_++] = normal;
    return true;
  }
  void clear() { count_ = 0, has_sidestepped = false; }

  /// Whether two of the surfaces hold the character up between them.
  bool is_cradle(Point up) const {
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::size_t j = 0; j < count_; ++j) {
        const Point a = normals_[i], b = normals_[j];
        if (cross(a, up) > 0 && cross(up, b) > 0 && cross(a, b) > kParallel) return true;
      }
    }
    return false;
  }

  bool has_sidestepped = false;

 private:
  static constexpr std::size_t kMost = 6;
  Point normals_[kMost];
  std::size_t count_ = 0;
};

}  // namespace

Slider::Slider(Surroundings<2>& around, Point by, const MoveOptions& options, Move& move, Trail& trail)
    : around_(around), by_(by), options_(options), move_(move), trail_(trail) {
  if (options.up == Vec2{}) return;
  up_ = widen(options.up);
  if (dot(up_, up_) != 1) up_ = unit(up_);
  side_ = -outward(up_);
  static const std::pair<float, Rotation> usual{MoveOptions().max_slope, MoveOptions().max_slope};
  const Rotation slope = options.max_slope == usual.first ? usual.second : Rotation(options.max_slope);
  // A slope of exactly the limit is a floor, however the two were rounded.
  floor_cosine_ = slope.cos() - kParallel;
  floor_tangent_ = std::max<double>(slope.sin(), kParallel) / slope.cos();
  const auto [low, high] = around.core_along(up_);
  feet_ = low - around.radius;
  height_ = high - low + 2 * around.radius;
  step_height_ = options.step_height ? *options.step_height : height_ / 4;
}

bool Slider::run() {
  if (!ride()) return false;
  around_.expect(at_, by_, look_down());
  if (around_.is_stuck(at_, tolerance_)) {
    if (!around_.allows_overlap) return false;
    if (!find_room()) return stay(), true;
  }
  const Point start = at_;
  slide(by_);
  if (up_ != kZero) settle(start, dot(by_, up_) > 0);
  if (up_ != kZero) move_.on_floor ? look_into_floor() : look_below();
  move_.position = planes_.round(at_, viewpoint_, tolerance_);
  trail_.add(widen(move_.position) - widen(viewpoint_));
  return true;
}

double Slider::shallow() const {
  return kHealedShare * std::min(around_.bounds.size().x, around_.bounds.size().y) + contact_;
}

bool Slider::find_room() {
  // The rider will make room by its own move.
  if (has_lifted_rider_ && !is_pressed_) return true;
  const bool any_will_do = !is_pressed_ && around_.is_stuck(at_, shallow());
  const auto way = around_.depenetrate(at_, any_will_do);
  const double depth = way ? length(*way) : kInfinity;
  if (depth > 0 && depth <= shallow()) {
    go(*way);
    planes_.add(*way / depth, at_);
  }
  // Caught between its platform and a ceiling, it has room only if one of them merely clips it.
  const bool has_room = way && (!is_pressed_ || depth <= around_.inner_radius());
  // Passing a corner by a hair may have left it that deep in a gap of its own size.
  return has_room || !around_.is_stuck(at_, 2 * contact_);
}

void Slider::stay() {
  at_ = kZero;
  trail_.keep_first(1);
  trail_.ridden = 0;
  move_.crushed = true;
  move_.position = viewpoint_;
  if (up_ == kZero) return;
  if (const std::optional<Obstacle> floor = floor_below(at_, contact_)) stand_on(*floor);
}

void Slider::slide(Point wish) {
  Leg leg{wish};
  Jam jam;
  for (int legs = 0; legs < kMostLegs && trail_.has_room_for_leg() && dot(leg.by, leg.by) > 0; ++legs) {
    const std::optional<Obstacle> obstacle = around_.cast(at_, leg.by);
    const double time = obstacle ? obstacle->time : 1;
    const Point gone = leg.by * time;
    go(gone);
    wish = wish * (1 - time * leg.share);
    if (dot(gone, gone) > tolerance_ * tolerance_) jam.clear();
    if (!obstacle) {
      leg = {wish};
      continue;
    }
    // A corner that is clipped by a hair is passed: rounding put it in the way.
    if (obstacle->sidestep && !jam.has_sidestepped && length(*obstacle->sidestep) <= 3 * tolerance_ && time < 1) {
      jam.has_sidestepped = true;
      at_ = at_ + *obstacle->sidestep;
      leg = {leg.by * (1 - time), leg.share * (1 - time) / (1 - time * leg.share)};
      continue;
    }
    if (!jam.add(obstacle->normal)) {
      if (jam.is_cradle(up_)) stand_on(*obstacle), move_.floor.normal = narrow(up_);
      return;
    }
    const Surface surface = surface_of(*obstacle, at_);
    const double forward = dot(wish, side_);
    if (surface != Surface::floor && step_up(*obstacle, forward)) {
      leg = {wish = side_ * forward};
      jam.clear();
      continue;
    }
    planes_.add(obstacle->normal, at_);
    report(*obstacle);
    if (surface == Surface::floor) {
      has_touched_floor_ = true;
      wish = side_ * forward;
      leg = along_floor(*obstacle, forward);
    } else {
      (surface == Surface::wall ? move_.on_wall : move_.on_ceiling) = true;
      leg = {along_wall(obstacle->normal, wish)};
    }
  }
}

Slider::Leg Slider::along_floor(const Obstacle& floor, double forward) const {
  const double upness = dot(floor.normal, up_), rise = -forward * dot(floor.normal, side_) / upness;
  if (rise <= 0) return {side_ * forward + up_ * (upness >= floor_cosine_ ? rise : 0)};
  // Uphill it goes no higher than the piece does, or a fast character would be launched off every ramp.
  const double share = std::min(1.0, std::max(top_of(floor) - feet(at_), 2 * tolerance_) / rise);
  return {(side_ * forward + up_ * rise) * share, share};
}

Point Slider::along_wall(Point normal, Point wish) const {
  if (dot(normal, up_) <= 0 || dot(wish, side_) * dot(normal, side_) >= 0) return projected(wish, normal);
  // Pushing at a steep slope gains no height, and does not slow a fall.
  const double rise = dot(wish, up_);
  return rise > 0 ? outward(normal) * (rise / dot(outward(normal), up_)) : projected(up_ * rise, normal);
}

bool Slider::step_up(const Obstacle& ledge, double forward) {
  if (step_height_ <= 0 || forward * dot(ledge.normal, side_) >= 0 || std::abs(forward) <= tolerance_) return false;
  const double ledge_height = top_of(ledge) - feet(at_), highest = step_height_ + tolerance_;
  if (ledge.piece_is_box && up_.x * up_.y == 0 && ledge_height > highest) return false;
  // A round foot could otherwise be set on the edge of a higher ledge, and roll over it.
  if (around_.radius > 0 && is_above_step(ledge)) return false;
  if (dot(by_, up_) > 0 || !floor_below(at_, contact_)) return false;
  const bool is_sheer = dot(ledge.normal, up_) <= kParallel;
  // The ledge's own height is tried first, for a doorway with no headroom.
  std::optional<double> height;
  if (ledge_height > 0 && ledge_height < step_height_) height = height_of_step(ledge_height, forward, is_sheer);
  if (!height) height = height_of_step(step_height_, forward, is_sheer);
  if (!height) return false;
  go(up_ * *height);
  has_touched_floor_ = true;
  return true;
}

// Tries going up, forward and down. The tread must be deep enough for its rise, or pixel stairs would make any slope
// walkable.
std::optional<double> Slider::height_of_step(double lift, double forward, bool is_sheer) {
  const auto tread_for = [&](double rise) { return std::min(0.5 * rise / floor_tangent_, height_); };
  if (const auto ceiling = around_.cast(at_, up_ * lift)) lift *= ceiling->time;
  if (lift <= tolerance_) return std::nullopt;
  const Point top = at_ + up_ * lift, ahead = forward > 0 ? side_ : -side_;
  double room = std::max({tread_for(lift), is_sheer ? 0 : std::abs(forward), contact_});
  if (const auto wall = around_.cast(top, ahead * room)) {
    // A ramp starts at the very edge.
    if (!is_above_step(*wall) && surface_of(*wall, top) == Surface::floor) return lift;
    room *= wall->time;
  }
  const double drop = lift + contact_;
  double advance = is_sheer ? room : std::min(room, std::abs(forward));
  std::optional<Obstacle> floor = floor_below(top + ahead * advance, drop);
  // A lifted foot that is not flat reaches over what is higher than a step. A lower tread may come before that.
  for (int tries = 0; floor && is_above_step(*floor); ++tries) {
    if (tries == kMostTreadTries) return std::nullopt;
    floor = floor_below(top + ahead * (advance *= 0.75), drop);
  }
  const double height = floor ? lift - drop * floor->time : 0;
  return height > tolerance_ && room >= tread_for(height) * (1 - kSameFloatShare) ? std::optional(height)
                                                                                  : std::nullopt;
}

void Slider::settle(Point start, bool is_rising) {
  if (move_.on_floor || (is_rising && !has_touched_floor_)) return;
  double reach = contact_;
  std::optional<Obstacle> floor = floor_below(at_, reach);
  if (!floor && !is_rising && (has_touched_floor_ || floor_below(start, contact_))) {
    reach += options_.snap_distance ? *options_.snap_distance
                                    : step_height_ + std::abs(dot(at_ - start, side_)) * floor_tangent_;
    floor = floor_below(at_, reach);
  }
  if (!floor) return;
  go(up_ * (-reach * floor->time));
  planes_.add(floor->normal, at_);
  stand_on(*floor);
}

bool Slider::is_above_step(const Obstacle& obstacle) const {
  return dot(obstacle.point, up_) - feet(at_) > step_height_ + contact_;
}

Slider::Surface Slider::surface_of(const Obstacle& obstacle, Point at) {
  if (up_ == kZero) return Surface::wall;
  const double upness = dot(obstacle.normal, up_);
  if (upness >= floor_cosine_) return Surface::floor;
  if (upness <= -floor_cosine_) return Surface::ceiling;
  // A round foot on the edge of a low ledge has a steep normal, but is standing.
  return around_.radius > 0 && upness > kLeastFootSlant && is_edge_of_ledge(obstacle, at) ? Surface::floor
                                                                                          : Surface::wall;
}

// A corner is the edge of a ledge if nothing behind it rises above the steepest floor. A joint in a cliff is not, nor
// is one of its pixels.
bool Slider::is_edge_of_ledge(const Obstacle& obstacle, Point at) {
  const double level = dot(obstacle.point, up_);
  if (level - feet(at) > step_height_ + tolerance_) return false;
  if (up_.x * up_.y == 0 && level < top_of(obstacle) - tolerance_) return false;
  // The line is long enough to span several pixels, and starts just off the corner.
  const double reach = 0.75 * around_.radius;
  const Point inward = dot(obstacle.normal, side_) > 0 ? -side_ : side_;
  const Point from = obstacle.point + up_ * (kLeastFootSlant * reach + tolerance_);
  return !around_.is_blocked(from, from + unit(inward + up_ * floor_tangent_) * reach);
}

std::optional<Slider::Obstacle> Slider::floor_below(const Point& from, double distance) {
  std::optional<Obstacle> below = around_.cast(from, up_ * -distance);
  if (!below) return below;
  const double time = below->time;
  const Point at = from - up_ * (distance * time);
  if (surface_of(*below, at) == Surface::floor) return below;
  // At the foot of a steep face, rounding decides whether that or the floor is met first.
  const Point aside = dot(below->normal, side_) > 0 ? side_ : -side_;
  const Point beside = at + aside * (contact_ / std::max(floor_tangent_, 0.25));
  below = around_.cast(beside, up_ * -contact_);
  if (!below || dot(below->normal, up_) < floor_cosine_) return std::nullopt;
  below->time = time;
  return below;
}

double Slider::top_of(const Obstacle& obstacle) const {
  const Rect& bounds = obstacle.piece_bounds;
  return dot(up_, {up_.x > 0 ? bounds.max.x : bounds.min.x, up_.y > 0 ? bounds.max.y : bounds.min.y});
}

void Slider::go(const Point& by) {
  if (by == kZero) return;
  trail_.add(at_ = at_ + by);
}

void Slider::report(const Obstacle& obstacle) {
  if (move_.hit_count < options_.hits.size()) options_.hits[move_.hit_count] = obstacle.hit;
  ++move_.hit_count;
}

void Slider::stand_on(const Obstacle& floor) {
  move_.on_floor = true;
  move_.floor = floor.hit;
  move_.floor.fraction = 1;
  move_.footing = {move_.floor.body, around_.facts(floor.body()).pose};
}

}  // namespace carom
