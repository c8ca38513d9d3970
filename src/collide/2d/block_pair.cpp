#include "collide/2d/block_pair.hpp"

#include "geometry/2d/gap.hpp"
#include "geometry/2d/manifold.hpp"

namespace carom {
namespace {

/// Of the pair's size: several times what the floats can be off by.
constexpr float kFloatError = 0x1p-18f;
/// A slower speed along an axis is taken as this, so that times stay finite.
constexpr double kLeastSpeed = 1e-15;

double pace_of(double speed) { return 1 / (std::abs(speed) > kLeastSpeed ? speed : kLeastSpeed); }

}  // namespace

Convex Blocks::piece(int i) const {
  const Point scale{length(frame.x_axis), length(frame.y_axis)};
  const auto [low, high] = rect(i);
  return Convex::rectangle({{low.x * scale.x, low.y * scale.y}, {high.x * scale.x, high.y * scale.y}},
                           {frame.x_axis / scale.x, frame.y_axis / scale.y, frame.origin});
}

BlockPair::BlockPair(const Blocks& a, const Blocks& b, const MaskKernels& kernels, float* room)
    : a_(a), b_(&b), kernels_(kernels) {
  add_axes(a.frame);
  if (cross(axes_[0], b.frame.x_axis) != 0 && dot(axes_[0], b.frame.x_axis) != 0) add_axes(b.frame);
  measure(a.frame(a.bounds), b.frame(b.bounds));
  intervals_a_ = project(a, weights_a_, room);
  intervals_b_ = project(b, weights_b_, room + std::ptrdiff_t{8} * intervals_a_.stride);
}

// Where the piece is round or has more axes than fit, the kernels see a polygon that holds it.
BlockPair::BlockPair(const Blocks& a, const Convex& b, const MaskKernels& kernels, float* room)
    : a_(a), piece_(&b), kernels_(kernels) {
  add_axes(a.frame);
  const auto add = [&](Point direction) {
    const auto is_parallel = [&](Point axis) { return std::abs(cross(axis, direction)) < kLeastSine; };
    if (axis_count_ < kMostAxes && std::none_of(axes_, axes_ + axis_count_, is_parallel)) {
      axes_[axis_count_++] = unit(direction);
    }
  };
  const std::uint32_t step = b.count() / 8 + 1;
  for (std::uint32_t i = 0; i < b.count() && b.count() > 1; i += step) add(b.axis(i));
  if (b.radius() > 0) add(axes_[0] + axes_[1]), add(axes_[0] - axes_[1]);
  if (axis_count_ % 2 == 1) axes_[axis_count_++] = axes_[0];
  measure(a.frame(a.bounds), b.bounds());
  intervals_a_ = project(a, weights_a_, room);
  float* ends = room + std::ptrdiff_t{2} * kMostAxes * intervals_a_.stride;
  intervals_b_ = {ends, 1, 1};
  for (const Point axis : std::span(axes_, static_cast<std::size_t>(axis_count_))) {
    *ends++ = narrow((dot(b.vertex(b.support(-axis)) - centre_, axis) - b.radius()) * per_size_);
    *ends++ = narrow((dot(b.vertex(b.support(axis)) - centre_, axis) + b.radius()) * per_size_);
  }
}

void BlockPair::add_axes(const Frame& frame) {
  const Point axis = unit(frame.x_axis);
  axes_[axis_count_++] = axis, axes_[axis_count_++] = outward(-axis);
}

void BlockPair::measure(const Rect& bounds_a, const Rect& bounds_b) {
  Rect both = bounds_a;
  both.add(bounds_b);
  // A mask's floats are measured from its corner, wherever its solid pixels lie.
  if (!a_.exact) both.add(a_.frame.origin);
  if (b_) both.add(b_->frame.origin);
  centre_ = both.centre();
  size_ = std::max(both.size().x, both.size().y);
  per_size_ = 1 / size_;
}

Intervals BlockPair::project(const Blocks& blocks, Weights* weights, float* ends) const {
  const Point corner = blocks.exact ? blocks.frame(blocks.bounds.min) : blocks.frame.origin;
  const double scale = (blocks.exact ? std::max(blocks.bounds.size().x, blocks.bounds.size().y) : 1) * per_size_;
  Projection projections[kMostAxes];
  for (int k = 0; k < axis_count_; ++k) {
    const Point per_unit{dot(blocks.frame.x_axis, axes_[k]), dot(blocks.frame.y_axis, axes_[k])};
    weights[k] = {per_unit, dot(blocks.frame.origin, axes_[k])};
    projections[k] = {narrow(per_unit.x * scale), narrow(per_unit.y * scale),
                      narrow(dot(corner - centre_, axes_[k]) * per_size_)};
  }
  kernels_.project_blocks(blocks.intervals, {projections, static_cast<std::size_t>(axis_count_)}, ends);
  return Intervals::at(ends, blocks.intervals.count);
}

BlockPair::Span BlockPair::covered(const Rect& rect, const Weights& weights) {
  const Point first{rect.min.x * weights.per_unit.x, rect.min.y * weights.per_unit.y};
  const Point second{rect.max.x * weights.per_unit.x, rect.max.y * weights.per_unit.y};
  return {std::min(first.x, second.x) + std::min(first.y, second.y) + weights.base,
          std::max(first.x, second.x) + std::max(first.y, second.y) + weights.base};
}

BlockPair::Span BlockPair::blocked_span(const Rect& a, const Rect& b, int axis) const {
  const Span of_a = covered(a, weights_a_[axis]), of_b = covered(b, weights_b_[axis]);
  return {of_a.low - of_b.high, of_a.high - of_b.low};
}

double BlockPair::depth_of(int i, int j, Point move) const {
  if (piece_) return -gap_between(a_.piece(i), piece_->moved(move)).distance;
  const Rect a = a_.rect(i), b = b_->rect(j);
  double depth = kInfinity;
  for (int k = 0; k < axis_count_; ++k) {
    const Span span = blocked_span(a, b, k);
    const double along = dot(move, axes_[k]);
    depth = std::min(depth, std::min(span.high - along, along - span.low));
  }
  return depth;
}

double BlockPair::exit_of(int i, int j, Point direction) const {
  if (piece_) {
    const Convex block = a_.piece(i);
    const std::optional<Crossing> crossing = cross_along(block, *piece_, direction);
    if (!crossing) return 0;
    const Convex halfway = piece_->moved(direction * ((crossing->enter + crossing->leave) / 2));
    return penetrates(block, halfway) ? crossing->leave : 0;
  }
  const Rect a = a_.rect(i), b = b_->rect(j);
  double enter = -kInfinity, leave = kInfinity;
  for (int k = 0; k < axis_count_; ++k) {
    const Span span = blocked_span(a, b, k);
    const double speed = dot(direction, axes_[k]);
    if (std::abs(speed) <= kLeastSpeed) {
      if (std::min(span.high, -span.low) <= tolerance()) return 0;
      continue;
    }
    enter = std::max(enter, (speed > 0 ? span.low : span.high) / speed);
    leave = std::min(leave, (speed > 0 ? span.high : span.low) / speed);
  }
  return enter < leave ? leave : 0;
}

int BlockPair::bound_depths(const Intervals& lanes, const Intervals& others, Point move, float* out) const {
  float shifts[kMostAxes];
  for (int k = 0; k < axis_count_; ++k) shifts[k] = narrow(dot(move, axes_[k]) * per_size_);
  return kernels_.deepest_pairs[axis_count_ / 2 - 1](lanes, others, shifts, out);
}

int BlockPair::bound_exits(const Intervals& lanes, const Intervals& others, Point direction, float* out) const {
  float paces[kMostAxes];
  for (int k = 0; k < axis_count_; ++k) paces[k] = narrow(pace_of(dot(direction, axes_[k])));
  return kernels_.last_exits[axis_count_ / 2 - 1](lanes, others, paces, kFloatError, out);
}

// bound(lanes, others, sign, out) runs a kernel, with the move reversed by `sign` when b is in the lanes.
template <class Bound, class Exact>
BlockPair::Found BlockPair::greatest(double least, double enough, const Bound& bound, const Exact& exact) {
  Found best{least, -1, -1};
  // Visits the likeliest, and then any other that could still beat the best.
  const auto for_each_rival = [&](int first, const float* bounds, int count, const auto& visit) {
    const auto floor = [&] { return narrow(best.value * per_size_) - kFloatError; };
    if (bounds[first] <= floor()) return;
    visit(first);
    if (best.value > enough) return;
    float needed = floor();
    for (int i = 0; i < count && best.value <= enough; ++i) {
      if (bounds[i] > needed && i != first) visit(i), needed = floor();
    }
  };
  float rows[Intervals::kMost], columns[Intervals::kMost];
  for_each_rival(bound(intervals_a_, intervals_b_, 1, rows), rows, intervals_a_.count, [&](int i) {
    const auto settle = [&](int j) {
      const double value = exact(i, j);
      if (value > best.value || (value == best.value && i < best.a)) best = {value, i, j};
    };
    if (piece_) return settle(0);
    for_each_rival(bound(intervals_b_, intervals_a_.only(i), -1, columns), columns, intervals_b_.count, settle);
  });
  return best;
}

std::optional<bool> BlockPair::overlaps() {
  float depths[Intervals::kMost];
  const float deepest = depths[bound_depths(intervals_a_, intervals_b_, kZero, depths)];
  if (deepest < -kFloatError) return false;
  if (!piece_) return deepest > kFloatError ? std::optional(true) : std::nullopt;
  const Found found = greatest(
      -kFloatError * size_, kFloatError * size_,
      [&](const Intervals& lanes, const Intervals& others, double, float* out) {
        return bound_depths(lanes, others, kZero, out);
      },
      [&](int i, int j) { return depth_of(i, j, kZero); });
  return found.a < 0 ? std::optional(false) : found.value > kFloatError * size_ ? std::optional(true) : std::nullopt;
}

BlockPair::Found BlockPair::deepest() {
  return greatest(
      -size_, kInfinity,
      [&](const Intervals& lanes, const Intervals& others, double, float* out) {
        return bound_depths(lanes, others, kZero, out);
      },
      [&](int i, int j) { return depth_of(i, j, kZero); });
}

bool BlockPair::blocks(Point move, ExitSearch& search) {
  const Found found = greatest(
      tolerance(), tolerance(),
      [&](const Intervals& lanes, const Intervals& others, double sign, float* out) {
        return bound_depths(lanes, others, move * sign, out);
      },
      [&](int i, int j) { return depth_of(i, j, move); });
  if (found.a >= 0) add_obstacle(found, search);
  return found.a >= 0;
}

void BlockPair::add_obstacle(const Found& pair, ExitSearch& search) const {
  if (piece_) return search.add_pieces(a_.piece(pair.a), *piece_);
  const Rect a = a_.rect(pair.a), b = b_->rect(pair.b);
  for (int k = 0; k < axis_count_; ++k) {
    const Span span = blocked_span(a, b, k);
    search.add_face(axes_[k], span.high), search.add_face(-axes_[k], -span.low);
  }
}

double BlockPair::bound_exit(Point direction) {
  float exits[Intervals::kMost];
  return exits[bound_exits(intervals_a_, intervals_b_, direction, exits)] * size_;
}

double BlockPair::last_exit(Point direction) {
  const auto bound = [&](const Intervals& lanes, const Intervals& others, double sign, float* out) {
    return bound_exits(lanes, others, direction * sign, out);
  };
  return greatest(0, kInfinity, bound, [&](int i, int j) { return exit_of(i, j, direction); }).value;
}

Point BlockPair::point_in(const Found& pair) const {
  // The middle of what two rectangles share along the axes of one of them mostly lies in the other too.
  Span shared[4];
  for (int k = 0; b_ && k < axis_count_; ++k) {
    const Span a = covered(a_.rect(pair.a), weights_a_[k]), b = covered(b_->rect(pair.b), weights_b_[k]);
    shared[k] = {std::max(a.low, b.low), std::min(a.high, b.high)};
  }
  for (int own = 0; b_ && own < axis_count_; own += 2) {
    const auto middle = [&](int k) { return axes_[k] * ((shared[k].low + shared[k].high) / 2); };
    const Point point = middle(own) + middle(own + 1);
    const auto holds = [&](int k) {
      return dot(point, axes_[k]) >= shared[k].low && dot(point, axes_[k]) <= shared[k].high;
    };
    if (axis_count_ == 2 || (holds(2 - own) && holds(3 - own))) return point;
  }
  return penetration_of(a_.piece(pair.a), piece_ ? *piece_ : b_->piece(pair.b)).point;
}

}  // namespace carom
