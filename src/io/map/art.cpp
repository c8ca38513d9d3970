#include <algorithm>
#include <map>
#include <utility>

#include "carom/io/map_art.hpp"
#include "io/files.hpp"
#include "io/image.hpp"
#include "io/map/reading.hpp"

namespace carom::io {
namespace {

constexpr double kMaxCopies = 1e7;

using ArtVisit = std::function<void(std::size_t kind, const Frame& frame, double opacity)>;

void visit_cell_art(const Document& document, const DocumentLayer& layer, bool in_order, const ArtVisit& visit) {
  const auto draw = [&](Cell cell, std::uint32_t value) {
    const Stamp& stamp = document.stamps[value - 1];
    visit(stamp.kind, stamp.frame.moved(corner_of(layer.grid, cell)), layer.opacity);
  };
  if (!in_order) {
    for (const CellBlock& block : layer.blocks) for_each_cell(block, draw);
    return;
  }
  // Tiles that overhang their cells cover those behind them.
  std::vector<std::pair<Cell, std::uint32_t>> cells;
  for (const CellBlock& block : layer.blocks) {
    for_each_cell(block, [&](Cell cell, std::uint32_t value) { cells.emplace_back(cell, value); });
  }
  const auto depth = [&](Cell cell) {
    const Point corner = corner_of(layer.grid, cell);
    return std::pair(corner.y * layer.draw_order.y, corner.x * layer.draw_order.x);
  };
  const auto is_behind = [&](const auto& a, const auto& b) { return depth(a.first) < depth(b.first); };
  if (!std::is_sorted(cells.begin(), cells.end(), is_behind)) std::stable_sort(cells.begin(), cells.end(), is_behind);
  for (const auto& [cell, value] : cells) draw(cell, value);
}

void visit_object_art(const Document& document, const DocumentLayer& layer, const ArtVisit& visit) {
  std::vector<const DocumentObject*> shown;
  for (const DocumentObject& object : layer.objects) {
    if (object.visible && object.stamp) shown.push_back(&object);
  }
  if (layer.draws_objects_by_height) {
    std::stable_sort(shown.begin(), shown.end(),
                     [](const auto* a, const auto* b) { return a->item.position.y < b->item.position.y; });
  }
  for (const DocumentObject* object : shown) {
    const std::size_t kind = object->stamp->kind;
    if (static_cast<double>(object->copies.x) * object->copies.y > kMaxCopies) {
      fail("an image of the map repeats past the limit of 1e7 copies drawn", ErrorCode::limit_exceeded);
    }
    for_each_copy(*object, document.kinds[kind].size, [&](const Frame& frame) { visit(kind, frame, layer.opacity); });
  }
}

/// Every visible tile. With `in_order`, from the back to the front.
void visit_art(const Document& document, bool in_order, const ArtVisit& visit) {
  for (const DocumentLayer& layer : document.layers) {
    if (layer.opacity == 0) continue;
    if (!layer.has_loose_art) visit_cell_art(document, layer, in_order, visit);
    for (const Stamp& stamp : layer.loose_art) visit(stamp.kind, stamp.frame, layer.opacity);
    visit_object_art(document, layer, visit);
  }
}

class DocumentArt final : public MapArt {
 public:
  explicit DocumentArt(Document document) : document_(std::move(document)), image_of_kind_(document_.kinds.size()) {
    std::vector<bool> is_open(document_.kinds.size());
    Rect all;
    visit_art(document_, /*in_order=*/false, [&](std::size_t kind, const Frame& frame, double /*opacity*/) {
      if (!is_open[kind]) image_of_kind_[kind] = open(document_.kinds[kind].picture);
      is_open[kind] = true;
      if (image_of_kind_[kind] != nullptr) all.add(frame(Rect{{0, 0}, document_.kinds[kind].size}));
    });
    if (!all.empty()) extent = round_outward(all);
  }

  Status for_each_tile(const std::function<void(const ArtTile&)>& visit) const override {
    try {
      visit_art(document_, /*in_order=*/true, [&](std::size_t kind, const Frame& f, double opacity) {
        if (image_of_kind_[kind] == nullptr) return;
        const Picture& picture = document_.kinds[kind].picture;
        const std::array transform = {f.x_axis.x, f.x_axis.y, f.y_axis.x, f.y_axis.y, f.origin.x, f.origin.y};
        visit({image_of_kind_[kind], picture.area, picture.color_key, transform, opacity});
      });
    } catch (const std::bad_alloc&) {
      return {ErrorCode::out_of_memory, "out of memory"};
    }
    return {};
  }

 private:
  /// Null if it has no image, or one that cannot be read.
  const Image* open(const Picture& picture) {
    const auto [entry, is_new] = as_written_.try_emplace({picture.folder, picture.file});
    if (!is_new || picture.file.empty()) return entry->second;
    try {
      const std::filesystem::path file = identity_of(paths_.resolve(picture.folder, picture.file));
      if (!images_.contains(file)) {
        const ImageSize size = read_png_size(file);
        pixels_.spend(std::uint64_t{1} * size.width * size.height);
        images_.emplace(file, read_png(file));
      }
      entry->second = &images_.at(file);
    } catch (const Failure& failure) {
      missing.push_back(in_quotes(picture.file) + ": " + failure.what());
    }
    return entry->second;
  }

  Document document_;
  PathResolver paths_;
  Allowance pixels_ = Budget().pixels;
  std::map<std::filesystem::path, Image> images_;
  std::map<std::pair<std::filesystem::path, std::string>, const Image*> as_written_;
  /// For each of the document's kinds of tile; null if it has none.
  std::vector<const Image*> image_of_kind_;
};

}  // namespace

std::shared_ptr<const MapArt> load_art(Document document) { return std::make_shared<DocumentArt>(std::move(document)); }

}  // namespace carom::io
