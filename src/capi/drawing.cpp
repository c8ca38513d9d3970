#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

class Drawer final : public DebugDraw {
 public:
  explicit Drawer(const carom_drawer& calls) : calls_(calls) {}

  void circle(Vec2 centre, float radius, const DrawStyle& style) override {
    send(calls_.circle, style, lend(&centre), radius);
  }
  void capsule(Vec2 from, Vec2 to, float radius, const DrawStyle& style) override {
    const Segment axis{from, to};
    send(calls_.capsule, style, lend(&axis), radius);
  }
  void polygon(std::span<const Vec2> points, const DrawStyle& style) override {
    send(calls_.polygon, style, lend(points.data()), points.size());
  }
  void polyline(std::span<const Vec2> points, const DrawStyle& style) override {
    send(calls_.polyline, style, lend(points.data()), points.size());
  }
  void mask(const Mask& mask, const Pose& pose, const DrawStyle& style) override {
    if (!calls_.mask) return DebugDraw::mask(mask, pose, style);
    const Shape shape = mask;
    const carom_placed placed{lend(shape), to_c(pose)};
    send(calls_.mask, style, &placed);
  }
  void contact(const Contact& contact) override {
    if (calls_.contact) calls_.contact(calls_.context, lend(&contact));
  }

 private:
  template <class Call, class... Geometry>
  void send(Call call, const DrawStyle& style, Geometry... geometry) const {
    const carom_draw_style record{to_c(style.body), style.part,       style.is_static,      style.sensor,
                                  style.touching,   to_c(style.tile), bits_of(style.roles), to_c(style.one_way)};
    if (call) call(calls_.context, geometry..., &record);
  }

  carom_drawer calls_;
};

}  // namespace

carom_status carom_world_draw(const carom_world* world, const carom_drawer* drawer) {
  return guarded([&] {
    Drawer draw(settings_of(&given(drawer, "drawer"), "drawer"));
    must(world2(world).debug_draw(draw));
  });
}
