// Tests on shapes, with no world.
#include "questions.hpp"

namespace carom::python {
namespace {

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
  return shape.visit([&]<class Kind>(const Kind& one) -> py::object {
    if constexpr (IsOneOf<Kind, Circle, Box>) {
      return array_from(
          all_from<std::uint32_t>([&](auto room) { return find_overlaps(one, position, arrays.batch(), room); }, 1024));
    } else {
      throw py::type_error("the shape must be a Circle or a Box");
    }
  });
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
  module.def("overlap_area", function(overlap_area), "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  module.def("first_overlap", function(first_overlap), "a"_a, "pose_a"_a, "b"_a, "pose_b"_a);
  module.def("find_overlaps", &overlaps_among, "shape"_a, "position"_a, "many"_a);
  module.def("find_pairs", &pairs_between, "a"_a, "b"_a, py::kw_only(), "max_pairs"_a = kDefaultMaxPairs);
  module.def("find_contacts", &contacts_among, "shapes"_a, "positions"_a, "pairs"_a, py::kw_only(), "angles"_a = 0.0);
}

}  // namespace carom::python
