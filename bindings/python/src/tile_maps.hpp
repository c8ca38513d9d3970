#pragma once
#include "handles.hpp"

namespace carom::python {

/// A two-dimensional array of tile numbers, by row.
struct TileBlock {
  explicit TileBlock(const py::object& rows) {
    const py::tuple flat_and_width = py::module_::import("carom._arrays").attr("flat_rows")(rows);
    tiles = Items<TileId>(py::object(flat_and_width[0]));
    width = flat_and_width[1].cast<std::size_t>();
  }

  Items<TileId> tiles;
  std::size_t width;
};

}  // namespace carom::python
