#include "draw/map_art.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>
#include <utility>

#include "io/files.hpp"
#include "io/map/document.hpp"

namespace carom::cli {
namespace {

/// Art that is drawn small is sampled more finely and then averaged, as far as these allow.
constexpr int kMostSamplesAcross = 4;
constexpr int kWidestFineRaster = 4096;
/// A few large images can be stacked a million deep.
constexpr double kMaxSamples = 2e9;
constexpr double kMaxCopies = 1e7;

using Visit = std::function<void(std::size_t kind, const Frame& frame, double opacity)>;

void visit_cells(const io::Document& document, const io::DocumentLayer& layer, bool in_order, const Visit& visit) {
  const auto draw = [&](Cell cell, std::uint32_t value) {
    const io::Stamp& stamp = document.stamps[value - 1];
    visit(stamp.kind, stamp.frame.moved(io::corner_of(layer.grid, cell)), layer.opacity);
  };
  if (!in_order) {
    for (const io::CellBlock& block : layer.blocks) io::for_each_cell(block, draw);
    return;
  }
  // Tiles that overhang their cells cover those behind them.
  std::vector<std::pair<Cell, std::uint32_t>> cells;
  for (const io::CellBlock& block : layer.blocks) {
    io::for_each_cell(block, [&](Cell cell, std::uint32_t value) { cells.emplace_back(cell, value); });
  }
  const auto depth = [&](Cell cell) {
    const carom::Point corner = io::corner_of(layer.grid, cell);
    return std::pair(corner.y * document.draw_order.y, corner.x * document.draw_order.x);
  };
  const auto is_behind = [&](const auto& a, const auto& b) { return depth(a.first) < depth(b.first); };
  if (!std::is_sorted(cells.begin(), cells.end(), is_behind)) std::stable_sort(cells.begin(), cells.end(), is_behind);
  for (const auto& [cell, value] : cells) draw(cell, value);
}

void visit_objects(const io::Document& document, const io::DocumentLayer& layer, const Visit& visit) {
  std::vector<const io::DocumentObject*> shown;
  for (const io::DocumentObject& object : layer.objects) {
    if (object.visible && object.stamp) shown.push_back(&object);
  }
  if (layer.draws_objects_by_height) {
    std::stable_sort(shown.begin(), shown.end(),
                     [](const auto* a, const auto* b) { return a->item.position.y < b->item.position.y; });
  }
  for (const io::DocumentObject* object : shown) {
    const std::size_t kind = object->stamp->kind;
    if (static_cast<double>(object->copies.x) * object->copies.y > kMaxCopies) {
      throw std::runtime_error("an image of the map repeats past the limit of 1e7 copies drawn; use --no-art");
    }
    io::for_each_copy(*object, document.kinds[kind].size,
                      [&](const Frame& frame) { visit(kind, frame, layer.opacity); });
  }
}

/// Every visible tile. With `in_order`, from the back to the front.
void visit_art(const io::Document& document, bool in_order, const Visit& visit) {
  for (const io::DocumentLayer& layer : document.layers) {
    if (layer.opacity == 0) continue;
    if (!layer.has_loose_art) visit_cells(document, layer, in_order, visit);
    for (const io::Stamp& stamp : layer.loose_art) visit(stamp.kind, stamp.frame, layer.opacity);
    visit_objects(document, layer, visit);
  }
}

class Raster {
 public:
  Raster(int width, int height, std::uint32_t background)
      : width_(width), height_(height), background_(background), rgb_(std::size_t{3} * width * height) {
    for (std::size_t i = 0; i < rgb_.size(); ++i) rgb_[i] = background_channel(i % 3);
  }

  /// The pixels whose centres may lie in a tile. `frame` leads from the tile's pixels to these.
  PixelRect reach_of(const io::TileKind& kind, const Frame& frame) const {
    const Rect rect = frame(Rect{{0, 0}, kind.size});
    const int x = floor_within(rect.min.x, 0, width_);
    const int y = floor_within(rect.min.y, 0, height_);
    return {x, y, ceil_within(rect.max.x, 0, width_) - x, ceil_within(rect.max.y, 0, height_) - y};
  }

