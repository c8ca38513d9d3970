#include "io/scene/sprites.hpp"

#include "carom/io/png.hpp"
#include "io/errors.hpp"

namespace carom::io {

SpriteCache::File& SpriteCache::file_named(const std::string& written) {
  File*& file = files_as_written_[written];
  if (file == nullptr) {
    const std::filesystem::path path = paths_.resolve(folder_, written);
    file = &files_.try_emplace(identity_of(path), File{path, {}}).first->second;
  }
  return *file;
}

const Mask& SpriteCache::image(const std::string& file, int threshold, const std::optional<Color>& color_key) {
  File& source = file_named(file);
  const std::pair key(threshold, color_key ? color_key->r << 16 | color_key->g << 8 | color_key->b : -1);
  if (const auto found = source.masks.find(key); found != source.masks.end()) return found->second;
  Mask mask = value_or_fail(load_png_mask(source.path, {.threshold = threshold, .color_key = color_key}));
  return source.masks.emplace(key, std::move(mask)).first->second;
}

const Mask& SpriteCache::frame(const Mask& image, const std::optional<PixelRect>& area, Flip flip) {
  if (!area && flip == Flip::none) return image;
  const PixelRect rect = area.value_or(PixelRect{0, 0, image.width(), image.height()});
  auto& frames = frames_[&image];
  const std::tuple key(rect.x, rect.y, rect.width, rect.height, flip);
  if (const auto found = frames.find(key); found != frames.end()) return found->second;
  Mask mask = area ? value_or_fail(image.cropped(rect)) : image;
  if (flip != Flip::none) mask = value_or_fail(mask.flipped(flip));
  return frames.emplace(key, std::move(mask)).first->second;
}

}  // namespace carom::io
