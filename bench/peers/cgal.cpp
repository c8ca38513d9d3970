#include <CGAL/box_intersection_d.h>

#include "peers/pair_finder.hpp"

namespace carom::bench {
namespace {

struct CgalBox {
  using NT = float;
  using ID = std::uint32_t;

  static constexpr int dimension() { return 2; }
  float min_coord(int axis) const { return min[axis]; }
  float max_coord(int axis) const { return max[axis]; }
  ID id() const { return index; }

  float min[2], max[2];
  ID index;
};

/// Boxes by value, in floats, and left in the order to which CGAL sorted them in the last frame.
class CgalBoxes final : public PairFinder<Bounds> {
 public:
  CgalBoxes(const MovingBoxes<Bounds>& start, int cutoff) : cutoff_(cutoff), boxes_(start.boxes.size()) {
    for (std::uint32_t i = 0; i < boxes_.size(); ++i) boxes_[i].index = i;
  }

  std::span<const IndexPair> find_pairs(const MovingBoxes<Bounds>& now) override {
    for (CgalBox& box : boxes_) {
      const auto [min, max] = now.boxes[box.index];
      box = {{min.x, min.y}, {max.x, max.y}, box.index};
    }
    pairs_.clear();
    const auto keep = [this](const CgalBox& a, const CgalBox& b) { pairs_.push_back({a.index, b.index}); };
    CGAL::box_self_intersection_d(boxes_.begin(), boxes_.end(), keep, cutoff_);
    return pairs_;
  }

 private:
  std::ptrdiff_t cutoff_;
  std::vector<CgalBox> boxes_;
  std::vector<IndexPair> pairs_;
};

}  // namespace

std::vector<Tuning<Bounds>> cgal_tunings() {
  std::vector<Tuning<Bounds>> tunings;
  add_tunings<CgalBoxes>(tunings, "cutoff", {100, 300, 1000, 3000, 10000, 30000});
  return tunings;
}

}  // namespace carom::bench
