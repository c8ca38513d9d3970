// Other people's ways to find the pairs among moving boxes. `Box` is Bounds or Bounds3.
#pragma once
#include <carom/batch.hpp>
#include <carom/geometry3.hpp>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace carom::bench {

template <class Box>
struct MovingBoxes {
  std::span<const Box> boxes;
  /// In units a frame, of the first so many. The rest never move, and a peer may put them to sleep.
  std::span<const decltype(Box::min)> velocities;
};

template <class Box>
class PairFinder {
 public:
  PairFinder() = default;
  PairFinder(const PairFinder&) = delete;
  PairFinder& operator=(const PairFinder&) = delete;
  virtual ~PairFinder() = default;

  /// One frame's work: every pair of boxes that touch, once.
  virtual std::span<const IndexPair> find_pairs(const MovingBoxes<Box>& now) = 0;
};

/// One way to set a peer up.
template <class Box>
struct Tuning {
  std::string name;
  std::function<std::unique_ptr<PairFinder<Box>>(const MovingBoxes<Box>&)> make;
};

/// Adds a tuning for each value, which is passed to the finder's constructor.
template <class Finder, class Box>
void add_tunings(std::vector<Tuning<Box>>& tunings, const std::string& name, std::initializer_list<int> values) {
  for (const int value : values) {
    tunings.push_back({name + " " + std::to_string(value),
                       [value](const MovingBoxes<Box>& start) { return std::make_unique<Finder>(start, value); }});
  }
}

std::vector<Tuning<Bounds>> box2d_tunings();
std::vector<Tuning<Bounds>> bullet_tunings();
std::vector<Tuning<Bounds3>> bullet_tunings3();
std::vector<Tuning<Bounds>> cgal_tunings();
std::vector<Tuning<Bounds>> chipmunk_tunings();
std::vector<Tuning<Bounds>> quadtree_tunings();

}  // namespace carom::bench
