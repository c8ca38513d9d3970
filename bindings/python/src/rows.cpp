// A numpy.record whose fields are quick to read: NumPy's own way takes microseconds for each. It is written on Python's
// C interface, since pybind11's calls would cost more than the rest together.
#include <unordered_map>

#include "arrays.hpp"

namespace carom::python {
namespace {

/// The start of NumPy's PyVoidScalarObject, which is public, and the same in versions 1 and 2.
struct Row {
  PyVarObject head;
  char* data;
  PyObject* dtype;
  int flags;
};

/// How to read one type of record. Like the types themselves, it is never freed.
struct RowLayout {
  struct Field {
    Py_ssize_t offset;
    PyObject* dtype;
    /// NumPy's letter for the kind of number; 'V' for several, and 'R' for a record.
    char kind;
    Py_ssize_t size;
  };
  /// From a name to its place in `fields`.
  PyObject* places;
  std::vector<Field> fields;
};

PyObject *row_type, *get_record_attribute;
/// By the dtype whose items are rows.
std::unordered_map<PyObject*, RowLayout> row_layouts;

/// The same fields, with rows for items.
py::handle row_dtype_of(const py::dtype& records) {
  static const py::handle known = py::dict().release();
  if (PyObject* found = PyDict_GetItem(known.ptr(), records.ptr())) return found;
  RowLayout layout{py::dict().release().ptr(), {}};
  for (const py::handle name : records.attr("names")) {
    const py::tuple entry = records.attr("fields")[name];
    const py::dtype type = entry[0];
    const char kind = type.has_fields() ? 'R' : type.attr("isnative").cast<bool>() ? type.kind() : '?';
    py::handle(layout.places)[name] = layout.fields.size();
    layout.fields.push_back({entry[1].cast<Py_ssize_t>(), (kind == 'R' ? row_dtype_of(type) : type.inc_ref()).ptr(),
                             kind, type.itemsize()});
  }
  const py::handle rows = py::dtype::from_args(py::make_tuple(py::handle(row_type), records)).release();
  known[records] = rows;
  row_layouts.emplace(rows.ptr(), std::move(layout));
  return rows;
}

/// One item of that type, as an array that shares the row's memory.
PyObject* view_in_row(PyObject* row, PyObject* dtype, char* data) {
  static const py::detail::npy_api& numpy = py::detail::npy_api::get();
  const int flags = reinterpret_cast<Row*>(row)->flags & py::detail::npy_api::NPY_ARRAY_WRITEABLE_;
  Py_INCREF(dtype);
  PyObject* view = numpy.PyArray_NewFromDescr_(numpy.PyArray_Type_, dtype, 0, nullptr, nullptr, data, flags, nullptr);
  if (!view) return nullptr;
  Py_INCREF(row);
  if (numpy.PyArray_SetBaseObject_(view, row) < 0) Py_CLEAR(view);
  return view;
}

template <class T>
T number_at(const char* data) {
  T value;
  std::memcpy(&value, data, sizeof value);
  return value;
}

PyObject* get_row_attribute(PyObject* self, PyObject* name) {
  const Row* row = reinterpret_cast<Row*>(self);
  static PyObject *last_dtype, *places;
  static const RowLayout::Field* fields;
  if (row->dtype != last_dtype) {
    const auto found = row_layouts.find(row->dtype);
    if (found == row_layouts.end()) return PyObject_CallFunctionObjArgs(get_record_attribute, self, name, nullptr);
    last_dtype = row->dtype, places = found->second.places, fields = found->second.fields.data();
  }
  if (PyObject* place = PyUnicode_CheckExact(name) ? PyDict_GetItemWithError(places, name) : nullptr) {
    const auto [offset, dtype, kind, size] = fields[PyLong_AsSsize_t(place)];
    char* data = row->data + offset;
    if (kind == 'f' && size == 4) return PyFloat_FromDouble(number_at<float>(data));
    if (kind == 'u' && size == 8) return PyLong_FromUnsignedLongLong(number_at<std::uint64_t>(data));
    if (kind == 'u' && size == 4) return PyLong_FromUnsignedLong(number_at<std::uint32_t>(data));
    if (kind == 'u' && size == 2) return PyLong_FromLong(number_at<std::uint16_t>(data));
    if (kind == 'i' && size == 4) return PyLong_FromLong(number_at<std::int32_t>(data));
    if (kind == 'b') return PyBool_FromLong(*data);
    if (kind == 'V') return view_in_row(self, dtype, data);
    if (kind == 'R') {
      const auto view = py::reinterpret_steal<py::object>(view_in_row(self, dtype, data));
      return view ? PyObject_GetItem(view.ptr(), py::tuple().ptr()) : nullptr;
    }
  }
  return PyObject_CallFunctionObjArgs(get_record_attribute, self, name, nullptr);
}

}  // namespace

void bind_rows(py::module_& module) {
  PyType_Slot slots[] = {{Py_tp_getattro, reinterpret_cast<void*>(get_row_attribute)}, {}};
  PyType_Spec spec{"carom._core._Row", 0, 0, Py_TPFLAGS_DEFAULT, slots};
  const py::object record = py::module_::import("numpy").attr("record");
  get_record_attribute = py::object(record.attr("__getattribute__")).release().ptr();
  row_type = PyType_FromSpecWithBases(&spec, record.ptr());
  if (!row_type) throw py::error_already_set();
  module.attr("_Row") = py::handle(row_type);
  module.def("_row_dtype", &row_dtype_of, py::arg("records"));
}

}  // namespace carom::python
