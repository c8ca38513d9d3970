#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include "peers/in_spatial_order.hpp"
#include "peers/kept_pairs.hpp"

namespace carom::bench {
namespace {

btDbvtVolume volume_of(const Bounds& box) {
  // Bullet weighs nodes by volume when it rebuilds, so a flat box needs some depth.
  return btDbvtVolume::FromMM({box.min.x, box.min.y, 0}, {box.max.x, box.max.y, 1});
}

btDbvtVolume volume_of(const Bounds3& box) {
  return btDbvtVolume::FromMM({box.min.x, box.min.y, box.min.z}, {box.max.x, box.max.y, box.max.z});
}

/// The tree without btDbvtBroadphase, whose hashed pair cache is slower than a kept list.
template <class Box>
class BulletBoxes {
 public:
  explicit BulletBoxes(std::span<const Box> boxes) : leaves_(boxes.size()) {
    for_each_scattered(boxes.size(),
                       [&](std::uint32_t i) { leaves_[i] = tree_.insert(volume_of(boxes[i]), &leaves_[i]); });
    tree_.optimizeTopDown(4);
  }

  void move(std::uint32_t index, const Box& box) {
    btDbvtVolume volume = volume_of(box);
    tree_.update(leaves_[index], volume);
  }

  template <class Visit>
  void for_each_touching(const Box& box, const Visit& visit) {
    struct Collide final : btDbvt::ICollide {
      Collide(btDbvtNode* const* first_leaf, const Visit& visitor) : first(first_leaf), call(visitor) {}
      using ICollide::Process;
      void Process(const btDbvtNode* leaf) override {
        call(static_cast<std::uint32_t>(static_cast<btDbvtNode**>(leaf->data) - first));
      }
      btDbvtNode* const* first;
      const Visit& call;
    } collide(leaves_.data(), visit);
    tree_.collideTVNoStackAlloc(tree_.m_root, volume_of(box), stack_, collide);
  }

 private:
  btDbvt tree_;
  btNodeStack stack_;
  std::vector<btDbvtNode*> leaves_;
};

template <class Box>
std::vector<Tuning<Box>> tunings_for() {
  std::vector<Tuning<Box>> tunings;
  add_tunings<InSpatialOrder<KeptPairs<BulletBoxes<Box>, Box>, Box>>(tunings, "lead", {16, 32, 64, 128});
  return tunings;
}

}  // namespace

std::vector<Tuning<Bounds>> bullet_tunings() { return tunings_for<Bounds>(); }

std::vector<Tuning<Bounds3>> bullet_tunings3() { return tunings_for<Bounds3>(); }

}  // namespace carom::bench
