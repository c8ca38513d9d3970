// Tests on shapes, with no world.
#include "questions.hpp"

namespace carom::python {
namespace {

template <class Value>
using OfTwo = Result<Value> (*)(const Shape&, const Pose&, const Shape&, const Pose&);
template <class Value>
using OfTwo3 = Result<Value> (*)(const Shape3&, const Pose3&, const Shape3&, const Pose3&);

/// Circles or Boxes.
class BatchArrays {
 public:
  explicit BatchArrays(py::handle given) : is_round_(py::isinstance(given, python_class("Circles"))) {
    if (!is_round_ && !py::isinstance(given, python_class("Boxes"))) raise_wrong_value(py::str("a batch"), given);
    for (std::size_t i = 0; i < (is_round_ ? 3 : 4); ++i) columns_[i] = Items<float>(py::object(given[py::int_(i)]));
  }

  Batch batch() const {
    const auto& [x, y, width, height] = columns_;
    return is_round_ ? Batch::circles(x.span, y.span, width.span)
                     : Batch::boxes(x.span, y.span, width.span, height.span);
  }

 private:
  bool is_round_;
  std::array<Items<float>, 4> columns_;
};

py::object overlaps_among(const Shape& shape, Vec2 position, const py::object& many) {
  const BatchArrays arrays(many);
  if (!shape.as<Circle>() && !shape.as<Box>()) throw py::type_error("the shape must be a Circle or a Box");
  return array_from(all_from<std::uint32_t>(
      [&](auto room) {
        return shape.as<Box>() ? find_overlaps(*shape.as<Box>(), position, arrays.batch(), room)
                               : find_overlaps(*shape.as<Circle>(), position, arrays.batch(), room);
      },
      1024));
}

py::object pairs_between(const py::object& first, const py::object& second, std::size_t max_pairs) {
  const BatchArrays a(first), b(second);
  return array_from(all_from<IndexPair>(
      [&](auto room) { return find_overlaps(a.batch(), b.batch(), room, {.max_pairs = max_pairs}); },
      2 * (a.batch().size() + b.batch().size())));
}

py::tuple contacts_among(const py::object& shapes, std::span<const Vec2> positions, std::span<const IndexPair> pairs,
                         const py::object& angles) {
  const std::vector<Shape> all = each_or_all<Shape>(shapes, positions.size(), "shapes");
  std::vector<Pose> poses;
  for (const Rotation angle : each_or_all<Rotation>(angles, all.size(), "angles"))
    poses.push_back({positions[poses.size()], angle});
  std::vector<std::optional<Touch>> touches(pairs.size());
  must(without_gil([&] { return find_contacts(all, poses, pairs, touches); }));
  std::vector<std::uint8_t> found;
  for (const std::optional<Touch>& touch : touches) found.push_back(touch.has_value());
  return py::make_tuple(bools_from(found), array_from(touches));
}

}  // namespace

void bind_pair_tests(py::module_& module) {
  const auto of_two = [&](const char* name, const auto& call) {
    module.def(name, call, "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  };
  of_two("overlaps", function(OfTwo<bool>(overlaps)));
  of_two("overlaps", function(OfTwo3<bool>(overlaps)));
  of_two("contact", function(OfTwo<std::optional<Touch>>(contact)));
  of_two("contact", function(OfTwo3<std::optional<Touch3>>(contact)));
  of_two("distance_between", function(distance_between));
  of_two("overlap_area", function(overlap_area));
  of_two("first_overlap", function(first_overlap));
  of_two("contact_parts", [](const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
    return all_from<PartTouch>([&](auto room) { return contact_parts(a, pose_a, b, pose_b, room); });
  });

  const auto bind_both = [&]<class AnyShape, class AnyPose, class Vec>(AnyShape, AnyPose, Vec) {
    module.def("bounds_of", function(py::overload_cast<const AnyShape&, const AnyPose&>(bounds_of)), "shape"_a,
               "pose"_a);
    module.def(
        "cast_ray",
        [](Vec start, Vec end, const AnyShape& shape, const AnyPose& pose) {
          return must(without_gil([&] { return cast_ray({start, end}, shape, pose); }));
        },
        "start"_a, "end"_a, "shape"_a, "pose"_a);
    module.def(
        "sweep",
        function(py::overload_cast<const AnyShape&, const AnyPose&, Vec, const AnyShape&, const AnyPose&>(sweep)),
        "a"_a, "pose_a"_a, "by"_a, "b"_a, "pose_b"_a);
  };
  bind_both(Shape(), Pose(), Vec2());
  bind_both(Shape3(), Pose3(), Vec3());
  module.def("time_of_impact", function(time_of_impact), "a"_a, "pose_a"_a, "by_a"_a, "b"_a, "pose_b"_a, "by_b"_a);
  module.def("triangle_corners", function(triangle_corners), "mesh"_a, "pose"_a, "triangle"_a);

  module.def("find_overlaps", &overlaps_among, "shape"_a, "position"_a, "many"_a);
  module.def("find_pairs", &pairs_between, "a"_a, "b"_a, py::kw_only(), "max_pairs"_a = kDefaultMaxPairs);
  module.def("find_contacts", &contacts_among, "shapes"_a, "positions"_a, "pairs"_a, py::kw_only(), "angles"_a = 0.0);
}

}  // namespace carom::python
