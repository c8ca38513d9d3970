// Blocks of tiles, samples and voxels, which are arrays of two or three axes in Python and flat spans in C++.
#pragma once
#include "handles.hpp"

namespace carom::python {

template <class T>
struct Block {
  explicit Block(const py::object& given, int axes = 2) {
    const py::tuple flat_and_sides = py::module_::import("carom._arrays").attr("flat_block")(given, axes);
    items = Items<T>(py::object(flat_and_sides[0]));
    width = flat_and_sides[1].cast<std::size_t>(), depth = flat_and_sides[2].cast<std::size_t>();
  }

  Items<T> items;
  /// Along the last axis, and the one before it.
  std::size_t width, depth;
};

/// A new array of this shape, filled by read(span).
template <class T, class Read>
py::array_t<T> read_block(std::initializer_list<std::size_t> shape, const Read& read) {
  py::array_t<T> block = py::module_::import("numpy").attr("zeros")(std::vector(shape), py::dtype::of<T>());
  must(read(std::span(block.mutable_data(), static_cast<std::size_t>(block.size()))));
  return block;
}

}  // namespace carom::python
