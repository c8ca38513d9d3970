#pragma once
#include "carom/result.hpp"
#include "visibility/envelope.hpp"

namespace carom {

/// Turns an envelope about `eye` into the corners of a polygon, as visibility_polygon() gives them.
Result<std::size_t> list_corners(const Envelope& envelope, Vec2 eye, double arc_error, Allocator* allocator,
                                 std::span<Vec2> out);

}  // namespace carom
