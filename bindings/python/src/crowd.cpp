// Moving and parting crowds. Both calls write the new positions back into the caller's array.
#include "questions.hpp"

namespace carom::python {
namespace {

template <int N>
class GivenCrowd {
 public:
  GivenCrowd(const py::object& positions, const py::object& by, const py::object& bodies, const py::object& shapes,
             const py::object& rotations)
      : given_(positions) {
    const auto is_of_floats = [](const py::array& array) { return array.writeable() && array.dtype().kind() == 'f'; };
    if (!py::isinstance<py::array>(positions) || !is_of_floats(positions))
      throw py::type_error("positions must be a writable NumPy array of floats, since it is updated");
    const Items<VecIn<N>> items(positions);
    const std::size_t count = items.span.size();
    positions_.assign(items.span.begin(), items.span.end());
    if (!by.is_none()) by_ = each_or_all<VecIn<N>>(by, count, "by");
    if (!bodies.is_none()) bodies_ = Items<BodyId>(bodies);
    if (!shapes.is_none())
      shapes_ = each_or_all<ShapeIn<N>>(shapes, PySequence_Check(shapes.ptr()) ? count : 1, "shapes");
    if (!rotations.is_none()) rotations_ = each_or_all<RotationIn<N>>(rotations, count, "rotations");
  }

  CrowdViewIn<N> view() { return {positions_, by_, bodies_.span, shapes_, rotations_}; }
  void write_back() const {
    if (!positions_.empty()) given_[py::ellipsis()] = array_from(positions_);
  }

 private:
  py::object given_;
  std::vector<VecIn<N>> positions_, by_;
  Items<BodyId> bodies_;
  std::vector<ShapeIn<N>> shapes_;
  std::vector<RotationIn<N>> rotations_;
};

template <int N, class W = ByDimension<N, World, World3>>
py::object move_all(const HandleOf<W>& self, const py::object& positions, const py::object& by,
                    const py::object& bodies, const py::object& shapes, const py::object& rotations,
                    const py::object& last, VecIn<N> up, float max_slope, std::optional<float> step_height,
                    std::optional<float> snap_distance, bool drop_through, const py::object& filter,
                    float corner_correction, bool pushed_by_solids, std::optional<py::list> entered) {
  GivenCrowd<N> given(positions, by, bodies, shapes, rotations);
  CrowdViewIn<N> crowd = given.view();
  std::vector<MoveIn<N>> moves(last.is_none() ? crowd.positions.size() : 0);
  if (!last.is_none()) {
    const Items<MoveIn<N>> items(last);
    moves.assign(items.span.begin(), items.span.end());
    if (moves.empty() && !crowd.positions.empty()) raise("InvalidArgumentError", "moves has no items");
  }
  crowd.moves = moves;
  Asking asking(filter);
  const Use<const W> world(self);
  // If some member enters more than there is room for, all start again.
  const std::vector<VecIn<N>> starts(crowd.positions.begin(),
                                     entered ? crowd.positions.end() : crowd.positions.begin());
  const std::vector<MoveIn<N>> lasts = entered ? moves : std::vector<MoveIn<N>>();
  std::vector<OverlapIn<N>> found;
  std::size_t share = 0;
  for (std::size_t most = entered ? 2 : 0;;) {
    found.resize((share = most) * moves.size());
    asking([&](const QueryFilter& only) {
      return move_crowd(*world, crowd,
                        {up,
                         max_slope,
                         step_height,
                         snap_distance,
                         drop_through,
                         {},
                         only,
                         {},
                         found,
                         corner_correction,
                         pushed_by_solids});
    });
    for (const MoveIn<N>& move : moves) most = std::max(most, move.entered_count);
    if (!entered || most == share) break;
    std::copy(starts.begin(), starts.end(), crowd.positions.begin());
    std::copy(lasts.begin(), lasts.end(), moves.begin());
  }
  for (std::size_t i = 0; entered && i < moves.size(); ++i) {
    for (std::size_t k = 0; k < moves[i].entered_count; ++k) entered->append(py::make_tuple(i, found[i * share + k]));
  }
  given.write_back();
  return array_from(moves);
}

template <int N, class W = ByDimension<N, World, World3>>
float part_all(const HandleOf<W>& self, const py::object& positions, const py::object& by, const py::object& bodies,
               const py::object& shapes, const py::object& rotations, VecIn<N> up, float max_slope,
               std::optional<float> step_height, std::optional<float> snap_distance, bool drop_through,
               const py::object& filter) {
  GivenCrowd<N> given(positions, by, bodies, shapes, rotations);
  Asking asking(filter);
  const Use<const W> world(self);
  const float deepest = asking([&](const QueryFilter& only) {
    return part_crowd(*world, given.view(), {up, max_slope, step_height, snap_distance, drop_through, {}, only});
  });
  given.write_back();
  return deepest;
}

template <int N, class Class>
void bind_crowd(Class&& world) {
  const MoveOptionsIn<N> usual;
  const py::none none;
  world
      .def("move_crowd", &move_all<N>, "positions"_a, "by"_a, py::kw_only(), "bodies"_a = none, "shapes"_a = none,
           "rotations"_a = none, "moves"_a = none, "up"_a = usual.up, "max_slope"_a = usual.max_slope,
           "step_height"_a = none, "snap_distance"_a = none, "drop_through"_a = false, "filter"_a = none,
           "corner_correction"_a = 0.0, "pushed_by_solids"_a = true, "entered"_a = none)
      .def("part_crowd", &part_all<N>, "positions"_a, "by"_a = none, py::kw_only(), "bodies"_a = none,
           "shapes"_a = none, "rotations"_a = none, "up"_a = usual.up, "max_slope"_a = usual.max_slope,
           "step_height"_a = none, "snap_distance"_a = none, "drop_through"_a = false, "filter"_a = none);
}

}  // namespace

void bind_crowds(py::module_& module) {
  bind_crowd<2>(bound<WorldHandle>(module, "World"));
  bind_crowd<3>(bound<World3Handle>(module, "World3"));
}

}  // namespace carom::python
