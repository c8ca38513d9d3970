#include "io/map/palette.hpp"

#include "carom/io/png.hpp"
#include "carom/limits.hpp"
#include "io/map/figures.hpp"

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

MapPalette::Key MapPalette::key_of(std::int64_t stamp, const Verdict& verdict) {
  return {stamp,
          verdict.roles.solid,
          verdict.roles.opaque,
          verdict.roles.trigger,
          verdict.one_way.x,
          verdict.one_way.y,
          stamp >= 0 && verdict.pixel_perfect};
}

TileId MapPalette::add(const Key& key, Tile tile, const MapItem& item) {
  if (tiles.size() == kMaxTiles) {
    fail("more different tiles play a role than the limit of " + std::to_string(kMaxTiles), ErrorCode::limit_exceeded);
  }
  charge(document_.budget, item);
  tiles.push_back(std::move(tile));
  items.push_back(item);
  return ids_[key] = static_cast<TileId>(tiles.size());
}

TileId MapPalette::tile_for(std::uint32_t index, const Verdict& verdict, const Grid& grid) {
  const Key key = key_of(index, verdict);
  if (const auto known = ids_.find(key); known != ids_.end()) return known->second;
  const Stamp& stamp = document_.stamps[index];
  const MapItem& item = document_.kinds[stamp.kind].item;
  Tile tile = within([&] { return "tile " + std::to_string(item.id) + " of tileset " + in_quotes(item.tileset); },
                     [&] { return make_tile(stamp, verdict, grid); });
  const TileId id = add(key, std::move(tile), item);
  for (const Stamp::Step& step : stamp.animation) {
    const TileId frame = tile_for(step.stamp, verdict, grid);
    items[id - 1U].frames.push_back({frame, step.milliseconds});
  }
  return id;
}

Tile MapPalette::make_tile(const Stamp& stamp, const Verdict& verdict, const Grid& grid) {
  Tile tile{.one_way = verdict.one_way, .roles = verdict.roles};
  const TileKind& kind = document_.kinds[stamp.kind];
  std::optional<Part> part;
  if (verdict.pixel_perfect || !kind.figures.empty()) {
    part = own_shape(stamp, verdict.pixel_perfect);
    if (!part) tile.roles = {};
  } else if (!document_.cell_outline.empty()) {
    ShapeMaker maker(document_.budget, options_.allocator);
    maker.add({.kind = Figure::Kind::polygon, .points = document_.cell_outline}, {});
    part = std::move(maker).finish();
  }
  if (part && !fills_cell(*part, grid)) {
    tile.shape = std::move(part->shape);
    tile.position = part->position;
    tile.angle = part->angle;
  }
  return tile;
}

std::optional<MapObject> MapPalette::object_for(const DocumentObject& object, const Verdict& verdict) {
  const TileKind* kind = object.stamp ? &document_.kinds[object.stamp->kind] : nullptr;
  std::optional<Part> part;
  if (kind != nullptr && (verdict.pixel_perfect || !kind->figures.empty())) {
    part = own_shape(*object.stamp, verdict.pixel_perfect);
  } else {
    if (kind != nullptr && object.has_native_size) check_size_is_known(*kind);
    ShapeMaker maker(document_.budget, options_.allocator);
    maker.add(object.figure, {});
    part = std::move(maker).finish();
  }
  if (!part) return std::nullopt;
  const Key key = key_of(-1, verdict);
  const auto known = ids_.find(key);
  const TileId tile =
      known != ids_.end() ? known->second : add(key, {.one_way = verdict.one_way, .roles = verdict.roles}, {});
  return MapObject{std::move(part->shape), part->position, part->angle, tile};
}

std::optional<Part> MapPalette::own_shape(const Stamp& stamp, bool pixel_perfect) {
  const TileKind& kind = document_.kinds[stamp.kind];
  check_size_is_known(kind);
  ShapeMaker maker(document_.budget, options_.allocator);
  if (!pixel_perfect) {
    for (const Figure& figure : kind.figures) maker.add(figure, stamp.frame);
  } else if (const Mask mask = mask_of(kind.picture);
             mask.solid_count() == static_cast<std::size_t>(mask.width()) * mask.height()) {
    maker.add({Figure::Kind::rectangle, kind.size}, stamp.frame);
  } else {
    maker.add(mask, stamp.frame);
  }
  return std::move(maker).finish();
}

Mask MapPalette::mask_of(const Picture& picture) {
  if (picture.file.empty()) fail("it is to be pixel-perfect, but has no image file");
  const auto load = [&] {
    const std::optional<Color>& key = picture.color_key;
    const std::filesystem::path file = paths_.resolve(picture.folder, picture.file);
    const auto [entry, is_new] =
        images_.try_emplace({identity_of(file), key ? key->r << 16 | key->g << 8 | key->b : -1});
    Mask& image = entry->second;
    if (is_new) {
      image = value_or_fail(
          load_png_mask(file, {.threshold = options_.threshold, .color_key = key, .allocator = options_.allocator}));
      document_.budget.pixels.spend(std::uint64_t{1} * image.width() * image.height());
    }
    Mask tile = value_or_fail(image.cropped(picture.area));
    document_.budget.pixels.spend(std::uint64_t{1} * tile.width() * tile.height());
    return tile;
  };
  return within([&] { return "image " + in_quotes(picture.file); }, load);
}

}  // namespace carom::io
