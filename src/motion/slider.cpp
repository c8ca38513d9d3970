#include "motion/slider.hpp"

namespace carom {
namespace {

/// The share of its size by which a character may be sunk in something, and still be put back on its surface.
constexpr double kHealed = 1e-3;

Point projected(Point way, Point normal) { return outward(normal) * dot(way, outward(normal)); }

/// The surfaces met since the character last got anywhere. Meeting one again means that it is cornered.
class Jam {
 public:
  /// False if the surface is not new.
  bool add(Point normal) {
    const auto is_same = [&](Point other) { return dot(other, normal) > 1 - 1e-12; };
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
        if (cross(a, up) > 0 && cross(up, b) > 0 && cross(a, b) > 1e-6) return true;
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

Slider::Slider(const Finder& finder, const Placed& character, const Solid& solid, Vec2 viewpoint, Point by,
               const MoveOptions& options, Move& move)
    : finder_(finder),
      character_(character),
      solid_(solid),
      viewpoint_(viewpoint),
      by_(by),
      options_(options),
      move_(move),
      tolerance_(finder.tolerance(solid.bounds, viewpoint, by)),
      contact_(4 * tolerance_),
      surroundings_(finder, character, solid, viewpoint, tolerance_, options.drop_through) {
  path_[path_length_++] = kZero;
  if (options.up == Vec2{}) return;
  up_ = unit(widen(options.up));
  side_ = -outward(up_);
  static const std::pair<float, Rotation> usual{MoveOptions().max_slope, MoveOptions().max_slope};
  const Rotation slope = options.max_slope == usual.first ? usual.second : Rotation(options.max_slope);
  // A slope of exactly the limit is a floor, however the two were rounded.
  floor_cosine_ = slope.cos() - 1e-6;
  floor_tangent_ = std::max<double>(slope.sin(), 1e-6) / slope.cos();
  const Convex& convex = solid.convex;
  double lowest = kInfinity, highest = -kInfinity;
  for (std::uint32_t i = 0; i < convex.count(); ++i) {
    lowest = std::min(lowest, dot(convex.vertex(i), up_)), highest = std::max(highest, dot(convex.vertex(i), up_));
  }
  feet_ = lowest - convex.radius();
  height_ = highest - lowest + 2 * convex.radius();
  step_height_ = options.step_height ? *options.step_height : height_ / 4;
}

void Slider::run() {
  ride();
  Point wish = by_;
  surroundings_.expect(at_, wish);
  const std::size_t lifted_from = path_length_;
  const Point lift = lift_out(wish), start = at_;
  slide(wish);
  if (up_ != kZero) settle(start, dot(by_, up_) > 0);
  if (up_ != kZero && !move_.on_floor) look_below();
  if (lift != kZero) {
    for (std::size_t i = lifted_from; i < path_length_; ++i) path_[i] = path_[i] - lift;
    move_.position = narrow(at_ - lift + widen(viewpoint_));
  } else {
    move_.position = rests_.round(at_, viewpoint_, tolerance_);
  }
  path_[path_length_++] = widen(move_.position) - widen(viewpoint_);
}

void Slider::ride() {
  const Footing& footing = options_.footing;
  const std::uint32_t carrier = footing.body.index;
  if (!finder_.bodies.contains(footing.body) || !finder_.bodies.active(carrier)) return;
  const Pose now = finder_.bodies.pose(carrier);
  if (now.position == footing.pose.position && now.angle == footing.pose.angle) return;
  const Point middle = solid_.bounds.centre(), sole = middle + up_ * (feet_ - dot(middle, up_));
  const Point shift = now.angle == footing.pose.angle
                          ? widen(now.position) - widen(footing.pose.position)
                          : Frame::of(now, viewpoint_)(Frame::of(footing.pose, viewpoint_).inverse()(sole)) - sole;
  // The character does not turn, so it is lifted clear of a carrier that does, and then set down again.
  const double turn = length(Frame::of(now).x_axis - Frame::of(footing.pose).x_axis);
  const Point clearance = up_ * (turn * length(solid_.bounds.size()));
  const auto is_carrier = [&](std::uint32_t body) { return body == carrier; };
  if (footing.airborne) {
    const Point way = shift + clearance;
    const auto caught = way != kZero ? surroundings_.cast_at(way, -way, is_carrier) : std::nullopt;
    if (caught && dot(caught->normal, up_) >= floor_cosine_) carry(way * (1 - caught->time), carrier);
    return;
  }
  carry(shift + clearance, carrier);
  if (clearance == kZero) return;
  if (const auto floor = surroundings_.cast(at_, clearance * -2)) go(clearance * (-2 * floor->time));
}

void Slider::carry(Point by, std::uint32_t carrier) {
  for (int leg = 0; leg < 4 && by != kZero; ++leg) {
    const std::optional<Obstacle> obstacle = surroundings_.cast(at_, by, carrier);
    go(by * (obstacle ? obstacle->time : 1));
    if (!obstacle) return;
    rests_.add(obstacle->normal, at_);
    const Surface surface = surface_of(*obstacle, at_);
    move_.on_wall = move_.on_wall || surface == Surface::wall;
    move_.on_ceiling = move_.on_ceiling || surface == Surface::ceiling;
    report(*obstacle);
    by = projected(by * (1 - obstacle->time), obstacle->normal);
  }
}

// Sunk in a floor, a character would meet the hidden sides of its tiles. So it moves as if it were on the surface.
Point Slider::lift_out(Point& wish) {
  if (!surroundings_.is_stuck(at_)) return kZero;
  Rests unused;
  const std::optional<Point> way = find_way_out(finder_, character_.moved(at_), viewpoint_, tolerance_, unused);
  if (!way || *way == kZero) return kZero;
  go(*way);
  const double depth = length(*way);
  const Point normal = *way / depth;
  rests_.add(normal, at_);
  if (depth <= kHealed * std::min(solid_.bounds.size().x, solid_.bounds.size().y) + contact_) return kZero;
  const double left_by_itself = std::clamp(dot(wish, normal), 0.0, depth);
  wish = wish - normal * left_by_itself;
  return normal * (depth - left_by_itself);
}

void Slider::slide(Point wish) {
  Leg leg{wish};
  Jam jam;
  for (int legs = 0; legs < kMostLegs && dot(leg.by, leg.by) > 0; ++legs) {
    const std::optional<Obstacle> obstacle = surroundings_.cast(at_, leg.by);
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
    if (obstacle->corner && !jam.has_sidestepped && length(obstacle->sidestep) <= 3 * tolerance_ && time < 1) {
      jam.has_sidestepped = true;
      at_ = at_ + obstacle->sidestep;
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
    rests_.add(obstacle->normal, at_);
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
  if (solid_.convex.radius() > 0 && dot(ledge.point, up_) - feet(at_) > highest) return false;
  if (dot(by_, up_) > 0 || !floor_below(at_, contact_)) return false;
  const bool is_sheer = dot(ledge.normal, up_) <= 1e-6;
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
  if (const auto ceiling = surroundings_.cast(at_, up_ * lift)) lift *= ceiling->time;
  if (lift <= tolerance_) return std::nullopt;
  const Point top = at_ + up_ * lift, ahead = forward > 0 ? side_ : -side_;
  double room = std::max({tread_for(lift), is_sheer ? 0 : std::abs(forward), contact_});
  if (const auto wall = surroundings_.cast(top, ahead * room); wall && surface_of(*wall, top) != Surface::floor) {
    room *= wall->time;
  } else if (wall) {
    // A ramp starts at the very edge.
    return lift;
  }
  const double drop = lift + contact_;
  const auto floor = floor_below(top + ahead * (is_sheer ? room : std::min(room, std::abs(forward))), drop);
  const double height = floor ? lift - drop * floor->time : 0;
  return height > tolerance_ && room >= tread_for(height) * (1 - 1e-6) ? std::optional(height) : std::nullopt;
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
  rests_.add(floor->normal, at_);
  stand_on(*floor);
}

// A platform may rise past the character's feet before its next move, which must then know where the platform was.
void Slider::look_below() {
  const Bodies& bodies = finder_.bodies;
  const auto may_move = [&](std::uint32_t body) { return !(bodies.flags[body] & flag::kStatic) && !bodies.map(body); };
  Rect reach = solid_.bounds.moved(at_);
  reach.add(reach.moved(up_ * -height_));
  bool is_any_near = false;
  near_bodies().for_each(reach.grown(contact_),
                         [&](std::uint32_t body) { is_any_near = is_any_near || may_move(body); });
  if (!is_any_near) return;
  if (const auto below = surroundings_.cast_at(at_, up_ * -height_, may_move)) {
    move_.footing = {bodies.id(below->body), bodies.pose(below->body), true};
  }
}

Slider::Surface Slider::surface_of(const Obstacle& obstacle, Point at) const {
  if (up_ == kZero) return Surface::wall;
  const double upness = dot(obstacle.normal, up_);
  if (upness >= floor_cosine_) return Surface::floor;
  if (upness <= -floor_cosine_) return Surface::ceiling;
  // A round foot on the edge of a low ledge has a steep normal, but is standing.
  const double top = top_of(obstacle);
  const bool on_edge = solid_.convex.radius() > 0 && upness > 1e-3 && dot(obstacle.point, up_) >= top - tolerance_;
  return on_edge && top - feet(at) <= step_height_ + tolerance_ ? Surface::floor : Surface::wall;
}

std::optional<Obstacle> Slider::floor_below(Point from, double distance) {
  std::optional<Obstacle> below = surroundings_.cast(from, up_ * -distance);
  if (below && surface_of(*below, from - up_ * (distance * below->time)) != Surface::floor) below.reset();
  return below;
}

double Slider::top_of(const Obstacle& obstacle) const {
  const Rect& bounds = obstacle.piece_bounds;
  return dot(up_, {up_.x > 0 ? bounds.max.x : bounds.min.x, up_.y > 0 ? bounds.max.y : bounds.min.y});
}

void Slider::go(Point by) {
  if (by == kZero) return;
  path_[path_length_++] = at_ = at_ + by;
}

void Slider::report(const Obstacle& obstacle) {
  if (move_.hit_count < options_.hits.size()) {
    options_.hits[move_.hit_count] = to_hit(obstacle, viewpoint_, finder_.bodies.id(obstacle.body));
  }
  ++move_.hit_count;
}

void Slider::stand_on(const Obstacle& floor) {
  move_.on_floor = true;
  move_.floor = to_hit(floor, viewpoint_, finder_.bodies.id(floor.body));
  move_.floor.fraction = 1;
  move_.footing = {move_.floor.body, finder_.bodies.pose(floor.body)};
}

}  // namespace carom
