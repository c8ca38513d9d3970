#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

carom_status capi::create_plain(carom_shape** handle, const Shape& shape) {
  return create(handle, [&] { return must(bounds_of(shape, Pose())), new_handle(shape); });
}

carom_status carom_polygon_create(const carom_vec2* points, size_t count, carom_allocator* allocator,
                                  carom_shape** shape) {
  return create(shape,
                [&] { return new_handle(must(Polygon::from_points(to_cpp(points, count, "points"), allocator))); });
}

carom_status carom_polygon_create_with_holes(const carom_vec2* points, size_t count, const carom_outline* holes,
                                             size_t hole_count, carom_allocator* allocator, carom_shape** shape) {
  return create(shape, [&] {
    const auto outlines = convert_all(holes, hole_count, "holes", [](const carom_outline& hole) {
      return to_cpp(hole.points, hole.count, "a hole's points");
    });
    return new_handle(must(Polygon::from_points(to_cpp(points, count, "points"), outlines, allocator)));
  });
}

carom_status carom_polygon_holes(const carom_shape* polygon, carom_outline* holes, size_t capacity, size_t* total) {
  return guarded([&] {
    const auto all = open_as<Polygon>(polygon).holes();
    const std::span<carom_outline> room = given(holes, capacity, "holes");
    given(total, "total") = all.size();
    for (size_t i = 0; i < std::min(capacity, all.size()); ++i) room[i] = {lend(all[i].data()), all[i].size()};
  });
}

carom_status carom_chain_create(const carom_vec2* points, size_t count, carom_allocator* allocator,
                                carom_shape** shape) {
  return create(shape,
                [&] { return new_handle(must(Chain::from_points(to_cpp(points, count, "points"), allocator))); });
}

carom_status carom_compound_create(const carom_placed* parts, size_t count, carom_allocator* allocator,
                                   carom_shape** shape) {
  return create(shape, [&] { return new_handle(must(Compound::from_parts(parts_of(parts, count), allocator))); });
}

carom_status carom_compound_parts(const carom_shape* compound, carom_placed* parts, size_t capacity, size_t* total) {
  return guarded([&] { give_parts(open_as<Compound>(compound).parts(), parts, capacity, total); });
}

carom_status carom_shape_copy(const carom_shape* shape, carom_shape** copy) {
  return create(copy, [&] { return new_handle(open(shape)); });
}

void carom_shape_destroy(carom_shape* shape) { delete reinterpret_cast<Shape*>(shape); }

void capi::describe(const Polygon& shape, carom_shape_info& info) {
  info.points = lend(shape.points().data()), info.point_count = shape.points().size(), info.convex = shape.convex();
}

void capi::describe(const Chain& shape, carom_shape_info& info) {
  info.points = lend(shape.points().data()), info.point_count = shape.points().size();
}

void capi::describe(const Mask& shape, carom_shape_info& info) {
  info.size = to_c(shape.scale()), info.width = shape.width(), info.height = shape.height();
  info.solid_count = shape.solid_count();
}

void capi::describe(const TileMap& shape, carom_shape_info& info) {
  info.layer_count = shape.layers().size(), info.tile_count = shape.tiles().size();
}

void capi::describe(const Compound& /*shape*/, carom_shape_info& /*info*/) {}

carom_status carom_shape_get_info(const carom_shape* shape, carom_shape_info* info, size_t info_size) {
  return get_info(shape, info, info_size);
}
