// Continuous collision detection for the bodies that are bullets.
#pragma once
#include <atomic>

#include "world/2d/bodies.hpp"
#include "world/filter_bvh.hpp"

namespace carom {

namespace detail {
struct WorldState;
}

/// A bullet met a body on its way.
struct Impact {
  static constexpr float kNever = 2;

  std::uint64_t key;
  /// As it was at that moment.
  Contact contact;
  /// Whether the two no longer touch.
  bool passed;
  /// Also where the contact is not measured.
  TileRef tile;
  /// The places of a and b among the bullets that fly, or kNobody.
  std::uint32_t fliers[2];
  /// The fraction at which one of them stops for the other, and the normal from a to b there.
  float block = kNever;
  Vec2 block_normal{};
};

/// The impact of a pair in a list that is sorted by key, or null.
const Impact* find_impact(std::span<const Impact> impacts, std::uint64_t key);

/// Sweeps the bullets of a world from where their ways began. Other bodies count as having been where they are now all
/// along.
class Bullets {
 public:
  Bullets(Allocator* allocator, Isa isa)
      : changed_(allocator),
        fliers_(allocator),
        trails_(allocator),
        order_(allocator),
        trail_tree_(allocator, isa),
        target_tree_(allocator, isa),
        impacts_(allocator) {}

  /// Finds the impacts, and moves back each bullet that stops. Either finish() or undo() follows, even if it fails.
  Status sweep(detail::WorldState& world, bool measure_sensors);
  /// Adds the impacts' pairs to those that touch now.
  Status add_pairs(const detail::WorldState& world, Array<std::uint64_t>& keys);
  /// Starts each way afresh. It comes after Bodies::since_detect has been cleared.
  void finish(Bodies& bodies);
  void undo(Bodies& bodies);

  /// In order of key.
  std::span<const Impact> impacts() const { return impacts_.span(); }
  bool any_stopped() const { return any_stopped_; }

 private:
  /// A bullet that has a way.
  struct Flier {
    std::uint32_t body;
    Vec2 target;
    float stop = Impact::kNever;
  };

  struct Tree {
    Tree(Allocator* allocator, Isa isa) : boxes(allocator), filters(allocator, isa) {}

    bool reserve(std::size_t places) { return boxes.reserve(places) && filters.reserve(places); }
    void search(const MovingBox<2>& moving, Filter filter, MemberVisitor visit) const {
      filters.search(boxes, moving, filter, visit);
    }

    Bvh<2> boxes;
    FilterBvh filters;
  };

  bool list_changed(const Bodies& bodies);
  bool renew_touches(detail::WorldState& world) const;
  bool index_trails(const detail::WorldState& world);
  void index_targets(const detail::WorldState& world);
  Status find_impacts(detail::WorldState& world);
  void sweep_one(const detail::WorldState& world, std::uint32_t flier);
  void try_pair(const detail::WorldState& world, std::uint32_t flier, std::uint32_t other, std::uint32_t other_flier);
  void stop_at_solids(Bodies& bodies);

  /// The bullets that may have changed since the last detect.
  Array<std::uint32_t> changed_;
  Array<Flier> fliers_;
  /// The bounds of each flier's way.
  Array<Extent> trails_;
  Array<std::uint64_t> order_;
  /// The unions of the fliers' filters and trails.
  Filter all_filters_;
  Rect all_trails_;
  /// Of the fliers, if any two can meet.
  Tree trail_tree_;
  /// Of the other bodies that they can meet, if those are few. Otherwise the queries' index serves.
  Tree target_tree_;
  bool has_few_targets_ = false;
  Array<Impact> impacts_;
  std::atomic<std::size_t> count_{0};
  bool any_stopped_ = false;
};

/// How far a bullet has gone on its way. Zero for any other body.
inline Point flight_of(const Bodies& bodies, std::uint32_t i) {
  if (!bodies.is_bullet(i) || bodies.details[i].way_start == WayStart::unset) return {0, 0};
  return widen(bodies.position(i)) - widen(bodies.extras[i].trail_start);
}

/// Whether it is a bullet whose way begins at a place where no detect has seen it.
inline bool starts_unseen(const Bodies& bodies, std::uint32_t i) {
  return bodies.is_bullet(i) && bodies.details[i].way_start != WayStart::seen;
}

}  // namespace carom
