// Snapshots as bytes, and through them, pickle and copy.
#include "handles.hpp"

namespace carom::python {
namespace {

/// Of both dimensions, as SnapshotOptions takes them.
struct KnownShapes {
  explicit KnownShapes(const py::iterable& shapes) {
    for (const py::handle shape : shapes) {
      if (Shape in_2d; try_load(shape, in_2d)) {
        flat.push_back(in_2d);
      } else {
        assign(solid.emplace_back(), py::str("known"), shape);
      }
    }
  }

  std::vector<Shape> flat;
  std::vector<Shape3> solid;
};

py::bytes snapshot_bytes(const Snapshot& snapshot, const py::iterable& shapes, const Snapshot* base) {
  const KnownShapes known(shapes);
  const auto bytes = must(without_gil([&] { return snapshot.to_bytes({known.flat, known.solid, base}); }));
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Snapshot snapshot_from(const py::buffer& data, const py::iterable& shapes, const Snapshot* base,
                       std::size_t max_memory) {
  const KnownShapes known(shapes);
  // No other thread can change these.
  const py::bytes own = py::module_::import("builtins").attr("bytes")(data);
  const std::string_view text = own;
  const SnapshotOptions options{known.flat, known.solid, base, max_memory};
  return must(without_gil([&] { return Snapshot::from_bytes(std::as_bytes(std::span(text)), options); }));
}

py::object difference_between(const Snapshot& snapshot, const Snapshot& other) {
  const std::optional<Difference> found = must(without_gil([&] { return snapshot.first_difference(other); }));
  return found ? python_class("Difference")(found->body, found->field) : py::object(py::none());
}

/// `get` makes a tuple of a Self, and `set` a Self of that. A subclass's attributes go with it.
template <class Self, class Get, class Set>
void bind_pickling(const py::module_& module, const char* name, Get get, Set set) {
  const auto get_state = [get](const py::object& self) {
    return py::make_tuple(get(self.cast<const Self&>()), py::getattr(self, "__dict__", py::dict()));
  };
  const auto set_state = [set](const py::tuple& state) {
    // copy.copy() hands over the original's own attributes.
    return std::pair(set(state[0].cast<py::tuple>()), state[1].attr("copy")().cast<py::dict>());
  };
  // pybind11 aborts in the two oldest protocols' own way of making an object.
  const auto reduce = [](const py::object& self, int protocol) {
    return py::module_::import("builtins").attr("object").attr("__reduce_ex__")(self, std::max(protocol, 2));
  };
  bound<Self>(module, name).def(py::pickle(get_state, set_state)).def("__reduce_ex__", reduce);
}

// The state is a Snapshot, so that a copy shares the shapes and only a pickle needs bytes.
template <class Kept>
void bind_kept_pickling(const py::module_& module, const char* name) {
  using Self = HandleOf<Kept>;
  constexpr bool kIsBalls = IsOneOf<Kept, BallSimulation>;
  const auto get = [](const Self& self) {
    Snapshot snapshot;
    const Use<const Kept> kept(self);
    must(without_gil([&] { return kept->save(snapshot); }));
    const WorldBase* world;
    if constexpr (kIsBalls) {
      world = &kept->scenery();
    } else {
      world = &*kept;
    }
    return py::make_tuple(snapshot, world->threads(), world->max_pairs());
  };
  const auto set = [](const py::tuple& state) {
    const WorldOptions options{.threads = state[1].cast<int>(), .max_pairs = state[2].cast<std::size_t>()};
    Self made;
    if constexpr (kIsBalls) {
      made.owner->value.template emplace<Kept>(BallSettings(), options);
    } else {
      made.owner->value.template emplace<Kept>(options);
    }
    must(std::get<Kept>(made.owner->value).restore(state[0].cast<Snapshot>()));
    return made;
  };
  bind_pickling<Self>(module, name, get, set);
}

// A shape goes as the only body of a world.
template <class Kind>
void bind_shape_pickling(const py::module_& module, const char* name) {
  using AnyWorld = std::conditional_t<std::is_convertible_v<Kind, Shape>, World, World3>;
  const auto get = [](const Kind& shape) {
    AnyWorld world;
    Snapshot snapshot;
    const BodyId id = must(world.add({.shape = shape}));
    return must(world.save(snapshot)), py::make_tuple(snapshot, id);
  };
  const auto set = [](const py::tuple& state) {
    AnyWorld world;
    must(world.restore(state[0].cast<Snapshot>()));
    const auto shape = must(world.body(state[1].cast<BodyId>())).shape;
    if (const Kind* own = shape.template as<Kind>()) return *own;
    raise("BadFormatError", "the pickle is of another kind of shape");
  };
  bind_pickling<Kind>(module, name, get, set);
}

}  // namespace

void bind_snapshots(py::module_& module) {
  bound<Snapshot>(module, "Snapshot")
      .def_static("from_bytes", &snapshot_from, "data"_a, py::kw_only(), "known"_a = py::tuple(), "base"_a = py::none(),
                  "max_memory"_a = kDefaultSnapshotMemory)
      .def("to_bytes", &snapshot_bytes, py::kw_only(), "known"_a = py::tuple(), "base"_a = py::none())
      .def("checksum", [](const Snapshot& self) { return must(without_gil([&] { return self.checksum(); })); })
      .def("first_difference", &difference_between, "other"_a)
      // It never changes.
      .def("__copy__", [](py::object self) { return self; })
      .def("__deepcopy__", [](py::object self, const py::object& /*memo*/) { return self; });
  module.def("content_hash", function(py::overload_cast<const Shape&>(&content_hash)), "shape"_a);
  module.def("content_hash", function(py::overload_cast<const Shape3&>(&content_hash)), "shape"_a);

  // A pickle can run any code, so a limit on its memory would guard nothing.
  bind_pickling<Snapshot>(
      module, "Snapshot",
      [](const Snapshot& self) { return py::make_tuple(snapshot_bytes(self, py::tuple(), nullptr)); },
      [](const py::tuple& state) {
        return snapshot_from(state[0].cast<py::buffer>(), py::tuple(), nullptr, SIZE_MAX);
      });
  bind_kept_pickling<World>(module, "World");
  bind_kept_pickling<World3>(module, "World3");
  bind_kept_pickling<BallSimulation>(module, "BallSimulation");
  bind_shape_pickling<Polygon>(module, "Polygon");
  bind_shape_pickling<Chain>(module, "Chain");
  bind_shape_pickling<Mask>(module, "Mask");
  bind_shape_pickling<Compound>(module, "Compound");
  bind_shape_pickling<TileMap>(module, "TileMap");
  bind_shape_pickling<Hull>(module, "Hull");
  bind_shape_pickling<Mesh>(module, "Mesh");
  bind_shape_pickling<Compound3>(module, "Compound3");
  bind_shape_pickling<HeightField>(module, "HeightField");
  bind_shape_pickling<Voxels>(module, "Voxels");
}

}  // namespace carom::python
