// The 2D shapes that hold data. Each call works on a copy or keeps the GIL, so no thread can edit one under another.
#include "handles.hpp"

namespace carom::python {
namespace {

Mask mask_from(const py::object& pixels, int threshold, std::optional<Color> color_key) {
  const py::array_t<std::uint8_t, py::array::c_style> rgba =
      py::module_::import("carom._arrays").attr("rgba_of")(pixels);
  const auto side = [&](int axis) { return static_cast<int>(std::min<py::ssize_t>(rgba.shape(axis), INT32_MAX)); };
  const std::span<const std::uint8_t> bytes(rgba.data(), static_cast<std::size_t>(rgba.size()));
  return must(without_gil([&] { return Mask::from_rgba(bytes, side(1), side(0), {threshold, color_key}); }));
}

py::array_t<bool> solid_pixels(const Mask& mask) {
  py::array_t<bool> solid({mask.height(), mask.width()});
  bool* pixel = solid.mutable_data();
  for (int y = 0; y < mask.height(); ++y) {
    for (int x = 0; x < mask.width(); ++x) *pixel++ = mask.solid(x, y);
  }
  return solid;
}

Polygon polygon_from(std::span<const Vec2> points, const std::vector<py::object>& given_holes) {
  std::vector<Items<Vec2>> arrays;
  std::vector<std::span<const Vec2>> holes;
  for (const py::object& hole : given_holes) holes.push_back(arrays.emplace_back(hole).span);
  return must(without_gil([&] { return Polygon::from_points(points, holes); }));
}

py::list holes_of(const Polygon& polygon) {
  py::list holes;
  for (const std::span<const Vec2> hole : polygon.holes()) holes.append(array_from(hole));
  return holes;
}

Chain chain_from(std::span<const Vec2> points) {
  return must(without_gil([&] { return Chain::from_points(points); }));
}

}  // namespace

void bind_shapes(py::module_& module) {
  py::class_<Polygon>(module, "Polygon")
      .def(py::init(&polygon_from), "points"_a, "holes"_a = py::tuple())
      .def_property_readonly("points", &Polygon::points)
      .def_property_readonly("holes", &holes_of)
      .def_property_readonly("convex", &Polygon::convex);
  py::class_<Chain>(module, "Chain")
      .def(py::init(&chain_from), "points"_a)
      .def_property_readonly("points", &Chain::points);
  py::class_<Compound>(module, "Compound")
      .def(py::init([](const std::vector<Part>& parts) { return must(Compound::from_parts(parts)); }), "parts"_a)
      .def_property_readonly("parts",
                             [](const Compound& it) { return std::vector(it.parts().begin(), it.parts().end()); });

  py::class_<Mask>(module, "Mask")
      .def(py::init(&mask_from), "pixels"_a, py::kw_only(), "threshold"_a = 128, "color_key"_a = py::none())
      .def_static(
          "filled", [](int width, int height, bool solid) { return must(Mask::filled(width, height, solid)); },
          "width"_a, "height"_a, "solid"_a = true)
      .def_property_readonly("width", &Mask::width)
      .def_property_readonly("height", &Mask::height)
      .def_property_readonly("scale", &Mask::scale)
      .def_property_readonly("solid_count", &Mask::solid_count)
      .def("solid", &Mask::solid, "x"_a, "y"_a)
      .def("to_array", &solid_pixels)
      .def("copy", [](const Mask& it) { return it; })
      .def(
          "scaled",
          [](const Mask& it, float x, std::optional<float> y) {
            return must(it.with_scale({x, y.value_or(x)}));
          },
          "x"_a, "y"_a = py::none())
      .def(
          "flipped",
          [](const Mask& it, bool x, bool y) {
            return must(it.flipped(x ? (y ? Flip::xy : Flip::x) : (y ? Flip::y : Flip::none)));
          },
          py::kw_only(), "x"_a = false, "y"_a = false)
      .def(
          "cropped", [](const Mask& it, PixelRect frame) { return must(it.cropped(frame)); }, "frame"_a)
      .def(
          "draw", [](Mask& it, const Shape& brush, const Pose& pose) { must(it.draw(brush, pose)); }, "brush"_a,
          "pose"_a)
      .def(
          "erase", [](Mask& it, const Shape& brush, const Pose& pose) { must(it.erase(brush, pose)); }, "brush"_a,
          "pose"_a);
}

}  // namespace carom::python
