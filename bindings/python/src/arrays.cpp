#include "arrays.hpp"

namespace carom::python {

py::object numbers_type(const char* code, std::initializer_list<int> shape) {
  return py::make_tuple(code, py::tuple(py::cast(std::vector<int>(shape))));
}

py::array array_of_items(py::handle source, const py::dtype& item) {
  static py::handle convert;
  if (!convert) convert = py::object(py::module_::import("carom._arrays").attr("items_of")).release();
  return convert(source, item);
}

py::object copied_array(const void* items, std::size_t count, const py::dtype& item) {
  py::array made(item, std::vector<py::ssize_t>{static_cast<py::ssize_t>(count)}, std::vector<py::ssize_t>{});
  if (count > 0) std::memcpy(made.mutable_data(), items, static_cast<std::size_t>(made.nbytes()));
  static py::handle records;
  if (!records) records = py::object(py::module_::import("carom._arrays").attr("Records")).release();
  return item.has_fields() ? made.attr("view")(records) : py::object(made);
}

}  // namespace carom::python
