// How spans pass between NumPy and C++. An array of the right type and order goes in with no copy. One that comes out
// owns its memory, so it outlives whatever made it.
#pragma once
#include <pybind11/numpy.h>

#include <bit>

#include "casters.hpp"

namespace carom::python {

static_assert(std::endian::native == std::endian::little, "an id is read as one 64-bit integer");

/// The NumPy type of one item: a subarray for a row of numbers, and a structure for a record.
py::object numbers_type(const char* code, std::initializer_list<int> shape = {});

template <class T>
py::object make_dtype();

template <class T>
const py::dtype& dtype_of() {
  static const py::dtype* made = nullptr;
  if (!made) made = new py::dtype(py::dtype::from_args(make_dtype<T>()));
  return *made;
}

template <class T>
py::object make_dtype() {
  if constexpr (IsId<T>)
    return numbers_type("u8");
  else if constexpr (std::is_arithmetic_v<T>)
    return py::dtype::of<T>();
  else if constexpr (IsNumbers<T>)
    return py::make_tuple(dtype_of<typename NumberOf<T>::Type>(), std::tuple_size_v<NumbersOf<T>>);
  else if constexpr (IsOneOf<T, Rotation>)
    return numbers_type("f4", {2});
  else if constexpr (IsOneOf<T, Pair>)
    return numbers_type("u8", {2});
  else if constexpr (IsOneOf<T, IndexPair>)
    return numbers_type("u4", {2});
  else if constexpr (IsOneOf<T, Segment, Bounds, std::array<Vec2, 2>>)
    return numbers_type("f4", {2, 2});
  else if constexpr (IsOneOf<T, Segment3, Bounds3, std::array<Vec3, 2>>)
    return numbers_type("f4", {2, 3});
  else if constexpr (IsOneOf<T, Transform3>)
    return numbers_type("f4", {4, 3});
  else if constexpr (IsOneOf<T, Pose>)
    return numbers_type("f4", {4});
  else if constexpr (IsOneOf<T, Pose3>)
    return numbers_type("f4", {7});
  else if constexpr (!IsRecord<T>)
    return py::make_tuple(dtype_of<typename T::value_type>(), std::tuple_size_v<T>);
  else {
    py::list names, formats, offsets;
    const T record{};
    for_each_field(record, [&]<class Member>(py::handle name, const Member& member) {
      names.append(name), formats.append(dtype_of<Member>());
      offsets.append(reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&record));
    });
    using py::literals::operator""_a;
    return py::dict("names"_a = names, "formats"_a = formats, "offsets"_a = offsets, "itemsize"_a = sizeof(T));
  }
}

/// `source` as a row of items of that type, converted only if it must be.
py::array array_of_items(py::handle source, const py::dtype& item);
py::object copied_array(const void* items, std::size_t count, const py::dtype& item);

/// Keeps the array that a span lies in.
template <class T>
class Items {
 public:
  Items() = default;
  explicit Items(py::handle source) {
    const py::array array = array_of_items(source, dtype_of<T>());
    span = {static_cast<const T*>(array.data()), static_cast<std::size_t>(array.shape(0))};
    owner_ = array;
  }

  std::span<const T> span;

 private:
  py::object owner_;
};

template <class Range>
py::object array_from(const Range& items) {
  return copied_array(items.data(), items.size(), dtype_of<typename Range::value_type>());
}

/// A miss becomes a record of zeros.
template <class T>
py::object array_from(const std::vector<std::optional<T>>& answers) {
  std::vector<T> records;
  records.reserve(answers.size());
  for (const std::optional<T>& answer : answers) records.push_back(answer.value_or(T{}));
  return array_from(records);
}

/// For answers that are each 1 or 0.
inline py::object bools_from(const std::vector<std::uint8_t>& answers) {
  return copied_array(answers.data(), answers.size(), dtype_of<bool>());
}

/// One value for all, or a sequence with one for each.
template <class T>
std::vector<T> each_or_all(py::handle source, std::size_t count, const char* name) {
  T one{};
  // Two angles would pass for a cosine and a sine, and an array of one for a number.
  if ((IsNumbers<T> || !PySequence_Check(source.ptr())) && try_load(source, one)) return std::vector<T>(count, one);
  std::vector<T> all;
  if constexpr (IsOneOf<T, Shape, Shape3>) {
    assign(all, py::str(name), source);
  } else if constexpr (IsOneOf<T, Rotation>) {
    const Items<float> radians(source);
    all.assign(radians.span.begin(), radians.span.end());
  } else {
    const Items<T> items(source);
    all.assign(items.span.begin(), items.span.end());
  }
  if (all.size() == count) return all;
  raise("InvalidArgumentError",
        std::string(name) + " has " + std::to_string(all.size()) + " items, not " + std::to_string(count));
}

}  // namespace carom::python

namespace pybind11::detail {

template <class T>
struct type_caster<std::span<const T>> {
  PYBIND11_TYPE_CASTER(std::span<const T>, const_name("array"));

  bool load(handle source, bool /*convert*/) {
    items = carom::python::Items<T>(source);
    value = items.span;
    return true;
  }
  static handle cast(std::span<const T> from, return_value_policy /*policy*/, handle /*parent*/) {
    return carom::python::array_from(from).release();
  }

  carom::python::Items<T> items;
};

}  // namespace pybind11::detail
