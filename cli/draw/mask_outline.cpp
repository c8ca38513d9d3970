#include "draw/mask_outline.hpp"

#include <algorithm>
#include <cstddef>

#include "carom/destruction.hpp"
#include "require.hpp"

namespace carom::cli {
namespace {

Mask in_blocks(const Mask& mask, int step_x, int step_y) {
  if (step_x == 1 && step_y == 1) return require(mask.with_scale(1));
  const int columns = (mask.width() + step_x - 1) / step_x, rows = (mask.height() + step_y - 1) / step_y;
  std::vector<std::uint8_t> pixels(std::size_t{4} * columns * rows);
  for (int y = 0; y < mask.height(); ++y) {
    for (int x = 0; x < mask.width(); ++x) {
      if (mask.solid(x, y)) pixels[std::size_t{4} * (y / step_y * columns + x / step_x) + 3] = 255;
    }
  }
  return require(Mask::from_rgba(pixels, columns, rows));
}

}  // namespace

Path outline_to_draw(const Mask& mask, int step_x, int step_y) {
  const Mask blocks = in_blocks(mask, step_x, step_y);
  std::vector<Polygon> polygons(trace_outlines(blocks, {}).value_or(0));
  const Result<std::size_t> traced = trace_outlines(blocks, polygons);
  // So much noise is a haze in any picture.
  if (traced.code() == ErrorCode::limit_exceeded) return outline_to_draw(mask, 2 * step_x, 2 * step_y);
  require(traced.status());

  Path loops;
  const auto add = [&](std::span<const Vec2> ring) {
    std::vector<Point>& loop = loops.emplace_back();
    for (const Vec2 corner : ring) {
      loop.push_back({std::min<double>((corner.x + blocks.width() / 2.0) * step_x, mask.width()),
                      std::min<double>((corner.y + blocks.height() / 2.0) * step_y, mask.height())});
    }
    loop.push_back(loop.front());
  };
  for (const Polygon& polygon : polygons) {
    add(polygon.points());
    std::for_each(polygon.holes().begin(), polygon.holes().end(), add);
  }
  return loops;
}

}  // namespace carom::cli
