#include "collide/2d/corridor.hpp"

namespace carom {
namespace {

// Long enough to be worth the setting up, and short enough to hold few pieces.
double first_stride(const Placed& target, const Rect& bounds) {
  const ShapeTraits traits = traits_of(target.shape);
  return traits.is_pixels ? 16 * traits.finest_pixel : std::min(largest(bounds.size()) / 4, 3 * traits.finest_cell);
}

}  // namespace

Corridor::Corridor(const Convex& moving, Point by, double margin)
    : by_(by), distance_(length(by)), bounds_(moving.bounds()) {
  margin += kSearchMargin * (bounds_.magnitude() + distance_);
  bounds_ = bounds_.grown(margin);
  if (distance_ > 0) frame_ = {by / distance_, -outward(by) / distance_};
  for (std::uint32_t i = 0; i < moving.count(); ++i) {
    oriented_.add(Point{dot(moving.vertex(i), frame_.x_axis), dot(moving.vertex(i), frame_.y_axis)});
  }
  oriented_ = oriented_.grown(moving.radius() + margin);
}

Convex Corridor::stretch(double begin, double end) const {
  Rect upright = bounds_.moved(by_ * begin), slanted = oriented_;
  upright.add(bounds_.moved(by_ * end));
  slanted.min.x += distance_ * begin;
  slanted.max.x += distance_ * end;
  const auto area = [](const Rect& rect) { return rect.size().x * rect.size().y; };
  return area(upright) <= area(slanted) ? Convex::rectangle(upright) : Convex::rectangle(slanted, frame_);
}

void Corridor::walk(const Placed& target, const double& limit, FunctionRef<void(const Convex&)> visit) const {
  if (is_one_piece(target.shape) || distance_ == 0) return visit(stretch(0, limit));
  const std::optional<Convex> cover = cover_of(target);
  if (!cover) return;
  const Rect bounds = cover->bounds(), moves{bounds.min - bounds_.max, bounds.max - bounds_.min};
  double begin = 0, end = limit;
  const auto clip = [&](double low, double high, double speed) {
    if (speed == 0 && (low > 0 || high < 0)) end = -1;
    if (speed == 0) return;
    begin = std::max(begin, std::min(low / speed, high / speed));
    end = std::min(end, std::max(low / speed, high / speed));
  };
  clip(moves.min.x, moves.max.x, by_.x);
  clip(moves.min.y, moves.max.y, by_.y);
  const Point size = bounds_.size();
  // Strides grow, so that a long way takes few, and the last costs about as much as all before it.
  double stride = std::max(std::max({first_stride(target, bounds), size.x, size.y}) / distance_, kHair);
  for (; begin <= std::min(end, limit); stride *= 1.5) {
    const double next = std::min({begin + stride, end, limit});
    visit(stretch(begin, next));
    if (next >= std::min(end, limit)) return;
    begin = next;
  }
}

}  // namespace carom
