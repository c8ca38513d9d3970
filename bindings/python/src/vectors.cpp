#include "handles.hpp"

namespace carom::python {
namespace {

template <class Vec>
void bind_vector(py::module_& module) {
  module.def(
      "dot", [](Vec a, Vec b) { return dot(a, b); }, "a"_a, "b"_a);
  module.def(
      "cross", [](Vec a, Vec b) { return cross(a, b); }, "a"_a, "b"_a);
  module.def(
      "length", [](Vec v) { return length(v); }, "v"_a);
  module.def(
      "normalise", [](Vec v) { return normalise(v); }, "v"_a);
}

}  // namespace

void bind_vectors(py::module_& module) { bind_vector<Vec2>(module), bind_vector<Vec3>(module); }

}  // namespace carom::python
