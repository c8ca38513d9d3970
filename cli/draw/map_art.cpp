#include "draw/map_art.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "draw/vectors.hpp"
#include "require.hpp"

namespace carom::cli {
namespace {

/// Art that is drawn small is sampled more finely and then averaged, as far as these allow.
constexpr int kMostSamplesAcross = 4;
constexpr int kWidestFineRaster = 4096;
/// A few large images can be stacked a million deep.
constexpr double kMaxSamples = 2e9;

/// As ArtTile::transform.
using Affine = std::array<double, 6>;

Point apply(const Affine& m, Point p) { return {m[0] * p.x + m[2] * p.y + m[4], m[1] * p.x + m[3] * p.y + m[5]}; }

Affine inverse_of(const Affine& m) {
  const double scale = 1 / (m[0] * m[3] - m[1] * m[2]);
  const Affine turn = {m[3] * scale, -m[1] * scale, -m[2] * scale, m[0] * scale, 0, 0};
  const Point origin = apply(turn, {m[4], m[5]});
  return {turn[0], turn[1], turn[2], turn[3], -origin.x, -origin.y};
}

class Raster {
 public:
  Raster(int width, int height, std::uint32_t background)
      : width_(width), height_(height), background_(background), rgb_(std::size_t{3} * width * height) {
    for (std::size_t i = 0; i < rgb_.size(); ++i) rgb_[i] = background_channel(i % 3);
  }

  /// The pixels whose centres may lie in a tile. `frame` leads from the tile's pixels to these.
  PixelRect reach_of(const io::ArtTile& tile, const Affine& frame) const {
    const Point half{tile.area.width / 2.0, tile.area.height / 2.0}, centre = apply(frame, half);
    const Point reach{std::abs(frame[0]) * half.x + std::abs(frame[2]) * half.y,
                      std::abs(frame[1]) * half.x + std::abs(frame[3]) * half.y};
    const int x = floor_within(centre.x - reach.x, 0, width_);
    const int y = floor_within(centre.y - reach.y, 0, height_);
    return {x, y, ceil_within(centre.x + reach.x, 0, width_) - x, ceil_within(centre.y + reach.y, 0, height_) - y};
  }

  void draw(const io::ArtTile& tile, const Affine& frame) {
    const PixelRect reach = reach_of(tile, frame);
    const Affine to_tile = inverse_of(frame);
    for (int y = reach.y; y < reach.y + reach.height; ++y) {
      for (int x = reach.x; x < reach.x + reach.width; ++x) {
        // The nudge gives a centre that lies on a seam to exactly one of the two tiles.
        const std::uint8_t* source = sample(tile, apply(to_tile, {x + 0.5001, y + 0.5001}));
        if (source == nullptr) continue;
        const int alpha = ceil_within(source[3] * tile.opacity, 0, 255);
        std::uint8_t* target = &rgb_[index_of(x, y)];
        for (int i = 0; i < 3; ++i) {
          target[i] = static_cast<std::uint8_t>((source[i] * alpha + target[i] * (255 - alpha) + 127) / 255);
        }
      }
    }
  }

  /// Averages each square of `factor` pixels a side, and fades it toward the background.
  Pixels shrunk(int factor, double opacity) const {
    Pixels pixels;
    pixels.reserve(rgb_.size() / factor / factor);
    for (int y = 0; y < height_; y += factor) {
      for (int x = 0; x < width_; x += factor) {
        for (std::size_t channel = 0; channel < 3; ++channel) {
          double sum = 0;
          for (int i = 0; i < factor * factor; ++i) sum += rgb_[index_of(x + i % factor, y + i / factor) + channel];
          const double faded = sum / factor / factor * opacity + background_channel(channel) * (1 - opacity);
          pixels.push_back(static_cast<std::uint8_t>(std::lround(faded)));
        }
      }
    }
    return pixels;
  }

 private:
  std::size_t index_of(int x, int y) const { return 3 * (static_cast<std::size_t>(y) * width_ + x); }
  std::uint8_t background_channel(std::size_t i) const {
    return static_cast<std::uint8_t>(background_ >> (16 - 8 * i));
  }

  /// Null where the tile has no pixel.
  static const std::uint8_t* sample(const io::ArtTile& tile, Point at) {
    const PixelRect& area = tile.area;
    const io::Image& image = *tile.image;
    // In this form, so that the NaN of a tile with no area fails too.
    if (!(at.x >= 0 && at.y >= 0 && at.x < area.width && at.y < area.height)) return nullptr;
    const int x = area.x + static_cast<int>(at.x);
    const int y = area.y + static_cast<int>(at.y);
    if (x < 0 || y < 0 || x >= image.width || y >= image.height) return nullptr;
    const std::uint8_t* pixel = &image.rgba[4 * (static_cast<std::size_t>(y) * image.width + x)];
    const std::optional<Color>& key = tile.color_key;
    return key && pixel[0] == key->r && pixel[1] == key->g && pixel[2] == key->b ? nullptr : pixel;
  }

  int width_;
  int height_;
  std::uint32_t background_;
  Pixels rgb_;
};

}  // namespace

Pixels paint_art(const io::MapArt& art, const View& view, std::uint32_t background, float opacity) {
  const int finest = std::clamp(kWidestFineRaster / std::max(view.width, view.height), 1, kMostSamplesAcross);
  const int factor = ceil_within(1 / view.scale, 1, finest);
  const Point origin = view.to_picture({0, 0});
  const auto frame_of = [&](const io::ArtTile& tile) {
    Affine frame = tile.transform;
    for (double& entry : frame) entry *= view.scale * factor;
    frame[4] += origin.x * factor;
    frame[5] += origin.y * factor;
    return frame;
  };
  Raster raster(view.width * factor, view.height * factor, background);

  double samples = 0;
  require(art.for_each_tile([&](const io::ArtTile& tile) {
    const PixelRect reach = raster.reach_of(tile, frame_of(tile));
    samples += static_cast<double>(reach.width) * reach.height;
  }));
  if (samples > kMaxSamples) {
    throw std::runtime_error("the map's art is past the limit of 2e9 pixels drawn; use --no-art or a smaller --size");
  }
  require(art.for_each_tile([&](const io::ArtTile& tile) { raster.draw(tile, frame_of(tile)); }));
  return raster.shrunk(factor, opacity);
}

}  // namespace carom::cli
