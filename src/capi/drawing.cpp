#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

template <class Call, class Style, class... Geometry>
void send(Call call, void* context, const Style& style, Geometry... geometry) {
  const auto record = to_c(style);
  if (call) call(context, geometry..., &record);
}

struct Drawer final : DebugDraw {
  void circle(Vec2 centre, float radius, const DrawStyle& style) override {
    send(calls.circle, calls.context, style, lend(&centre), radius);
  }
  void capsule(Vec2 from, Vec2 to, float radius, const DrawStyle& style) override {
    const Segment axis{from, to};
    send(calls.capsule, calls.context, style, lend(&axis), radius);
  }
  void polygon(std::span<const Vec2> points, const DrawStyle& style) override {
    send(calls.polygon, calls.context, style, lend(points.data()), points.size());
  }
  void polyline(std::span<const Vec2> points, const DrawStyle& style) override {
    send(calls.polyline, calls.context, style, lend(points.data()), points.size());
  }
  void mask(const Mask& mask, const Pose& pose, const DrawStyle& style) override {
    if (!calls.mask) return DebugDraw::mask(mask, pose, style);
    const Shape shape = mask;
    const carom_placed placed{lend(shape), to_c(pose)};
    send(calls.mask, calls.context, style, &placed);
  }
  void contact(const Contact& contact) override {
    if (calls.contact) calls.contact(calls.context, lend(&contact));
  }

  carom_drawer calls{};
};

struct Drawer3 final : DebugDraw3 {
  void shape(const Shape3& shape, const Pose3& pose, const DrawStyle3& style) override {
    if (!calls.shape) return DebugDraw3::shape(shape, pose, style);
    const carom_placed3 placed{lend(shape), to_c(pose)};
    send(calls.shape, calls.context, style, &placed);
  }
  void sphere(Vec3 centre, float radius, const DrawStyle3& style) override {
    send(calls.sphere, calls.context, style, lend(&centre), radius);
  }
  void capsule(Vec3 from, Vec3 to, float radius, const DrawStyle3& style) override {
    const Segment3 axis{from, to};
    send(calls.capsule, calls.context, style, lend(&axis), radius);
  }
  void polygon(std::span<const Vec3> points, const DrawStyle3& style) override {
    send(calls.polygon, calls.context, style, lend(points.data()), points.size());
  }
  void contact(const Contact3& contact) override {
    if (calls.contact) calls.contact(calls.context, lend(&contact));
  }

  carom_drawer3 calls{};
};

}  // namespace

carom_status carom_world_draw(const carom_world* world, const carom_drawer* drawer) {
  return guarded([&] {
    Drawer draw;
    draw.calls = settings_of(&given(drawer, "drawer"), "drawer");
    must(world2(world).debug_draw(draw));
  });
}

carom_status carom_world3_debug_draw(const carom_world* world, const carom_drawer3* drawer) {
  return guarded([&] {
    Drawer3 draw;
    draw.calls = settings_of(&given(drawer, "drawer"), "drawer");
    must(world3(world).debug_draw(draw));
  });
}
