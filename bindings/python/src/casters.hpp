// How single values pass between Python and C++.
#pragma once
#include <pybind11/stl.h>

#include <cstring>
#include <vector>

#include "errors.hpp"
#include "records.hpp"

namespace carom::python {

/// One of the package's plain classes. Like the next tuple, it is never freed: Python may be gone before statics are.
py::handle python_class(const char* name);
/// The names in Record::kFields. `from` is a keyword, so it and `to` become `start` and `end`.
py::handle field_names(const char* fields);

template <IsRecord T>
py::handle class_of() {
  static py::handle found;
  return found ? found : found = python_class(Record<T>::kName);
}

/// Calls visit(name, member) on each field.
template <class T, class Visit>
void for_each_field(T& record, const Visit& visit) {
  using Fields = Record<std::remove_const_t<T>>;
  static py::handle names;
  if (!names) names = field_names(Fields::kFields);
  Py_ssize_t i = 0;
  std::apply([&](auto&... members) { (visit(py::handle(PyTuple_GET_ITEM(names.ptr(), i++)), members), ...); },
             Fields::tie(record));
}

[[noreturn]] void raise_wrong_value(py::handle name, py::handle value);

template <class T>
void assign(T& member, py::handle name, py::handle value) {
  py::detail::make_caster<T> caster;
  if (!caster.load(value, true) || (value.is_none() && !requires { member.has_value(); }))
    raise_wrong_value(name, value);
  member = py::detail::cast_op<T>(std::move(caster));
}

/// Sets the fields that the keyword arguments name.
template <IsRecord T>
T with_keywords(T record, const py::kwargs& keywords) {
  for (const auto& keyword : keywords) {
    bool is_known = false;
    for_each_field(record, [&](py::handle name, auto& member) {
      if (name.equal(keyword.first)) is_known = true, assign(member, name, keyword.second);
    });
    if (!is_known) throw py::type_error("unexpected keyword argument " + std::string(py::repr(keyword.first)));
  }
  return record;
}

/// Structs that are a row of numbers, and so a tuple.
template <class T>
struct NumberOf {};
#define CAROM_NUMBERS(Struct, Number) \
  template <>                         \
  struct NumberOf<Struct> {           \
    using Type = Number;              \
  }
CAROM_NUMBERS(Vec2, float);
CAROM_NUMBERS(Vec3, float);
CAROM_NUMBERS(Quat, float);
CAROM_NUMBERS(Cell, std::int32_t);
CAROM_NUMBERS(Cell3, std::int32_t);
CAROM_NUMBERS(Pixel, int);
CAROM_NUMBERS(PixelRect, int);
CAROM_NUMBERS(Color, std::uint8_t);
CAROM_NUMBERS(io::IdRange, std::uint32_t);
#undef CAROM_NUMBERS

template <class T>
concept IsNumbers = requires {
  typename NumberOf<T>::Type;
};
template <IsNumbers T>
using NumbersOf = std::array<typename NumberOf<T>::Type, sizeof(T) / sizeof(typename NumberOf<T>::Type)>;

template <class T>
concept IsId = std::is_same_v<T, BodyId> || std::is_same_v<T, BallId>;

template <class T>
bool try_load(py::handle source, T& value) {
  py::detail::make_caster<T> caster;
  if (source.is_none() || !caster.load(source, true)) return false;
  value = py::detail::cast_op<T>(caster);
  return true;
}

// The types with a form of their own. Each from_python() returns false for an object of another kind.
bool from_python(py::handle source, Rotation& rotation);
bool from_python(py::handle source, Pose& pose);
bool from_python(py::handle source, Pose3& pose);
bool from_python(py::handle source, Shape& shape);
bool from_python(py::handle source, Shape3& shape);
bool from_python(py::handle source, Isa& isa);
bool from_python(py::handle source, io::Properties& properties);
bool from_python(py::handle source, std::filesystem::path& path);
py::object to_python(Rotation rotation);
py::object to_python(const Pose& pose);
py::object to_python(const Pose3& pose);
py::object to_python(const Shape& shape);
py::object to_python(const Shape3& shape);
py::object to_python(Isa isa);
py::object to_python(const io::Properties& properties);
py::object to_python(const io::VertexMap& map);

/// A list that several bodies of a scene share. Null is an empty one.
template <class T>
using SharedList = std::shared_ptr<const std::vector<T>>;

template <class T>
bool from_python(py::handle source, SharedList<T>& list) {
  std::vector<T> all;
  return try_load(source, all) && (list = std::make_shared<std::vector<T>>(std::move(all)), true);
}

template <class T>
py::object to_python(const SharedList<T>& list) {
  return list ? py::cast(*list) : py::object(py::list());
}

template <IsId T>
bool from_python(py::handle source, T& id) {
  std::uint64_t bits = 0;
  if (PyBool_Check(source.ptr()) || !PyIndex_Check(source.ptr()) || !try_load(source, bits)) return false;
  id = {static_cast<std::uint32_t>(bits), static_cast<std::uint32_t>(bits >> 32)};
  return true;
}

template <IsId T>
py::object to_python(T id) {
  return py::int_(std::uint64_t{id.generation} << 32 | id.index);
}

template <IsNumbers T>
bool from_python(py::handle source, T& value) {
  NumbersOf<T> numbers{};
  if (!try_load(source, numbers)) return false;
  std::memcpy(static_cast<void*>(&value), &numbers, sizeof value);
  return true;
}

template <IsNumbers T>
py::object to_python(const T& value) {
  NumbersOf<T> numbers;
  std::memcpy(&numbers, &value, sizeof value);
  return std::apply([](auto... each) { return py::make_tuple(each...); }, numbers);
}

/// Takes the class itself, or if that is a named tuple, a plain tuple of its fields.
py::object as_instance(py::handle source, py::handle wanted);

template <IsRecord T>
bool from_python(py::handle source, T& record) {
  const py::object instance = as_instance(source, class_of<T>());
  if (instance)
    for_each_field(record, [&](py::handle name, auto& member) { assign(member, name, instance.attr(name)); });
  return static_cast<bool>(instance);
}

template <IsRecord T>
py::object to_python(const T& record) {
  return std::apply([](const auto&... members) { return class_of<T>()(members...); }, Record<T>::tie(record));
}

/// A footing's sightings, as a list of those that name a body.
template <class T>
concept IsNearby = std::is_same_v<T, decltype(Footing::nearby)> || std::is_same_v<T, decltype(Footing3::nearby)>;

template <IsNearby T>
bool from_python(py::handle source, T& nearby) {
  std::vector<typename T::value_type> given;
  if (!try_load(source, given) || given.size() > nearby.size()) return false;
  given.resize(nearby.size());
  std::copy(given.begin(), given.end(), nearby.begin());
  return true;
}

template <IsNearby T>
py::object to_python(const T& nearby) {
  py::list all;
  for (const auto& seen : nearby) {
    if (seen.body != BodyId{}) all.append(to_python(seen));
  }
  return all;
}

template <class T, class... Options>
concept IsOneOf = (std::is_same_v<T, Options> || ...);
template <class T>
concept HasPythonForm = IsRecord<T> || IsNumbers<T> || IsId<T> ||
    IsOneOf<T, Rotation, Pose, Pose3, Shape, Shape3, io::Properties, io::VertexMap, std::filesystem::path>;

/// For the signatures that pybind11 shows when arguments are wrong.
template <class T>
constexpr auto shown_name() {
  using py::detail::const_name;
  if constexpr (IsId<T>)
    return const_name("int");
  else if constexpr (IsNumbers<T>)
    return const_name<std::tuple_size_v<NumbersOf<T>>>() + const_name(" numbers");
  else if constexpr (IsRecord<T>)
    return const_name(Record<T>::kName);
  else if constexpr (IsOneOf<T, Shape, Shape3>)
    return const_name<IsOneOf<T, Shape>>("Shape", "Shape3");
  else if constexpr (IsOneOf<T, Pose, Pose3>)
    return const_name<IsOneOf<T, Pose>>("Pose", "Pose3");
  else if constexpr (IsOneOf<T, Rotation>)
    return const_name("float | Rotation");
  else
    return const_name<IsOneOf<T, Isa, std::filesystem::path>>("str", "object");
}

template <class T>
struct Caster {
  PYBIND11_TYPE_CASTER(T, shown_name<T>());

  bool load(py::handle source, bool /*convert*/) { return from_python(source, value); }
  static py::handle cast(const T& from, py::return_value_policy /*policy*/, py::handle /*parent*/) {
    return to_python(from).release();
  }
};

}  // namespace carom::python

namespace pybind11::detail {

template <class T>
struct type_caster<T, std::enable_if_t<carom::python::HasPythonForm<T>>> : carom::python::Caster<T> {};
// Named in full, since pybind11 3 has a partial specialisation for all enums.
template <>
struct type_caster<carom::Isa> : carom::python::Caster<carom::Isa> {};
template <>
struct type_caster<decltype(carom::Footing::nearby)> : carom::python::Caster<decltype(carom::Footing::nearby)> {};
template <>
struct type_caster<decltype(carom::Footing3::nearby)> : carom::python::Caster<decltype(carom::Footing3::nearby)> {};
template <class T>
struct type_caster<std::shared_ptr<const std::vector<T>>> : carom::python::Caster<carom::python::SharedList<T>> {};

}  // namespace pybind11::detail
