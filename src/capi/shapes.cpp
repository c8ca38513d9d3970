#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

// Plain shapes are checked when they are first used. In C it is kinder to say so where they are made.
carom_shape* checked(const Shape& shape) {
  must(bounds_of(shape, Pose()));
  return new_handle(shape);
}

}  // namespace

carom_status carom_circle_create(float radius, carom_shape** shape) {
  return create(shape, [&] { return checked(Circle{radius}); });
}

carom_status carom_box_create(float width, float height, carom_shape** shape) {
  return create(shape, [&] { return checked(Box{width, height}); });
}

carom_status carom_capsule_create(carom_vec2 from, carom_vec2 to, float radius, carom_shape** shape) {
  return create(shape, [&] { return checked(Capsule{to_cpp(from), to_cpp(to), radius}); });
}

carom_status carom_segment_create(carom_vec2 from, carom_vec2 to, carom_shape** shape) {
  return create(shape, [&] { return checked(Segment{to_cpp(from), to_cpp(to)}); });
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

std::vector<Part> capi::parts_of(const carom_placed* parts, std::size_t count) {
  return convert_all(parts, count, "the placed shapes", [](const carom_placed& part) {
    return Part{open(part.shape), to_cpp(part.pose.position), to_cpp(part.pose.angle)};
  });
}

carom_status carom_compound_parts(const carom_shape* compound, carom_placed* parts, size_t capacity, size_t* total) {
  return guarded([&] {
    const std::span<const Part> all = open_as<Compound>(compound).parts();
    const std::span<carom_placed> room = given(parts, capacity, "parts");
    given(total, "total") = all.size();
    for (size_t i = 0; i < std::min(capacity, all.size()); ++i) {
      room[i] = {lend(all[i].shape), to_c(Pose{all[i].position, all[i].angle})};
    }
  });
}

carom_status carom_shape_copy(const carom_shape* shape, carom_shape** copy) {
  return create(copy, [&] { return new_handle(open(shape)); });
}

void carom_shape_destroy(carom_shape* shape) { delete reinterpret_cast<Shape*>(shape); }

carom_status carom_shape_get_info(const carom_shape* handle, carom_shape_info* out, size_t info_size) {
  return guarded([&] {
    const Shape& shape = open(handle);
    carom_shape_info info{};
    const auto set_points = [&](std::span<const Vec2> all) {
      info.points = lend(all.data()), info.point_count = all.size();
    };
    if (const auto* circle = shape.as<Circle>()) {
      info.kind = CAROM_SHAPE_CIRCLE, info.radius = circle->radius;
    } else if (const auto* box = shape.as<Box>()) {
      info.kind = CAROM_SHAPE_BOX, info.size = {box->width, box->height};
    } else if (const auto* capsule = shape.as<Capsule>()) {
      info.kind = CAROM_SHAPE_CAPSULE, info.radius = capsule->radius;
      info.from = to_c(capsule->from), info.to = to_c(capsule->to);
    } else if (const auto* segment = shape.as<Segment>()) {
      info.kind = CAROM_SHAPE_SEGMENT, info.from = to_c(segment->from), info.to = to_c(segment->to);
    } else if (const auto* polygon = shape.as<Polygon>()) {
      info.kind = CAROM_SHAPE_POLYGON, info.convex = polygon->convex(), set_points(polygon->points());
    } else if (const auto* chain = shape.as<Chain>()) {
      info.kind = CAROM_SHAPE_CHAIN, set_points(chain->points());
    } else if (const auto* mask = shape.as<Mask>()) {
      info.kind = CAROM_SHAPE_MASK, info.size = to_c(mask->scale());
      info.width = mask->width(), info.height = mask->height(), info.solid_count = mask->solid_count();
    } else if (const auto* map = shape.as<TileMap>()) {
      info.kind = CAROM_SHAPE_TILE_MAP, info.layer_count = map->layers().size(), info.tile_count = map->tiles().size();
    } else {
      info.kind = CAROM_SHAPE_COMPOUND;
    }
    Output(out, info_size, "info").write(info);
  });
}
