// Debug drawing, and the relay to a thread that draws.
#include "handles.hpp"

namespace carom::python {
namespace {

class Drawer final : public DebugDraw {
 public:
  explicit Drawer(const py::object& target) {
    const auto find = [&](const char* name) { return py::getattr(target, name, py::none()); };
    circle_ = find("circle"), capsule_ = find("capsule"), polygon_ = find("polygon");
    polyline_ = find("polyline"), mask_ = find("mask"), contact_ = find("contact");
  }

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

  Callbacks callbacks;

 private:
  template <class... Arguments>
  void send(const py::object& to, const Arguments&... arguments) {
    if (!to.is_none()) callbacks.call(to, arguments...);
  }

  py::object circle_, capsule_, polygon_, polyline_, mask_, contact_;
};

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

void bind_drawing(py::module_& module, py::class_<WorldHandle, AnyWorldHandle>& world) {
  world.def(
      "debug_draw",
      [](const WorldHandle& self, const py::object& target) {
        Drawer drawer(target);
        const Status drawn = Use<const World>(self)->debug_draw(drawer);
        drawer.callbacks.rethrow();
        must(drawn);
      },
      "drawer"_a);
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
