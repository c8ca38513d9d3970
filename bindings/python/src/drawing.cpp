// Debug drawing, and the relay to a thread that draws.
#include "handles.hpp"

namespace carom::python {
namespace {

/// The methods that a Python object has of those that a drawer may.
class Methods {
 public:
  explicit Methods(const py::object& target) : target_(target) {}

  py::object find(const char* name) const { return py::getattr(target_, name, py::none()); }

  template <class... Arguments>
  void send(const py::object& to, const Arguments&... arguments) {
    if (!to.is_none()) callbacks.call(to, arguments...);
  }

  Callbacks callbacks;

 private:
  py::object target_;
};

class Drawer final : public DebugDraw, public Methods {
 public:
  using Methods::Methods;

  void circle(Vec2 centre, float radius, const DrawStyle& style) override { send(circle_, centre, radius, style); }
  void capsule(Vec2 from, Vec2 to, float radius, const DrawStyle& style) override {
    send(capsule_, from, to, radius, style);
  }
  void polygon(std::span<const Vec2> points, const DrawStyle& style) override { send(polygon_, points, style); }
  void polyline(std::span<const Vec2> points, const DrawStyle& style) override { send(polyline_, points, style); }
  void mask(const Mask& mask, const Pose& pose, const DrawStyle& style) override {
    mask_.is_none() ? DebugDraw::mask(mask, pose, style) : send(mask_, Shape(mask), pose, style);
  }
  void contact(const Contact& contact) override { send(contact_, contact); }

 private:
  py::object circle_ = find("circle"), capsule_ = find("capsule"), polygon_ = find("polygon"),
             polyline_ = find("polyline"), mask_ = find("mask"), contact_ = find("contact");
};

class Drawer3 final : public DebugDraw3, public Methods {
 public:
  using Methods::Methods;

  void shape(const Shape3& shape, const Pose3& pose, const DrawStyle3& style) override {
    shape_.is_none() ? DebugDraw3::shape(shape, pose, style) : send(shape_, shape, pose, style);
  }
  void sphere(Vec3 centre, float radius, const DrawStyle3& style) override { send(sphere_, centre, radius, style); }
  void capsule(Vec3 from, Vec3 to, float radius, const DrawStyle3& style) override {
    send(capsule_, from, to, radius, style);
  }
  void polygon(std::span<const Vec3> points, const DrawStyle3& style) override { send(polygon_, points, style); }
  void contact(const Contact3& contact) override { send(contact_, contact); }

 private:
  py::object shape_ = find("shape"), sphere_ = find("sphere"), capsule_ = find("capsule"), polygon_ = find("polygon"),
             contact_ = find("contact");
};

template <class AnyWorld, class AnyDrawer>
void draw_world(const HandleOf<AnyWorld>& self, const py::object& target) {
  AnyDrawer drawer(target);
  const Status drawn = Use<const AnyWorld>(self)->debug_draw(drawer);
  drawer.callbacks.rethrow();
  must(drawn);
}

/// Both ends keep the GIL, so any number of threads may use either.
py::object latest_frame(FrameRelay& relay, bool with_shapes) {
  const FrameView view = relay.latest();
  // Python may switch threads from here on, and the next reader ends this view.
  const std::vector contacts(view.contacts.begin(), view.contacts.end());
  const std::vector balls(view.balls.begin(), view.balls.end());
  std::vector<PlacedBody> bodies;
  std::vector<Shape> shapes;
  for (const FrameBody& body : view.bodies) {
    bodies.push_back({body.id, body.pose.position, body.pose.angle, body.z, body.user_data});
    if (with_shapes) shapes.push_back(body.shape);
  }
  return python_class("Frame")(view.number, array_from(bodies), shapes, array_from(contacts), array_from(balls));
}

}  // namespace

void bind_drawing(py::module_& module) {
  bound<WorldHandle>(module, "World").def("debug_draw", &draw_world<World, Drawer>, "drawer"_a);
  bound<World3Handle>(module, "World3").def("debug_draw", &draw_world<World3, Drawer3>, "drawer"_a);
  py::class_<FrameRelay>(module, "FrameRelay")
      .def(py::init())
      .def(
          "publish", [](FrameRelay& it, const WorldHandle& from) { must(it.publish(*Use<const World>(from))); },
          "source"_a)
      .def(
          "publish",
          [](FrameRelay& it, const BallsHandle& from) { must(it.publish(*Use<const BallSimulation>(from))); },
          "source"_a)
      .def("latest", &latest_frame, py::kw_only(), "shapes"_a = false);
}

}  // namespace carom::python
