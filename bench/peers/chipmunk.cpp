#include <chipmunk/chipmunk.h>

#include "boxes.hpp"
#include "peers/in_spatial_order.hpp"

namespace carom::bench {
namespace {

/// Chipmunk's indexes with no space around them. As in a space, what sleeps is in a second index.
class ChipmunkBoxes : public PairFinder<Bounds> {
 public:
  std::span<const IndexPair> find_pairs(const MovingBoxes<Bounds>& now) override {
    for (std::size_t i = 0; i < now.velocities.size(); ++i) {
      items_[i].box = now.boxes[i];
      items_[i].lead = now.velocities[i] * frames_ahead_;
    }
    pairs_.resize(sleeping_pairs_);
    cpSpatialIndexReindexQuery(awake_.get(), keep_if_touching, &pairs_);
    return pairs_;
  }

 protected:
  using MakeIndex = std::function<cpSpatialIndex*(std::size_t count, cpSpatialIndex* asleep)>;

  ChipmunkBoxes(const MovingBoxes<Bounds>& start, int frames_ahead, const MakeIndex& make_index)
      : frames_ahead_(static_cast<float>(frames_ahead)),
        items_(start.boxes.size()),
        asleep_(make_index(items_.size() - start.velocities.size(), nullptr), cpSpatialIndexFree),
        awake_(make_index(start.velocities.size(), asleep_.get()), cpSpatialIndexFree) {
    for_each_scattered(items_.size(), [&](std::uint32_t i) {
      Item& item = items_[i] = {start.boxes[i], {}, i};
      const bool moves = i < start.velocities.size();
      if (moves) {
        // Fat boxes of all ages, as after a long run.
        item.lead = start.velocities[i] * static_cast<float>(static_cast<int>(i) % (frames_ahead + 1));
      } else {
        cpSpatialIndexQuery(asleep_.get(), &item, box_of(&item), keep_if_touching, &pairs_);
      }
      cpSpatialIndexInsert((moves ? awake_ : asleep_).get(), &item, i);
    });
    sleeping_pairs_ = pairs_.size();
  }

  cpSpatialIndex* awake() { return awake_.get(); }

  static cpBB box_of(void* item) {
    const auto [min, max] = static_cast<const Item*>(item)->box;
    return {min.x, min.y, max.x, max.y};
  }
  // The tree stretches a box by a tenth of this.
  static cpVect velocity_of(void* item) {
    const Vec2 velocity = static_cast<const Item*>(item)->lead * 10;
    return {velocity.x, velocity.y};
  }

 private:
  struct Item {
    Bounds box;
    Vec2 lead;
    std::uint32_t index;
  };
  using Index = std::unique_ptr<cpSpatialIndex, void (*)(cpSpatialIndex*)>;

  static cpCollisionID keep_if_touching(void* one, void* other, cpCollisionID id, void* pairs) {
    const Item &a = *static_cast<const Item*>(one), &b = *static_cast<const Item*>(other);
    if (touch(a.box, b.box)) static_cast<std::vector<IndexPair>*>(pairs)->push_back({a.index, b.index});
    return id;
  }

  float frames_ahead_;
  std::vector<Item> items_;
  Index asleep_, awake_;
  std::vector<IndexPair> pairs_;
  std::size_t sleeping_pairs_ = 0;
};

struct ChipmunkTree final : ChipmunkBoxes {
  ChipmunkTree(const MovingBoxes<Bounds>& start, int frames_ahead)
      : ChipmunkBoxes(start, frames_ahead, [](std::size_t, cpSpatialIndex* asleep) {
          cpSpatialIndex* tree = cpBBTreeNew(box_of, asleep);
          if (asleep) cpBBTreeSetVelocityFunc(tree, velocity_of);
          return tree;
        }) {
    cpBBTreeOptimize(awake());
  }
};

struct ChipmunkHash final : ChipmunkBoxes {
  ChipmunkHash(const MovingBoxes<Bounds>& start, int cell)
      : ChipmunkBoxes(start, 0, [cell](std::size_t count, cpSpatialIndex* asleep) {
          return cpSpaceHashNew(cell, 4 * static_cast<int>(count), box_of, asleep);
        }) {}
};

}  // namespace

std::vector<Tuning<Bounds>> chipmunk_tunings() {
  std::vector<Tuning<Bounds>> tunings;
  add_tunings<InSpatialOrder<ChipmunkTree, Bounds>>(tunings, "tree lead", {16, 32, 64});
  add_tunings<InSpatialOrder<ChipmunkHash, Bounds>>(tunings, "hash cell", {32, 64, 128, 256});
  return tunings;
}

}  // namespace carom::bench
