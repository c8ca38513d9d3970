// Takes out corners one by one, those that cost the least error first (after Visvalingam and Whyatt). A corner goes
// only if the triangle that it cuts off holds no other, so no ring ever passes over another, or over itself.
#include <tuple>

#include "destruction/pixel_rings.hpp"
#include "geometry/2d/orientation.hpp"

namespace carom {
namespace {

class RingSimplifier {
 public:
  RingSimplifier(PixelRings& traced, double max_error)
      : traced_(traced),
        corners_(traced.corners),
        max_error_(max_error),
        first_next_(corners_.allocator()),
        heap_(corners_.allocator()) {}

  bool run() {
    if (!first_next_.reserve(corners_.size()) || !heap_.reserve(2 * corners_.size())) return false;
    for (const Corner& corner : corners_) first_next_.push_reserved(corner.next);
    for (std::uint32_t i = 0; i < corners_.size(); ++i) offer(i);
    while (!heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), Later());
      const Cut cut = heap_.back();
      heap_.pop();
      Corner& corner = corners_[cut.corner];
      if (corner.previous != cut.from || corner.next != cut.to || !is_free(cut)) continue;
      corners_[cut.from].next = cut.to, corners_[cut.to].previous = cut.from;
      corner.next = kGone;
      if (std::uint32_t& known = traced_.rings[traced_.ring_of[cut.corner]].corner; known == cut.corner) known = cut.to;
      offer(cut.from), offer(cut.to);
    }
    return true;
  }

 private:
  using Corner = PixelRings::Corner;
  static constexpr std::uint32_t kGone = ~0u;

  /// It stands only while the corner has these neighbours.
  struct Cut {
    /// Both squared. Of equal errors the shortest goes first, so that a long staircase is halved and halved again.
    float error, length;
    std::uint32_t corner, from, to;
  };
  struct Later {
    bool operator()(const Cut& a, const Cut& b) const {
      return std::tie(a.error, a.length, a.corner, a.from, a.to) > std::tie(b.error, b.length, b.corner, b.from, b.to);
    }
  };

  static Point point_of(const Corner& corner) { return {1.0 * corner.x, 1.0 * corner.y}; }

  // The error is that of the furthest of all the corners that the new edge would stand for.
  void offer(std::uint32_t index) {
    const std::uint32_t from = corners_[index].previous, to = corners_[index].next;
    const Point start = point_of(corners_[from]), edge = point_of(corners_[to]) - start;
    const double squared = dot(edge, edge);
    // Times `squared`, which keeps it a whole number.
    double worst = 0;
    for (std::uint32_t i = first_next_[from]; i != to; i = first_next_[i]) {
      const Point point = point_of(corners_[i]) - start;
      const double along = dot(point, edge), past = std::max({-along, along - squared, 0.0}),
                   aside = cross(point, edge);
      worst = std::max(worst, aside * aside + past * past);
      if (worst > max_error_ * max_error_ * squared) return;
    }
    if (squared == 0) return;
    heap_.push_reserved({narrow(worst / squared), narrow(squared), index, from, to});
    std::push_heap(heap_.begin(), heap_.end(), Later());
  }

  // Both among the pixels and among the floats that the polygon will have.
  bool is_in_triangle(const Corner& point, const Corner& a, const Corner& b, const Corner& c) const {
    const auto holds = [&](const auto& place) {
      const Vec2 p = place(point);
      const int sides[] = {orientation(place(a), place(b), p), orientation(place(b), place(c), p),
                           orientation(place(c), place(a), p)};
      return std::min({sides[0], sides[1], sides[2]}) >= 0 || std::max({sides[0], sides[1], sides[2]}) <= 0;
    };
    return holds([](const Corner& it) { return narrow(point_of(it)); }) ||
           holds([&](const Corner& it) { return traced_.place_of(it); });
  }

  bool is_free(const Cut& cut) const {
    const Corner &from = corners_[cut.from], &corner = corners_[cut.corner], &to = corners_[cut.to];
    const Point start = point_of(from), end = point_of(to), edge = end - start;
    const int left = std::min({from.x, corner.x, to.x}), right = std::max({from.x, corner.x, to.x});
    // On each line, only the corners as near the new edge as this one is.
    const double reach = edge.y == 0 ? kInfinity : std::abs(cross(point_of(corner) - start, edge) / edge.y) + 1;
    for (int y = std::min({from.y, corner.y, to.y}); y <= std::max({from.y, corner.y, to.y}); ++y) {
      const double middle = edge.y == 0 ? 0 : start.x + edge.x * (y - start.y) / edge.y;
      const Corner* const line_end = corners_.data() + traced_.line_starts[static_cast<std::size_t>(y) + 1];
      const Corner* const line = corners_.data() + traced_.line_starts[static_cast<std::size_t>(y)];
      const Corner* other =
          std::partition_point(line, line_end, [&](const Corner& it) { return it.x < left || it.x < middle - reach; });
      for (; other != line_end && other->x <= right && other->x <= middle + reach; ++other) {
        if (other->next == kGone || other == &corner || point_of(*other) == end) continue;
        // Rings may touch at the new edge's ends, but none may already run between the two.
        const bool blocks = point_of(*other) == start
                                ? point_of(corners_[other->next]) == end || point_of(corners_[other->previous]) == end
                                : is_in_triangle(*other, from, corner, to);
        if (blocks) return false;
      }
    }
    return true;
  }

  PixelRings& traced_;
  Array<Corner>& corners_;
  double max_error_;
  /// As the corners were traced.
  Array<std::uint32_t> first_next_;
  /// Each cut that is made takes one entry and adds two.
  Array<Cut> heap_;
};

}  // namespace

bool PixelRings::simplify(double max_error) { return RingSimplifier(*this, max_error).run(); }

}  // namespace carom
