#include "handles.hpp"

namespace carom::python {

void check_free(const Owner& owner, bool to_write) {
  if (std::holds_alternative<std::monostate>(owner.value)) raise("ClosedError", "it has been closed");
  if (owner.has_writer || (to_write && owner.readers > 0)) {
    raise("BusyError", "it is in use by another thread, or by the call that this callback is part of");
  }
}

void close(Handle& handle) {
  if (std::holds_alternative<std::monostate>(handle.owner->value)) return;
  check_free(*handle.owner, true);
  handle.owner->value.emplace<std::monostate>();
}

}  // namespace carom::python

PYBIND11_MODULE(_core, module) {
  using namespace carom::python;
  module.attr("__version__") = carom::version();
  module.def("supported_isas",
             [] { return std::vector(carom::supported_isas().begin(), carom::supported_isas().end()); });
  bind_rows(module);
  bind_shapes(module);
  bind_tile_maps(module);
  bind_shapes3(module);
  bind_pair_tests(module);
  bind_worlds(module);
  bind_terrain(module);
  bind_destruction(module);
  bind_crowds(module);
  bind_balls(module);
  bind_snapshots(module);
  bind_files(module);
  bind_vectors(module);
  bind_plain_calls(module);
}
