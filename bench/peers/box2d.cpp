#include <box2d/b2_dynamic_tree.h>

#include "peers/in_spatial_order.hpp"
#include "peers/kept_pairs.hpp"

namespace carom::bench {
namespace {

class Box2dBoxes {
 public:
  explicit Box2dBoxes(std::span<const Bounds> boxes) : proxies_(boxes.size()) {
    for (std::size_t i = 0; i < boxes.size(); ++i) proxies_[i] = tree_.CreateProxy(aabb_of(boxes[i]), &proxies_[i]);
  }

  void move(std::uint32_t index, const Bounds& box) { tree_.MoveProxy(proxies_[index], aabb_of(box), {0, 0}); }

  template <class Visit>
  void for_each_touching(const Bounds& box, const Visit& visit) const {
    struct {
      bool QueryCallback(int proxy) {
        call(static_cast<std::uint32_t>(static_cast<const int*>(all.tree_.GetUserData(proxy)) - all.proxies_.data()));
        return true;
      }
      const Box2dBoxes& all;
      const Visit& call;
    } callback{*this, visit};
    tree_.Query(&callback, aabb_of(box));
  }

 private:
  static b2AABB aabb_of(const Bounds& box) { return {{box.min.x, box.min.y}, {box.max.x, box.max.y}}; }

  b2DynamicTree tree_;
  std::vector<int> proxies_;
};

}  // namespace

std::vector<Tuning<Bounds>> box2d_tunings() {
  std::vector<Tuning<Bounds>> tunings;
  add_tunings<InSpatialOrder<KeptPairs<Box2dBoxes, Bounds>, Bounds>>(tunings, "lead", {16, 32, 64, 128});
  return tunings;
}

}  // namespace carom::bench
