// Continuous collision detection for the bodies that are bullets: a linear time of impact for each pair that a BVH of
// their swept bounds finds.
#pragma once
#include "broadphase/bvh.hpp"
#include "broadphase/key_list.hpp"
#include "world/contacts.hpp"

namespace carom {

/// A bullet met a body on its way.
template <int N>
struct Impact {
  static constexpr float kNever = 2;

  std::uint64_t key;
  /// As it was at that moment.
  ContactIn<N> contact;
  /// The places of a and b among the bullets that move, or kNobody.
  std::uint32_t shots[2];
  /// Whether the two no longer touch.
  bool passed = true;
  /// The fraction at which one of them stops for the other, and the normal from a to b there.
  float block = kNever;
  VecIn<N> block_normal{};
};

/// Sweeps the bullets of a world from where their ways began. Other bodies count as having been where they are now all
/// along.
template <int N>
class Bullets {
 public:
  explicit Bullets(Allocator* allocator) : allocator_(allocator) {}

  /// Finds the impacts, and moves back each bullet that stops.
  Status sweep(WorldState<N>& world);
  /// Adds the impacts' pairs to those that touch now.
  Status add_pairs(const WorldState<N>& world, Array<std::uint64_t>& keys);
  /// After a detect that `succeeded`, and has cleared BodyTable::since_detect, starts each way afresh. After any
  /// other, puts back the bullets that were stopped.
  void finish(BodyStore<N>& bodies, bool succeeded);

  /// In order of key.
  std::span<const Impact<N>> impacts() const { return impacts_.span(); }
  /// The keys of those that have passed.
  std::span<const std::uint64_t> passed() const { return passed_.span(); }
  /// Null if that pair has none.
  const Impact<N>* find(std::uint64_t key) const;
  bool any_stopped() const { return any_stopped_; }

 private:
  /// A bullet that has a way.
  struct Shot {
    std::uint32_t body;
    VecIn<N> target;
    float stop = Impact<N>::kNever;
  };

  bool list_changed(const BodyTable& bodies);
  bool renew_touches(WorldState<N>& world) const;
  bool index_shots(const WorldState<N>& world);
  void index_targets(const WorldState<N>& world);
  bool sweep_one(const WorldState<N>& world, std::uint32_t shot);
  bool try_pair(const WorldState<N>& world, std::uint32_t shot, std::uint32_t other, std::uint32_t other_shot);
  void stop_at_solids(BodyStore<N>& bodies);

  Allocator* allocator_;
  /// The bullets that may have changed since the last detect.
  Array<std::uint32_t> changed_{allocator_};
  Array<Shot> shots_{allocator_};
  /// The bounds of each shot's way.
  Array<ExtentIn<N>> swept_{allocator_};
  Array<std::uint64_t> order_{allocator_}, passed_{allocator_};
  /// The unions of the shots' filters and bounds.
  Filter all_filters_;
  RectIn<N> all_swept_;
  /// Of the shots, if any two can meet.
  Bvh<N> shot_tree_{allocator_};
  /// Of the other bodies that they can meet, if those are few. Otherwise the queries' index serves.
  Bvh<N> target_tree_{allocator_};
  bool has_few_targets_ = false;
  Array<Impact<N>> impacts_{allocator_};
  PairTally tally_;
  bool any_stopped_ = false;
};

}  // namespace carom
