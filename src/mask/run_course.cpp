#include "mask/run_course.hpp"

namespace carom {

bool RunCourse::survey(const PlacedMask& mask, const Convex& convex, double range) {
  if (convex.thin() || convex.count() > kMostAxes - 4) return false;
  to_mask_ = mask.frame.inverse();
  const Convex local = convex.mapped(to_mask_);
  // Rotations are not quite rigid, which the range and the radius must allow for.
  const Rect window = local.bounds().grown(1.001 * range + 0.001 * local.radius());
  const Rect image = mask.rect({0, mask.data.width}, {0, mask.data.height});
  const double doubt = 1e-10 * (window.magnitude() + image.magnitude() + length(mask.frame.origin));
  const double radius = local.radius();
  if (radius > 0 && radius < 1e3 * doubt) return false;
  range_ = range;
  // Along the eight directions of the compass, 0.92 gives an octagon within the circle.
  inner_pad_ = 0.92 * radius - doubt, outer_pad_ = 1.001 * radius + doubt;

  const Run columns{floor_within(window.min.x / mask.pixel.x - 1, 0, mask.data.width),
                    ceil_within(window.max.x / mask.pixel.x + 1, 0, mask.data.width)};
  const int last_row = ceil_within(window.max.y / mask.pixel.y + 1, 0, mask.data.height);
  double middle_x[kMostRuns], middle_y[kMostRuns], half_x[kMostRuns];
  runs_ = 0;
  for (int row = floor_within(window.min.y / mask.pixel.y - 1, 0, mask.data.height); row < last_row; ++row) {
    const bool fits = mask.data.for_each_run(row, columns, [&](Run run) {
      const Rect rect = mask.rect(run, {row, row + 1});
      middle_x[runs_] = rect.centre().x, middle_y[runs_] = rect.centre().y, half_x[runs_] = rect.size().x / 2;
      return ++runs_ < kMostRuns;
    });
    if (!fits) return false;
  }

  bool is_stout = std::min(mask.pixel.x, mask.pixel.y) > 1e3 * doubt;
  axis_count_ = 0;
  const auto add_axis = [&](Point direction) {
    const auto is_opposite = [&](const Axis& axis) { return axis.direction == -direction; };
    if (std::any_of(axes_, axes_ + axis_count_, is_opposite)) return;
    double low = kInfinity, high = -kInfinity;
    for (std::uint32_t i = 0; i < local.count(); ++i) {
      low = std::min(low, dot(local.vertex(i), direction)), high = std::max(high, dot(local.vertex(i), direction));
    }
    is_stout = is_stout && high - low + radius > 1e3 * doubt;
    Axis& axis = axes_[axis_count_++];
    axis.direction = direction;
    const double middle = (low + high) / 2, reach = (high - low + std::abs(direction.y) * mask.pixel.y) / 2;
    for (std::size_t i = 0; i < runs_; ++i) {
      axis.ahead[i] = middle_x[i] * direction.x + middle_y[i] * direction.y - middle;
      axis.reach[i] = half_x[i] * std::abs(direction.x) + reach;
    }
  };
  add_axis({1, 0}), add_axis({0, 1});
  if (radius > 0) add_axis(unit({1, 1})), add_axis(unit({1, -1}));
  for (std::uint32_t i = 0; i < local.count() && local.count() > 1; ++i) {
    const Point edge = local.vertex(local.next(i)) - local.vertex(i);
    if (std::abs(edge.x) + std::abs(edge.y) < 1e3 * doubt) return false;
    add_axis(local.axis(i));
  }
  return is_stout;
}

void RunCourse::find_spans(double pad, Spans& spans) const {
  const std::size_t count = runs_;
  std::fill_n(spans.enter, count, -kInfinity), std::fill_n(spans.leave, count, kInfinity);
  for (const Axis& axis : std::span(axes_, axis_count_)) {
    const double speed = dot(axis.direction, way_), sign = speed < 0 ? -1 : 1;
    const double pace = 1 / std::max(std::abs(speed), 1e-30);
    for (std::size_t i = 0; i < count; ++i) {
      const double ahead = axis.ahead[i] * sign, reach = axis.reach[i] + pad;
      const double enter = (ahead - reach) * pace, leave = (ahead + reach) * pace;
      const double latest = spans.enter[i], earliest = spans.leave[i];
      spans.enter[i] = enter > latest ? enter : latest;
      spans.leave[i] = leave < earliest ? leave : earliest;
    }
  }
}

bool RunCourse::set_out(Point direction, double limit) {
  way_ = to_mask_.rotate(direction);
  find_spans(inner_pad_, inner_);
  for (double reached = 0, before = -1; reached > before;) {
    before = reached;
    for (std::size_t i = 0; i < runs_; ++i) {
      reached = std::max(reached, std::min(inner_.leave[i], std::copysign(kInfinity, before - inner_.enter[i])));
    }
    if (reached > limit) return true;
  }
  find_spans(outer_pad_, outer_);
  return false;
}

std::optional<bool> RunCourse::is_in_at(double distance) const {
  const auto is_within = [&](const Spans& spans) {
    double deepest = -kInfinity;
    for (std::size_t i = 0; i < runs_; ++i) {
      deepest = std::max(deepest, std::min(distance - spans.enter[i], spans.leave[i] - distance));
    }
    return deepest >= 0;
  };
  if (is_within(inner_)) return true;
  if (distance <= range_ && !is_within(outer_)) return false;
  return std::nullopt;
}

}  // namespace carom