  void draw(const io::TileKind& kind, const io::Image& image, const Frame& frame, double opacity) {
    const PixelRect reach = reach_of(kind, frame);
    const Frame to_tile = frame.inverse();
    for (int y = reach.y; y < reach.y + reach.height; ++y) {
      for (int x = reach.x; x < reach.x + reach.width; ++x) {
        // The nudge gives a centre that lies on a seam to exactly one of the two tiles.
        const std::uint8_t* source = sample(kind.picture, image, to_tile(carom::Point{x + 0.5001, y + 0.5001}));
        if (source == nullptr) continue;
        const int alpha = ceil_within(source[3] * opacity, 0, 255);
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
  static const std::uint8_t* sample(const io::Picture& picture, const io::Image& image, carom::Point at) {
    const PixelRect& area = picture.area;
    // In this form, so that the NaN of a tile with no area fails too.
    if (!(at.x >= 0 && at.y >= 0 && at.x < area.width && at.y < area.height)) return nullptr;
    const int x = area.x + static_cast<int>(at.x);
    const int y = area.y + static_cast<int>(at.y);
    if (x < 0 || y < 0 || x >= image.size.width || y >= image.size.height) return nullptr;
    const std::uint8_t* pixel = &image.rgba[4 * (static_cast<std::size_t>(y) * image.size.width + x)];
    const std::optional<Color>& key = picture.color_key;
    return key && pixel[0] == key->r && pixel[1] == key->g && pixel[2] == key->b ? nullptr : pixel;
  }

  int width_;
  int height_;
  std::uint32_t background_;
  Pixels rgb_;
};

}  // namespace

MapArt::MapArt(const io::Document& document) : document_(document), image_of_kind_(document.kinds.size()) {
  io::PathResolver paths;
  io::Budget budget;
  std::map<std::pair<std::filesystem::path, std::string>, const io::Image*> as_written;
  const auto open = [&](const io::Picture& picture) {
    const auto [entry, is_new] = as_written.try_emplace({picture.folder, picture.file});
    if (!is_new || picture.file.empty()) return entry->second;
    try {
      const std::filesystem::path file = io::identity_of(paths.resolve(picture.folder, picture.file));
      if (!images_.contains(file)) {
        const io::ImageSize size = io::read_png_size(file);
        budget.pixels.spend(std::uint64_t{1} * size.width * size.height);
        images_.emplace(file, io::read_png(file));
      }
      entry->second = &images_.at(file);
    } catch (const io::Failure& failure) {
      missing_.push_back(io::in_quotes(picture.file) + ": " + failure.what());
    }
    return entry->second;
  };
  std::vector<bool> is_open(document.kinds.size());
  Rect extent;
  visit_art(document, /*in_order=*/false, [&](std::size_t kind, const Frame& frame, double /*opacity*/) {
    if (!is_open[kind]) image_of_kind_[kind] = open(document.kinds[kind].picture);
    is_open[kind] = true;
    if (image_of_kind_[kind] != nullptr) extent.add(frame(Rect{{0, 0}, document.kinds[kind].size}));
  });
  if (!extent.empty()) extent_ = round_outward(extent);
}

Pixels MapArt::paint(const View& view, std::uint32_t background, float opacity) const {
  const int finest = std::clamp(kWidestFineRaster / std::max(view.width, view.height), 1, kMostSamplesAcross);
  const int factor = ceil_within(1 / view.scale, 1, finest);
  const Point origin = view.to_picture({0, 0});
  const Frame to_raster{{view.scale * factor, 0}, {0, view.scale * factor}, {origin.x * factor, origin.y * factor}};
  Raster raster(view.width * factor, view.height * factor, background);

  double samples = 0;
  visit_art(document_, /*in_order=*/false, [&](std::size_t kind, const Frame& frame, double /*opacity*/) {
    if (image_of_kind_[kind] == nullptr) return;
    const PixelRect reach = raster.reach_of(document_.kinds[kind], to_raster * frame);
    samples += static_cast<double>(reach.width) * reach.height;
  });
  if (samples > kMaxSamples) {
    throw std::runtime_error("the map's art is past the limit of 2e9 pixels drawn; use --no-art or a smaller --size");
  }
  visit_art(document_, /*in_order=*/true, [&](std::size_t kind, const Frame& frame, double layer_opacity) {
    const io::Image* image = image_of_kind_[kind];
    if (image != nullptr) raster.draw(document_.kinds[kind], *image, to_raster * frame, layer_opacity);
  });
  return raster.shrunk(factor, opacity);
}

}  // namespace carom::cli
