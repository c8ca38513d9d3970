#include "capi/handles.hpp"

using namespace carom;
using namespace carom::capi;

carom_status carom_mask_from_rgba(const uint8_t* pixels, size_t byte_count, int32_t width, int32_t height,
                                  size_t row_stride, const carom_mask_options* options, carom_shape** mask) {
  return create(mask, [&] {
    MaskOptions chosen = options_of(options);
    chosen.row_stride = row_stride;
    return new_handle(must(Mask::from_rgba(given(pixels, byte_count, "pixels"), width, height, chosen)));
  });
}

carom_status carom_mask_filled(int32_t width, int32_t height, carom_bool solid, carom_allocator* allocator,
                               carom_shape** mask) {
  return create(mask, [&] { return new_handle(must(Mask::filled(width, height, solid != 0, allocator))); });
}

carom_status carom_mask_scaled(const carom_shape* mask, carom_vec2 scale, carom_shape** scaled) {
  return create(scaled, [&] { return new_handle(must(open_as<Mask>(mask).with_scale(to_cpp(scale)))); });
}

carom_status carom_mask_flipped(const carom_shape* mask, carom_bool flip_x, carom_bool flip_y, carom_shape** flipped) {
  const Flip flip = flip_x ? (flip_y ? Flip::xy : Flip::x) : (flip_y ? Flip::y : Flip::none);
  return create(flipped, [&] { return new_handle(must(open_as<Mask>(mask).flipped(flip))); });
}

carom_status carom_mask_cropped(const carom_shape* mask, const carom_rect* frame, carom_shape** cropped) {
  return create(cropped, [&] { return new_handle(must(open_as<Mask>(mask).cropped(to_cpp(frame, "frame")))); });
}

carom_status carom_mask_paint(carom_shape* mask, const carom_placed* brush, carom_bool solid) {
  return guarded([&] {
    Mask& canvas = edit_as<Mask>(mask);
    const auto [shape, pose] = open(brush);
    must(solid ? canvas.draw(shape, pose) : canvas.erase(shape, pose));
  });
}

carom_status carom_mask_read(const carom_shape* handle, const carom_rect* block, carom_bool* solid, size_t capacity) {
  return guarded([&] {
    const Mask& mask = open_as<Mask>(handle);
    const auto [left, top, width, height] = given(block, "block");
    if (width < 0 || height < 0) refuse("the block's size is negative");
    const std::size_t count = room_for(static_cast<std::size_t>(width), static_cast<std::size_t>(height));
    if (count > given(solid, capacity, "solid").size()) {
      refuse("the block has " + std::to_string(count) + " pixels, and there is room for " + std::to_string(capacity));
    }
    const auto within = [](int from, int offset) {
      return static_cast<int>(std::min<std::int64_t>(std::int64_t{from} + offset, kMaxMaskSide));
    };
    for (int y = 0; y < height && width > 0; ++y) {
      for (int x = 0; x < width; ++x) *solid++ = mask.solid(within(left, x), within(top, y));
    }
  });
}
