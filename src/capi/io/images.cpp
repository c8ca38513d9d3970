#include "capi/io/files.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

io::PngOptions png_options_of(const carom_rect* frame, const carom_mask_options* options) {
  const MaskOptions chosen = options_of(options);
  return {chosen.threshold, chosen.color_key, frame ? std::optional(to_cpp(*frame)) : std::nullopt, chosen.allocator};
}

io::HeightImageOptions height_options_of(const carom_height_image_options* options) {
  const carom_height_image_options set = settings_of(options, "options");
  return {to_cpp(set.cell_size), set.low, set.high, set.allocator};
}

}  // namespace

carom_status carom_mask_load_png(const char* path, const carom_rect* frame, const carom_mask_options* options,
                                 carom_shape** mask) {
  return create(mask,
                [&] { return new_handle(must(io::load_png_mask(path_of(path), png_options_of(frame, options)))); });
}

carom_status carom_mask_decode_png(const uint8_t* bytes, size_t count, const carom_rect* frame,
                                   const carom_mask_options* options, carom_shape** mask) {
  return create(mask, [&] {
    return new_handle(must(io::decode_png_mask(given(bytes, count, "bytes"), png_options_of(frame, options))));
  });
}

carom_status carom_mask_cut_sheet(const carom_shape* sheet, int32_t frame_width, int32_t frame_height, int32_t margin,
                                  int32_t spacing, carom_shape** frames, size_t capacity, size_t* total) {
  return guarded([&] {
    const std::span<carom_shape*> room = given(frames, capacity, "frames");
    std::fill(room.begin(), room.end(), nullptr);
    const std::vector<Mask> masks =
        must(io::cut_sheet(open_as<Mask>(sheet), {frame_width, frame_height, margin, spacing}));
    given(total, "total") = masks.size();
    give_handles<Mask>(masks, room);
  });
}

carom_status carom_load_png_height_field(const char* path, const carom_height_image_options* options,
                                         carom_shape3** field) {
  return create(field,
                [&] { return new_handle(must(io::load_png_height_field(path_of(path), height_options_of(options)))); });
}

carom_status carom_decode_png_height_field(const uint8_t* bytes, size_t count,
                                           const carom_height_image_options* options, carom_shape3** field) {
  return create(field, [&] {
    return new_handle(must(io::decode_png_height_field(given(bytes, count, "bytes"), height_options_of(options))));
  });
}
