#include "io/map/palette.hpp"

#include <numeric>

#include "carom/io/png.hpp"
#include "carom/limits.hpp"

namespace carom::io {
namespace {

/// Whether a shape is no more and no less than an upright cell.
bool fills_cell(const Part& part, const Grid& grid) {
  const Vec2 cell{grid.column_step.x, grid.row_step.y};
  if (grid.column_step.y != 0 || grid.row_step.x != 0 || part.position != cell * 0.5f) return false;
  const auto* box = part.shape.as<Box>();
  return box != nullptr && part.angle == Rotation() && Vec2{box->width, box->height} == cell;
}

void check_size_is_known(const TileKind& kind) {
  if (!kind.doubt.empty()) fail("its size is needed, but not stated: " + kind.doubt, ErrorCode::file_error);
}

}  // namespace

TileId MapPalette::add(const Key& key, Tile tile, const MapItem& item) {
  if (tiles.size() == kMaxTiles) {
    fail("more different tiles play a role than the limit of " + std::to_string(kMaxTiles), ErrorCode::limit_exceeded);
  }
  charge(document_.budget, item);
  tiles.push_back(std::move(tile));
  items.push_back(item);
  return ids_[key] = static_cast<TileId>(tiles.size());
}

TileId MapPalette::tile_for(const TilePart& part, const DocumentLayer& layer, const std::vector<MapFrame>& frames) {
  std::vector<TileId> frame_tiles;
  for (const MapFrame& frame : frames) frame_tiles.push_back(frame.tile);
  const Key key{part.stamp, part.verdict.key(), part.shapes, (part.item ? part.item->properties : Properties{}).values,
                std::move(frame_tiles)};
  if (const auto known = ids_.find(key); known != ids_.end()) return known->second;
  const MapItem& item = part.item ? *part.item : document_.kinds[document_.stamps[part.stamp].kind].item;
  Tile tile = within([&] { return "tile " + std::to_string(item.id) + " of tileset " + in_quotes(item.tileset); },
                     [&] { return make_tile(part, layer); });
  const TileId id = add(key, std::move(tile), item);
  items.back().frames = frames;
  return id;
}

Tile MapPalette::make_tile(const TilePart& part, const DocumentLayer& layer) {
  Tile tile{.one_way = part.verdict.one_way, .roles = part.verdict.roles};
  const Stamp& stamp = document_.stamps[part.stamp];
  const bool has_own_shape = part.verdict.pixel_perfect || !part.shapes.empty();
  ShapeMaker maker(document_.budget, options_.allocator);
  if (has_own_shape) {
    add_own_shape(maker, part, document_.kinds[stamp.kind], stamp.frame);
  } else if (!layer.cell_outline.empty()) {
    maker.add({.kind = Figure::Kind::polygon, .points = layer.cell_outline}, {});
  }
  std::optional<Part> made = std::move(maker).finish();
  if (has_own_shape && !made) tile.roles = {};
  if (made && !fills_cell(*made, layer.grid)) {
    tile.shape = std::move(made->shape);
    tile.position = made->position;
    tile.angle = made->angle;
  }
  return tile;
}

std::optional<Part> MapPalette::make_object(const DocumentObject& object, const TilePart& part, const Frame& outer,
                                            Budget& budget) {
  const TileKind* kind = object.stamp ? &document_.kinds[object.stamp->kind] : nullptr;
  ShapeMaker maker(budget, options_.allocator);
  if (kind != nullptr && (part.verdict.pixel_perfect || !part.shapes.empty())) {
    if (std::uint64_t{1} * object.copies.x * object.copies.y > kMaxCompoundParts) {
      fail("the image repeats more often than the limit of " + std::to_string(kMaxCompoundParts),
           ErrorCode::limit_exceeded);
    }
    for_each_copy(object, kind->size, [&](const Frame& frame) { add_own_shape(maker, part, *kind, outer * frame); });
  } else {
    if (kind != nullptr && object.has_native_size) check_size_is_known(*kind);
    maker.add(object.figure, outer);
  }
  return std::move(maker).finish();
}

std::optional<Part> MapPalette::whole_shape(const DocumentObject& object, bool pixel_perfect) {
  TilePart all{.verdict = {.pixel_perfect = pixel_perfect}};
  all.shapes.resize(object.stamp ? document_.kinds[object.stamp->kind].shapes.size() : 0);
  std::iota(all.shapes.begin(), all.shapes.end(), std::size_t{0});
  // A body turns about its origin, so outlines are made about the object's middle and not the map's corner.
  const Vec2 middle = narrow(extent_of(object.figure).centre());
  try {
    std::optional<Part> made = make_object(object, all, Frame{}.moved(-widen(middle)), spare_budget_);
    if (made) made->position += middle;
    return made;
  } catch (const Failure& failure) {
    if (failure.code() == ErrorCode::out_of_memory) throw;
    return std::nullopt;
  }
}

std::optional<MapObject> MapPalette::object_for(const DocumentObject& object, const TilePart& part) {
  std::optional<Part> made = make_object(object, part, {}, document_.budget);
  if (!made) return std::nullopt;
  const Verdict roles{.roles = part.verdict.roles, .one_way = part.verdict.one_way};
  const Key key{-1, roles.key(), {}, {}, {}};
  const auto known = ids_.find(key);
  const TileId tile =
      known != ids_.end() ? known->second : add(key, {.one_way = roles.one_way, .roles = roles.roles}, {});
  return MapObject{std::move(made->shape), made->position, made->angle, tile};
}

void MapPalette::add_own_shape(ShapeMaker& maker, const TilePart& part, const TileKind& kind, const Frame& frame) {
  check_size_is_known(kind);
  if (!part.verdict.pixel_perfect) {
    for (const std::size_t i : part.shapes) {
      for (const Figure& figure : kind.shapes[i].figures) maker.add(figure, frame);
    }
  } else if (const Mask mask = mask_of(kind.picture, maker.budget());
             mask.solid_count() == static_cast<std::size_t>(mask.width()) * mask.height()) {
    maker.add({Figure::Kind::rectangle, kind.size}, frame);
  } else {
    maker.add(mask, frame);
  }
}

Mask MapPalette::mask_of(const Picture& picture, Budget& budget) {
  if (picture.file.empty()) fail("it is to be pixel-perfect, but has no image file");
  const auto load = [&] {
    const std::optional<Color>& key = picture.color_key;
    const std::filesystem::path file = paths_.resolve(picture.folder, picture.file);
    const std::pair name(identity_of(file), key ? key->r << 16 | key->g << 8 | key->b : -1);
    const bool is_new = !images_.contains(name);
    if (is_new)
      images_.emplace(
          name,
          load_png_mask(file, {.threshold = options_.threshold, .color_key = key, .allocator = options_.allocator}));
    Mask image = value_or_fail(images_.at(name));
    if (is_new) budget.pixels.spend(std::uint64_t{1} * image.width() * image.height());
    if (const PixelRect& area = picture.area;
        area.x == 0 && area.y == 0 && area.width == image.width() && area.height == image.height()) {
      return image;
    }
    Mask tile = value_or_fail(image.cropped(picture.area));
    budget.pixels.spend(std::uint64_t{1} * tile.width() * tile.height());
    return tile;
  };
  return within([&] { return "image " + in_quotes(picture.file); }, load);
}

}  // namespace carom::io
