// Between four whole-pixel placings of b that are all clear of a, every placing is clear. So the shortest way out
// is the nearest point of such a free square. Placings are found a row of 64 at a time, nearest rows first.
#include "mask/mask_mask.hpp"
#include "shapes/gap.hpp"

namespace carom {
namespace {

// How far b may move, in pixels: a word holds the placings to both sides, with room for a square beyond.
constexpr int kReach = 29;
constexpr int kCentreBit = 31;

// The solid runs of the part of a mask that the other can reach.
class RunTable {
 public:
  // False if they do not fit.
  bool fill(const MaskData& mask, const MaskData& other, Point other_corner) {
    const auto reachable = [](double corner, int other_size, int size) {
      return Run{floor_within(corner - kCentreBit - 1, 0, size),
                 ceil_within(corner + other_size + kCentreBit + 1, 0, size)};
    };
    const Run columns = reachable(other_corner.x, other.width, mask.width);
    rows_ = reachable(other_corner.y, other.height, mask.height);
    if (rows_.end - rows_.begin > kMaxRows) return false;
    int count = 0;
    for (int row = rows_.begin; row < rows_.end; ++row) {
      starts_[row - rows_.begin] = count;
      if (!mask.for_each_run(row, columns, [&](Run run) { return runs_[count] = run, ++count < kMaxRuns; }))
        return false;
    }
    starts_[rows_.end - rows_.begin] = count;
    return true;
  }

  // Calls visit(row, run, other_run) for each run of this row and each of the other's that lies on it.
  template <class Visit>
  void for_each_pair(const RunTable& other, int other_top, const Visit& visit) const {
    const int end = std::min(rows_.end, other.rows_.end + other_top);
    for (int row = std::max(rows_.begin, other.rows_.begin + other_top); row < end; ++row) {
      for (const Run run : runs(row)) {
        for (const Run other_run : other.runs(row - other_top)) visit(row, run, other_run);
      }
    }
  }

 private:
  static constexpr int kMaxRows = 512, kMaxRuns = 1024;

  std::span<const Run> runs(int row) const {
    const int* start = &starts_[row - rows_.begin];
    return {&runs_[start[0]], static_cast<std::size_t>(start[1] - start[0])};
  }

  Run rows_;
  int starts_[kMaxRows + 1];
  Run runs_[kMaxRuns];
};

class GridSearch {
 public:
  explicit GridSearch(Point offset)
      : offset_(offset),
        base_{static_cast<int>(std::floor(offset.x)), static_cast<int>(std::floor(offset.y))},
        part_{offset.x - base_.x, offset.y - base_.y} {}

  std::optional<Meeting> run(const MaskData& a, const MaskData& b) {
    if (!a_.fill(a, b, offset_) || !b_.fill(b, a, -offset_)) return std::nullopt;
    const std::uint64_t level = clear_placings(0);
    // On a whole row b can slide along a flush edge, which needs no room above or below.
    if (part_.y == 0) offer(level & level >> 1, 0);
    std::uint64_t upper = level, lower = level;
    for (int step = 0; step <= kReach; ++step) {
      const double down = std::max(0.0, step - part_.y), up = step + part_.y;
      if (std::min(down * down, up * up) > best_squared_) break;
      if (down * down <= best_squared_) offer_band(lower, step + 1, down);
      if (up * up <= best_squared_) offer_band(upper, -step - 1, -up);
    }
    if (best_squared_ > kReach * kReach || best_squared_ == 0) return std::nullopt;
    const double depth = std::sqrt(best_squared_);
    return Meeting{best_ / depth, depth, shared_point()};
  }

 private:
  // Bit i: whether b is clear of a with its corner at base + (i - kCentreBit, step).
  std::uint64_t clear_placings(int step) const {
    std::uint64_t blocked = 0;
    const int zero = kCentreBit - base_.x;
    a_.for_each_pair(b_, base_.y + step, [&](int, Run run, Run other) {
      blocked |= low_bits(run.end - other.begin + zero) & ~low_bits(run.begin - other.end + 1 + zero);
    });
    return ~blocked;
  }

  // The band between the row of placings last seen on one side, which it updates, and the next one out.
  void offer_band(std::uint64_t& last_row, int step, double y) {
    const std::uint64_t next_row = clear_placings(step), both = last_row & next_row;
    last_row = next_row;
    offer(both & both >> 1, y);
    if (part_.x == 0 && (both >> kCentreBit & 1) != 0) offer_move({0, y});
  }

  // Bit i of `spans`: every placing from column i to column i + 1 is clear, after moving by `y`.
  void offer(std::uint64_t spans, double y) {
    if (const std::uint64_t right = spans >> kCentreBit; right != 0) {
      offer_move({std::max(0.0, std::countr_zero(right) - part_.x), y});
    }
    if (const std::uint64_t left = spans << (kWordBits - kCentreBit); left != 0) {
      offer_move({-(std::countl_zero(left) + part_.x), y});
    }
  }

  void offer_move(Point move) {
    const double squared = dot(move, move);
    if (is_shorter(squared, move, best_squared_, best_)) best_squared_ = squared, best_ = move;
  }

  // The centre of the shared rectangle that lies nearest the middle of them all.
  Point shared_point() const {
    const auto for_each_shared = [&](const auto& visit) {
      for (int spill = 0; spill <= (part_.y > 0 ? 1 : 0); ++spill) {
        a_.for_each_pair(b_, base_.y + spill, [&](int row, Run run, Run other) {
          const double left = std::max<double>(run.begin, other.begin + offset_.x);
          const double right = std::min<double>(run.end, other.end + offset_.x);
          if (left < right) visit(Point{(left + right) / 2, row + (spill == 1 ? part_.y : 1 + part_.y) / 2});
        });
      }
    };
    Rect all;
    for_each_shared([&](Point centre) { all.add(centre); });
    const Point middle = all.centre();
    Point nearest = offset_;
    double least = kInfinity;
    for_each_shared([&](Point centre) {
      const double squared = dot(centre - middle, centre - middle);
      if (squared < least) least = squared, nearest = centre;
    });
    return nearest;
  }

  Point offset_;
  Pixel base_;
  Point part_;
  RunTable a_, b_;
  Point best_{0, 0};
  double best_squared_ = kInfinity;
};

}  // namespace

std::optional<Meeting> meeting_on_grid(const MaskData& a, const MaskData& b, Point offset) {
  return GridSearch(offset).run(a, b);
}

}  // namespace carom
