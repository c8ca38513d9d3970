#include "errors.hpp"

namespace carom::python {

py::str decoded(const std::string& text) {
  PyObject* made = PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), "replace");
  if (!made) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(made);
}

void raise(const char* kind, const std::string& message) {
  PyErr_SetObject(py::module_::import("carom._errors").attr(kind).ptr(), decoded(message).ptr());
  throw py::error_already_set();
}

void raise(const Status& error) {
  static constexpr const char* kKinds[] = {"Error",
                                           "InvalidArgumentError",
                                           "InvalidShapeError",
                                           "StaleIdError",
                                           "LimitExceededError",
                                           "OutOfMemoryError",
                                           "UnsupportedError",
                                           "FileError",
                                           "BadFormatError"};
  const auto code = static_cast<std::size_t>(error.code());
  raise(kKinds[code < std::size(kKinds) ? code : 0], error.message());
}

}  // namespace carom::python
