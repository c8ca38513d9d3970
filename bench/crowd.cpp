#include "crowd.hpp"

#include <algorithm>
#include <numeric>

#include "boxes.hpp"
#include "harness.hpp"

namespace carom::bench {
namespace {

constexpr float kTopSpeed = 2;
/// Bodies turn back after this, so that a run of any length stays within the grid.
constexpr int kFramesEachWay = 50;

Bounds own_box(const Body& body) {
  return value_of(bounds_of(body.shape, {{}, body.shape.as<Box>() ? Rotation() : body.angle}));
}

}  // namespace

Crowd::Crowd(Workload workload)
    : workload_(std::move(workload)), area_{bodies()[0].position, bodies()[0].position}, shuffled_(workload_.moving) {
  for (const Body& body : bodies()) {
    const Vec2 at = body.position;
    homes_.push_back(at);
    velocities_.push_back(dice_.either_way(workload_.drifts ? kTopSpeed : 0));
    own_boxes_.push_back(own_box(body));
    boxes_.push_back({at + own_boxes_.back().min, at + own_boxes_.back().max});
    area_ = around(area_, {at, at});
  }
  positions_ = homes_;
  std::iota(shuffled_.begin(), shuffled_.end(), 0);
  if (workload_.reborn) born_.resize(workload_.teleporting);
}

void Crowd::teleport() {
  for (std::size_t i = 0; i < workload_.teleporting; ++i) {
    std::swap(shuffled_[i], shuffled_[i + dice_.below(shuffled_.size() - i)]);
    homes_[shuffled_[i]] = area_.min + dice_.within(area_.max - area_.min);
  }
}

void Crowd::advance() {
  teleport();
  const float direction = frame_ / kFramesEachWay % 2 == 0 ? 1 : -1;
  if (frame_ > 0 && frame_ % kFramesEachWay == 0) {
    for (Vec2& velocity : velocities_) velocity = -velocity;
  }
  ++frame_;
  steps_from_home_ += direction;
  for (std::size_t i = 0; i < workload_.moving; ++i) {
    Vec2 at = homes_[i] + velocities_[i] * (direction * steps_from_home_);
    if (workload_.shake > 0) at += dice_.either_way(workload_.shake);
    positions_[i] = at;
    boxes_[i] = {at + own_boxes_[i].min, at + own_boxes_[i].max};
  }
  for (std::size_t i = 0; i < born_.size(); ++i) {
    born_[i] = bodies()[shuffled_[i]];
    born_[i].position = positions_[shuffled_[i]];
  }
}

Grid Crowd::tuned_grid() const { return {boxes_, kTopSpeed * kFramesEachWay + workload_.shake + 1}; }

Follower::Follower(const Crowd& crowd, const WorldOptions& options)
    : crowd_(crowd), world_(options), ids_(crowd.bodies().size()), changing_(crowd.dead().size()) {
  require(world_.add(crowd.bodies(), ids_));
}

void Follower::frame(const DetectOptions& options) {
  if (!changing_.empty()) replace_dead();
  require(world_.set_positions(std::span(ids_).first(crowd_.positions().size()), crowd_.positions()));
  require(world_.detect(options));
}

void Follower::replace_dead() {
  const std::span<const std::uint32_t> dead = crowd_.dead();
  for (std::size_t i = 0; i < dead.size(); ++i) changing_[i] = ids_[dead[i]];
  require(world_.remove(changing_));
  require(world_.add(crowd_.born(), changing_));
  for (std::size_t i = 0; i < dead.size(); ++i) ids_[dead[i]] = changing_[i];
}

void Follower::add(const Body& body) { require(world_.add(body).status()); }

// The peers' bounds do not hold a turned box, so pairs with one are left out on both sides.
void Follower::require_pairs_among(std::span<const IndexPair> candidates, const std::string& peer) const {
  const auto is_upright = [&](std::uint32_t i) { return crowd_.pose(i).angle == Rotation(); };
  const auto shape = [&](std::uint32_t i) -> const Shape& { return crowd_.bodies()[i].shape; };
  std::vector<Pair> expected, actual;
  for (const auto [a, b] : candidates) {
    if (is_upright(a) && is_upright(b) && value_of(overlaps(shape(a), crowd_.pose(a), shape(b), crowd_.pose(b)))) {
      expected.push_back({std::min(ids_[a], ids_[b]), std::max(ids_[a], ids_[b])});
    }
  }
  const auto has_angle = [&](BodyId id) { return value_of(world_.body(id)).angle != Rotation(); };
  for (const Pair& pair : pairs()) {
    if (!has_angle(pair.a) && !has_angle(pair.b)) actual.push_back(pair);
  }
  require_same_pairs(actual, expected, peer);
}

void require_same_pairs(std::vector<Pair> ours, std::vector<Pair> theirs, const std::string& peer) {
  std::sort(ours.begin(), ours.end());
  std::sort(theirs.begin(), theirs.end());
  require(!ours.empty() && ours == theirs, "Carom and " + peer + " find the same pairs");
}

}  // namespace carom::bench
