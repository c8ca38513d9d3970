#include "casters.hpp"

namespace carom::python {
namespace {

template <class AnyShape, class... Kind>
bool load_shape(py::handle source, AnyShape& shape, Kinds<Kind...> /*kinds*/) {
  const auto load_as = [&]<class One>(One kind) {
    // A tuple could be any shape, and pybind11's own classes are quicker asked this way.
    if constexpr (IsRecord<One>) {
      if (!py::isinstance(source, class_of<One>())) return false;
    } else if (!py::isinstance<One>(source)) {
      return false;
    }
    return try_load(source, kind) && (shape = std::move(kind), true);
  };
  return (load_as(Kind{}) || ...);
}

template <class AnyShape>
py::object cast_shape(const AnyShape& shape) {
  return shape.visit([](auto kind) { return py::cast(std::move(kind)); });
}

}  // namespace

py::handle python_class(const char* name) {
  static py::handle classes;
  if (!classes) {
    py::dict all;
    for (const char* module : {"carom._types", "carom._generated_records", "carom._file_types"})
      all.attr("update")(py::module_::import(module).attr("__dict__"));
    classes = all.release();
  }
  return classes[name].ptr();
}

py::handle field_names(const char* fields) {
  py::list names;
  for (const py::handle field : py::str(fields).attr("replace")("it.", "").attr("split")(", ")) {
    const auto name = field.cast<std::string>();
    names.append(py::module_::import("sys").attr("intern")(name == "from" ? "start" : name == "to" ? "end" : name));
  }
  return py::tuple(names).release();
}

void raise_wrong_value(py::handle name, py::handle value) {
  throw py::type_error(std::string(py::str(name)) + " cannot be " +
                       std::string(py::module_::import("reprlib").attr("repr")(value).cast<py::str>()));
}

py::object as_instance(py::handle source, py::handle wanted) {
  if (py::isinstance(source, wanted)) return py::reinterpret_borrow<py::object>(source);
  if (!py::hasattr(wanted, "_fields")) return {};
  // An item of an array of records is a sequence too.
  const bool is_row = PyTuple_CheckExact(source.ptr()) || PyList_Check(source.ptr()) || py::hasattr(source, "dtype");
  return is_row ? wanted(*source) : py::object();
}

bool from_python(py::handle source, Rotation& rotation) {
  Vec2 both;
  float radians = 0;
  if (PySequence_Check(source.ptr()))
    return try_load(source, both) && (rotation = Rotation::from_cos_sin(both.x, both.y), true);
  return try_load(source, radians) && (rotation = radians, true);
}

bool from_python(py::handle source, Pose& pose) {
  static py::handle wanted;
  if (!wanted) wanted = python_class("Pose");
  if (!py::isinstance(source, wanted)) return try_load(source, pose.position);
  return try_load(source.attr("position"), pose.position) && try_load(source.attr("angle"), pose.angle);
}

bool from_python(py::handle source, Pose3& pose) {
  static py::handle wanted;
  if (!wanted) wanted = python_class("Pose3");
  if (!py::isinstance(source, wanted)) return try_load(source, pose.position);
  return try_load(source.attr("position"), pose.position) && try_load(source.attr("rotation"), pose.rotation);
}

py::object to_python(Rotation rotation) { return python_class("Rotation")(rotation.cos(), rotation.sin()); }
py::object to_python(const Pose& pose) { return python_class("Pose")(pose.position, pose.angle); }
py::object to_python(const Pose3& pose) { return python_class("Pose3")(pose.position, pose.rotation); }

bool from_python(py::handle source, Shape& shape) { return load_shape(source, shape, ShapeKinds()); }
bool from_python(py::handle source, Shape3& shape) { return load_shape(source, shape, ShapeKinds3()); }
py::object to_python(const Shape& shape) { return cast_shape(shape); }
py::object to_python(const Shape3& shape) { return cast_shape(shape); }

bool from_python(py::handle source, Isa& isa) {
  if (!py::isinstance<py::str>(source)) return false;
  for (isa = Isa::best; isa <= Isa::wasm; isa = static_cast<Isa>(static_cast<int>(isa) + 1)) {
    if (source.equal(to_python(isa))) return true;
  }
  raise("InvalidArgumentError", std::string(py::repr(source)) + " names no instruction set");
}

py::object to_python(Isa isa) { return py::str(isa_name(isa)); }

bool from_python(py::handle source, io::Properties& properties) { return try_load(source, properties.values); }
py::object to_python(const io::Properties& properties) { return python_class("Properties")(properties.values); }

bool from_python(py::handle source, std::filesystem::path& path) {
  const auto bytes = py::module_::import("os").attr("fsencode")(source).cast<std::string>();
  if (bytes.find('\0') != std::string::npos) raise("InvalidArgumentError", "the path holds a zero byte");
  // On Windows these are UTF-8, and elsewhere they pass as they are.
  path = std::u8string(bytes.begin(), bytes.end());
  return true;
}

}  // namespace carom::python
