// Trees of pointers wait mostly on memory. They run far quicker if neighbours are stored and visited together.
#pragma once
#include <numeric>

#include "boxes.hpp"
#include "peers/pair_finder.hpp"

namespace carom::bench {

/// For filling a tree that does not balance itself, and would grow deep if neighbours came one after another.
template <class Visit>
void for_each_scattered(std::size_t count, const Visit& visit) {
  constexpr std::uint32_t kStride = 256;
  for (std::uint32_t first = 0; first < kStride; ++first) {
    for (std::uint32_t i = first; i < count; i += kStride) visit(i);
  }
}

/// Gives a finder the boxes numbered by where they started.
template <class Finder, class Box>
class InSpatialOrder final : public PairFinder<Box> {
 public:
  InSpatialOrder(const MovingBoxes<Box>& start, int setting)
      : order_(start.boxes.size()), boxes_(order_.size()), velocities_(start.velocities.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    sort_by_halves(start.boxes, std::span(order_).first(velocities_.size()));
    sort_by_halves(start.boxes, std::span(order_).subspan(velocities_.size()));
    for (std::size_t i = 0; i < order_.size(); ++i) boxes_[i] = start.boxes[order_[i]];
    finder_ = std::make_unique<Finder>(gather(start), setting);
  }

  std::span<const IndexPair> find_pairs(const MovingBoxes<Box>& now) override {
    const std::span<const IndexPair> found = finder_->find_pairs(gather(now));
    pairs_.resize(found.size());
    for (std::size_t i = 0; i < found.size(); ++i) pairs_[i] = {order_[found[i].a], order_[found[i].b]};
    return pairs_;
  }

 private:
  static void sort_by_halves(std::span<const Box> boxes, std::span<std::uint32_t> order) {
    if (order.size() <= 8) return;
    Box all = boxes[order[0]];
    for (std::size_t i = 0; i < order.size(); i += 1 + order.size() / 64) all = around(all, boxes[order[i]]);
    const auto sides = coordinates(all.max - all.min);
    const auto axis = static_cast<std::size_t>(std::max_element(sides.begin(), sides.end()) - sides.begin());
    const std::span<std::uint32_t> upper = order.subspan(order.size() / 2);
    std::nth_element(order.begin(), upper.begin(), order.end(), [&](std::uint32_t a, std::uint32_t b) {
      return coordinates(boxes[a].min)[axis] < coordinates(boxes[b].min)[axis];
    });
    sort_by_halves(boxes, order.first(order.size() / 2));
    sort_by_halves(boxes, upper);
  }

  MovingBoxes<Box> gather(const MovingBoxes<Box>& now) {
    for (std::size_t i = 0; i < velocities_.size(); ++i) {
      boxes_[i] = now.boxes[order_[i]];
      velocities_[i] = now.velocities[order_[i]];
    }
    return {boxes_, velocities_};
  }

  std::vector<std::uint32_t> order_;
  std::vector<Box> boxes_;
  std::vector<decltype(Box::min)> velocities_;
  std::unique_ptr<Finder> finder_;
  std::vector<IndexPair> pairs_;
};

}  // namespace carom::bench
