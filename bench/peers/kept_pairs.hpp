// How an engine gets the most from a dynamic tree: fat boxes, a kept list of their pairs, and sleep.
#pragma once
#include "boxes.hpp"
#include "peers/pair_finder.hpp"

namespace carom::bench {

/// Each box is stretched by a lead of so many frames of its velocity, and only one that leaves its fat box goes back to
/// the tree. A Tree is made from the fat boxes, and has move(index, box) and for_each_touching(box, visit).
template <class Tree, class Box>
class KeptPairs final : public PairFinder<Box> {
 public:
  KeptPairs(const MovingBoxes<Box>& start, int frames_ahead)
      : frames_ahead_(static_cast<float>(frames_ahead)),
        fat_(first_fat_boxes(start, frames_ahead)),
        escaped_(fat_.size()),
        tree_(fat_) {
    for (std::uint32_t a = 0; a < fat_.size(); ++a) {
      const bool asleep = a >= start.velocities.size();
      tree_.for_each_touching(fat_[a], [&](std::uint32_t b) {
        if (a < b && (!asleep || touch(fat_[a], fat_[b]))) (asleep ? touching_ : near_).push_back({a, b});
      });
    }
    sleeping_pairs_ = touching_.size();
  }

  std::span<const IndexPair> find_pairs(const MovingBoxes<Box>& now) override {
    move_escaped(now);
    renew_near_pairs();
    if (touching_.size() < sleeping_pairs_ + near_.size()) touching_.resize(sleeping_pairs_ + 2 * near_.size());
    std::size_t found = sleeping_pairs_;
    for (const IndexPair pair : near_) {
      touching_[found] = pair;
      found += touch(now.boxes[pair.a], now.boxes[pair.b]) ? 1 : 0;
    }
    return {touching_.data(), found};
  }

 private:
  static Box stretched(const Box& box, decltype(Box::min) velocity, float behind, float ahead) {
    return around(Box{box.min - velocity * behind, box.max - velocity * behind},
                  Box{box.min + velocity * ahead, box.max + velocity * ahead});
  }

  // Of all ages, as after a long run. Else the first frames would be free.
  static std::vector<Box> first_fat_boxes(const MovingBoxes<Box>& start, int frames_ahead) {
    std::vector<Box> fat(start.boxes.begin(), start.boxes.end());
    for (std::size_t i = 0; i < start.velocities.size(); ++i) {
      const int age = static_cast<int>(i) % (frames_ahead + 1);
      fat[i] = stretched(fat[i], start.velocities[i], static_cast<float>(age), static_cast<float>(frames_ahead - age));
    }
    return fat;
  }

  void move_escaped(const MovingBoxes<Box>& now) {
    moved_.clear();
    for (std::uint32_t i = 0; i < now.velocities.size(); ++i) {
      escaped_[i] = holds(fat_[i], now.boxes[i]) ? 0 : 1;
      if (escaped_[i] == 0) continue;
      fat_[i] = stretched(now.boxes[i], now.velocities[i], 0, frames_ahead_);
      tree_.move(i, fat_[i]);
      moved_.push_back(i);
    }
  }

  void renew_near_pairs() {
    std::erase_if(near_, [&](IndexPair pair) { return (escaped_[pair.a] | escaped_[pair.b]) != 0; });
    for (const std::uint32_t a : moved_) {
      tree_.for_each_touching(fat_[a], [&](std::uint32_t b) {
        if (a < b || escaped_[b] == 0) near_.push_back({a, b});
      });
    }
  }

  float frames_ahead_;
  std::vector<Box> fat_;
  std::vector<std::uint8_t> escaped_;
  Tree tree_;
  std::vector<std::uint32_t> moved_;
  std::vector<IndexPair> near_;
  /// Begins with the pairs of sleeping boxes.
  std::vector<IndexPair> touching_;
  std::size_t sleeping_pairs_ = 0;
};

}  // namespace carom::bench
