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
      const auto add = [&](Run run) { return runs_[count] = run, row_of_[count] = row, ++count < kMaxRuns; };
      if (!mask.for_each_run(row, columns, add)) return false;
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

  Run rows() const { return rows_; }
  /// The runs of any rows, and the row of each.
  std::pair<std::span<const Run>, const int*> runs(Run rows) const {
    const auto start = [&](int row) { return starts_[std::max(std::min(row, rows_.end) - rows_.begin, 0)]; };
    const int first = start(rows.begin);
    return {{runs_ + first, static_cast<std::size_t>(start(rows.end) - first)}, row_of_ + first};
  }
  std::span<const Run> runs(int row) const {
    const int* start = &starts_[row - rows_.begin];
    return {&runs_[start[0]], static_cast<std::size_t>(start[1] - start[0])};
  }

 private:
  static constexpr int kMaxRows = 512, kMaxRuns = 1024;

  Run rows_;
  int starts_[kMaxRows + 1];
  Run runs_[kMaxRuns];
  int row_of_[kMaxRuns];
};

// The same runs as layers: the first of each row, then the second, and so on. A vector takes several rows of a layer.
class RunLayers {
 public:
  // False if they do not fit.
  bool fill(const RunTable& table) {
    top_ = table.rows().begin;
    stride_ = table.rows().end - top_ + kSteps;
    count_ = 0;
    std::fill_n(begins_, kSteps, RunLayer::kNone), std::fill_n(ends_, kSteps, RunLayer::kNone);
    const auto [runs, rows] = table.runs(table.rows());
    for (std::size_t i = 0, layer = 0; i < runs.size(); ++i) {
      layer = i > 0 && rows[i] == rows[i - 1] ? layer + 1 : 0;
      const int start = start_of(layer);
      if (layer == count_) {
        if (layer == kMaxLayers || start + stride_ > kMaxSlots) return false;
        std::fill_n(begins_ + start, stride_, RunLayer::kNone), std::fill_n(ends_ + start, stride_, RunLayer::kNone);
        used_[count_++].begin = rows[i];
      }
      begins_[start + rows[i] - top_] = runs[i].begin, ends_[start + rows[i] - top_] = runs[i].end;
      used_[layer].end = rows[i] + 1;
    }
    return true;
  }

  // With the other's top on each of kSteps rows from `other_top` on.
  Placings blocked_by(const RunTable& other, int other_top, int zero, const MaskKernels& kernels) const {
    Placings blocked{};
    for (std::size_t layer = 0; layer < count_; ++layer) {
      const auto [runs, rows] = other.runs({used_[layer].begin - other_top - kSteps + 1, used_[layer].end - other_top});
      kernels.block_placings({begins_ + start_of(layer), ends_ + start_of(layer)}, runs, rows, other_top - top_, zero,
                             blocked);
    }
    return blocked;
  }

 private:
  static constexpr int kSteps = RunLayer::kSteps, kMaxSlots = 768;
  static constexpr std::size_t kMaxLayers = 8;

  int start_of(std::size_t layer) const { return kSteps + static_cast<int>(layer) * stride_; }

  int top_, stride_;
  std::size_t count_;
  Run used_[kMaxLayers];
  std::int32_t begins_[kMaxSlots], ends_[kMaxSlots];
};

class GridSearch {
 public:
  GridSearch(Point offset, const MaskKernels& kernels)
      : kernels_(kernels),
        offset_(offset),
        base_{static_cast<int>(std::floor(offset.x)), static_cast<int>(std::floor(offset.y))},
        part_{offset.x - base_.x, offset.y - base_.y} {}

  std::optional<Meeting> run(const MaskData& a, const MaskData& b) {
    if (!a_.fill(a, b, offset_) || !b_.fill(b, a, -offset_)) return std::nullopt;
    is_layered_ = layers_.fill(a_);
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
  // The last two bits lie beyond reach, and are never set.
  std::uint64_t clear_placings(int step) {
    std::uint64_t blocked = ~low_bits(2 * Placings::kHalf);
    const int zero = kCentreBit - base_.x;
    if (!is_layered_) {
      a_.for_each_pair(b_, base_.y + step, [&](int, Run run, Run other) {
        blocked |= low_bits(run.end - other.begin + zero) & ~low_bits(run.begin - other.end + 1 + zero);
      });
      return ~blocked;
    }
    // Steps are asked for outward from 0, so each side keeps only its latest block.
    const int within = step & (RunLayer::kSteps - 1);
    Placings& block = blocks_[step < 0 ? 0 : 1];
    if (within == (step < 0 ? RunLayer::kSteps - 1 : 0)) {
      block = layers_.blocked_by(b_, base_.y + step - within, zero, kernels_);
    }
    return ~(blocked | block.low[within] | std::uint64_t{block.high[within]} << Placings::kHalf);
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
    constexpr std::size_t kMostKept = 128;
    Point kept[kMostKept];
    std::size_t count = 0;
    Rect all;
    for_each_shared([&](Point centre) { all.add(centre), kept[count++ % kMostKept] = centre; });
    const Point middle = all.centre();
    Point nearest = offset_;
    double least = kInfinity;
    const auto offer_point = [&](Point centre) {
      const double squared = dot(centre - middle, centre - middle);
      if (squared < least) least = squared, nearest = centre;
    };
    if (count <= kMostKept) {
      std::for_each(kept, kept + count, offer_point);
    } else {
      for_each_shared(offer_point);
    }
    return nearest;
  }

  const MaskKernels& kernels_;
  Point offset_;
  Pixel base_;
  Point part_;
  RunTable a_, b_;
  RunLayers layers_;
  bool is_layered_ = false;
  Placings blocks_[2];
  Point best_{0, 0};
  double best_squared_ = kInfinity;
};

}  // namespace

std::optional<Meeting> meeting_on_grid(const MaskData& a, const MaskData& b, Point offset, const MaskKernels& kernels) {
  return GridSearch(offset, kernels).run(a, b);
}

}  // namespace carom
