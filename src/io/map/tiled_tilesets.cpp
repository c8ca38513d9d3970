#include "io/map/tiled_tilesets.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>

#include "io/json_fields.hpp"
#include "io/map/figures.hpp"
#include "io/map/tiled_object.hpp"
#include "io/map/tiled_projection.hpp"

namespace carom::io {
namespace {

constexpr std::uint32_t kMaxId = ~kFlipBits;

std::optional<Color> read_color_key(const Node& owner) {
  std::string digits = owner.word("transparentcolor");
  if (digits.empty()) return std::nullopt;
  if (digits.starts_with('#')) digits.erase(0, 1);
  std::uint32_t rgb = 0;
  const char* end = digits.data() + digits.size();
  if ((digits.size() != 6 && digits.size() != 8) || std::from_chars(digits.data(), end, rgb, 16).ptr != end) {
    fail("the transparent colour must be like #ff00ff, but is " + in_quotes(digits));
  }
  return Color{static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
               static_cast<std::uint8_t>(rgb)};
}

/// The image's own, which Tiled too puts before a size that was stated when the art was different. If neither is
/// known, nothing, and `doubt` says why.
std::optional<ImageSize> image_size_of(const Source& owner, TiledFiles& files, std::string& doubt) {
  const ImageSize stated{owner.node.count("imagewidth", 0), owner.node.count("imageheight", 0)};
  try {
    return files.image_size(owner.folder, owner.node.text("image"));
  } catch (const Failure& failure) {
    if (stated.width > 0 && stated.height > 0) return stated;
    doubt = failure.what();
    return std::nullopt;
  }
}

std::optional<Point> read_alignment(const Node& tileset) {
  constexpr std::string_view kNames[] = {"topleft", "top",        "topright", "left",       "center",
                                         "right",   "bottomleft", "bottom",   "bottomright"};
  const std::string name = tileset.word("objectalignment");
  if (name.empty() || name == "unspecified") return std::nullopt;
  const auto* found = std::find(std::begin(kNames), std::end(kNames), name);
  if (found == std::end(kNames)) fail(unknown_word("object alignment", name, kNames));
  const auto [row, column] = std::div(static_cast<int>(found - kNames), 3);
  return Point{column * 0.5, row * 0.5};
}

std::uint32_t id_in_key(const std::string& key) { return static_cast<std::uint32_t>(map_integer({key}, 0, kMaxId)); }

Point size_of(const PixelRect& area) { return {static_cast<double>(area.width), static_cast<double>(area.height)}; }

}  // namespace

TileKind read_lone_image(const Source& owner, PixelRect area, TiledFiles& files) {
  TileKind kind;
  if (area.width == 0 || area.height == 0) {
    const ImageSize size = image_size_of(owner, files, kind.doubt).value_or(ImageSize{1, 1});
    area = {0, 0, size.width, size.height};
  }
  kind.picture = {owner.folder, owner.node.text("image"), area, read_color_key(owner.node)};
  kind.size = size_of(area);
  return kind;
}

Tileset::Tileset(const Source& source, TiledContext& context)
    : source_(source),
      context_(context),
      name_(source.node.text("name")),
      tile_size_{source.node.count("tilewidth"), source.node.count("tileheight")},
      margin_(source.node.count("margin", 0)),
      spacing_(source.node.count("spacing", 0)),
      offset_{source.node.child("tileoffset").number("x", 0), source.node.child("tileoffset").number("y", 0)},
      fits_cells_(source.node.word("tilerendersize") == "grid"),
      keeps_aspect_(source.node.word("fillmode") == "preserve-aspect-fit"),
      alignment_(read_alignment(source.node)),
      is_sheet_(source.node.has("image") || source.node.has("imagewidth")) {
  index_tiles();
  if (is_sheet_) measure_sheet();
}

void Tileset::index_tiles() {
  const Json* tiles = source_.node.find("tiles");
  if (tiles != nullptr && tiles->as<Json::Object>() != nullptr) {
    for (const JsonMember& member : read_object(*tiles)) entries_[id_in_key(member.key)].tile = &member.value;
  } else {
    for (const Json& tile : source_.node.list("tiles")) {
      within([] { return std::string("a tile"); }, [&] { entries_[Node(tile).id("id")].tile = &tile; });
    }
  }
  if (const Json* old = source_.node.find("tileproperties")) {
    for (const JsonMember& member : read_object(*old)) entries_[id_in_key(member.key)].old_properties = &member.value;
  }
}

void Tileset::measure_sheet() {
  if (tile_size_.width == 0 || tile_size_.height == 0) fail("its tiles have no size");
  if (const int count = source_.node.count("tilecount", 0); count > 0) count_ = count;
  // The columns matter only to pixels, which cannot be read either if this fails.
  std::string unheeded;
  const std::optional<ImageSize> image = image_size_of(source_, context_.files, unheeded);
  if (!image) return;
  const auto fitting = [&](std::int64_t room, std::int64_t side) {
    return std::max<std::int64_t>(0, (room - margin_ + spacing_) / (side + spacing_));
  };
  const std::int64_t columns = fitting(image->width, tile_size_.width);
  columns_ = std::max<std::int64_t>(columns, 1);
  count_ = std::max(count_.value_or(0), columns * fitting(image->height, tile_size_.height));
}

const Json* Tileset::tile_of(std::uint32_t id) const {
  const auto entry = entries_.find(id);
  return entry != entries_.end() ? entry->second.tile : nullptr;
}

std::string Tileset::label_of(std::uint32_t id) const {
  return "tile " + std::to_string(id) + " of tileset " + in_quotes(name_);
}

std::string Tileset::loss_of(std::uint32_t id) const {
  if (is_sheet_ ? !count_ || id < *count_ || entries_.contains(id) : tile_of(id) != nullptr) return "";
  return label_of(id) + ": the id is out of range: " +
         (is_sheet_ ? "the tileset has " + std::to_string(*count_) + " tiles" : "the collection has no such image");
}

TileKind Tileset::read_picture(std::uint32_t id) {
  if (std::string loss = loss_of(id); !loss.empty()) return {.size = {1, 1}, .loss = std::move(loss)};
  if (!is_sheet_) {
    const Node tile(*tile_of(id));
    return read_lone_image({tile, source_.folder},
                           {tile.count("x", 0), tile.count("y", 0), tile.count("width", 0), tile.count("height", 0)},
                           context_.files);
  }
  const auto start = [&](std::int64_t index, std::int64_t side) {
    return static_cast<int>(std::min(margin_ + index * (side + spacing_), kMaxMapNumber));
  };
  const PixelRect area{start(id % columns_, tile_size_.width), start(id / columns_, tile_size_.height),
                       tile_size_.width, tile_size_.height};
  return read_lone_image(source_, area, context_.files);
}

std::vector<TileShapes> Tileset::read_shapes(const Node& tile, Point size) {
  Frame projection;
  if (const Node grid = source_.node.child("grid"); grid.word("orientation") == "isometric") {
    const Point cell{grid.number("width"), grid.number("height")};
    if (cell.x < 1 || cell.y < 1) fail("the tileset's grid has no size");
    projection = isometric_frame(cell, 1).moved({0, size.y - cell.y});
  }
  Budget& budget = context_.document.budget;
  const Node group = tile.child("objectgroup");
  const PropertySet shared = context_.properties.of(group);
  std::vector<TileShapes> sets;
  const auto read_shape = [&](const Json& json) {
    const TiledObject object({Node(json), source_.folder}, context_.files);
    Figure figure = object.figure(projection, budget);
    // A point on a tile marks a place, such as a muzzle, and is no collision shape.
    if (figure.kind == Figure::Kind::none || is_point(figure)) return;
    TileShapes set{.name = object.with("name").text("name"), .type = object.type()};
    set.properties = context_.properties.with_defaults(object.stated_properties(context_.properties, budget), set.type);
    set.properties.inherit(shared, budget);
    if (sets.empty() || sets.back().name != set.name || sets.back().type != set.type ||
        sets.back().properties.flat.values != set.properties.flat.values) {
      sets.push_back(std::move(set));
    }
    sets.back().figures.push_back(std::move(figure));
  };
  const Json::Array& objects = group.list("objects");
  for (std::size_t i = 0; i < objects.size(); ++i) {
    within([&] { return object_label(objects[i], i); }, [&] { read_shape(objects[i]); });
  }
  return sets;
}

PropertySet Tileset::stated_properties(std::uint32_t id) const {
  const auto entry = entries_.find(id);
  if (entry == entries_.end()) return {};
  const auto [tile, old_properties] = entry->second;
  const bool is_old = old_properties != nullptr || tile == nullptr;
  return context_.properties.stated(is_old ? old_properties : Node(*tile).find("properties"));
}

TileKind Tileset::read_kind(std::uint32_t id) {
  TileKind kind = read_picture(id);
  kind.item.id = id;
  kind.item.tileset = name_;
  if (const Json* tile = tile_of(id)) {
    kind.item.type = class_of(Node(*tile));
    kind.shapes = read_shapes(Node(*tile), kind.size);
  }
  kind.item.properties = context_.properties.with_defaults(stated_properties(id), kind.item.type).flat;
  return kind;
}

std::size_t Tileset::kind_of(std::uint32_t id) {
  if (const auto known = kinds_.find(id); known != kinds_.end()) return known->second;
  TileKind kind = within([&] { return label_of(id); }, [&] { return read_kind(id); });
  return kinds_[id] = context_.document.add_kind(std::move(kind));
}

std::size_t Tileset::still_kind_of(std::uint32_t id) {
  if (const auto known = still_kinds_.find(id); known != still_kinds_.end()) return known->second;
  const std::size_t own = kind_of(id);
  const auto frames = animation_of(id);
  if (frames.empty() || frames[0].first == id || !loss_of(frames[0].first).empty()) return still_kinds_[id] = own;
  TileKind still = within([&] { return label_of(frames[0].first); }, [&] { return read_kind(frames[0].first); });
  const TileKind& kind = context_.document.kinds[own];
  still.item = kind.item;
  // People often draw one hit box on the tile that they place, and none on its frames.
  if (still.shapes.empty()) still.shapes = kind.shapes;
  return still_kinds_[id] = context_.document.add_kind(std::move(still));
}

std::vector<std::pair<std::uint32_t, int>> Tileset::animation_of(std::uint32_t id) const {
  std::vector<std::pair<std::uint32_t, int>> frames;
  if (const Json* tile = tile_of(id)) {
    for (const Json& json : Node(*tile).list("animation")) {
      const Node frame(json);
      frames.emplace_back(static_cast<std::uint32_t>(frame.integer("tileid", 0, kMaxId)), frame.count("duration", 0));
    }
  }
  return frames;
}

Frame Tileset::frame_in(Point box, Point tile_size, std::uint32_t gid, bool hexagonal) const {
  Point scale{box.x / tile_size.x, box.y / tile_size.y};
  if (keeps_aspect_) scale.x = scale.y = std::min(scale.x, scale.y);
  Point centre = box * 0.5 + Point{offset_.x * scale.x, offset_.y * scale.y};
  Frame frame{{scale.x, 0}, {0, scale.y}};
  if (!hexagonal && (gid & kFlipDiagonal) != 0) {
    frame = Frame{{0, 1}, {1, 0}} * frame;
    // Keeps the bottom left corner where it was.
    centre = centre + Point{1, 1} * ((box.y - box.x) / 2);
  }
  frame = Frame{{(gid & kFlipX) != 0 ? -1.0 : 1.0, 0}, {0, (gid & kFlipY) != 0 ? -1.0 : 1.0}} * frame;
  if (hexagonal) frame = turned_by(((gid & kFlipDiagonal) != 0 ? 60 : 0) + ((gid & kTurn120) != 0 ? 120 : 0)) * frame;
  return frame.moved(centre - frame.rotate(tile_size * 0.5));
}

void TilesetList::add(const Json& reference, const std::filesystem::path& folder, TiledContext& context,
                      Store& loaded) {
  const Node node(reference);
  const std::string written = node.text("source");
  const TiledFiles::File* file = node.has("source") ? &context.files.open(folder, written, "tileset") : nullptr;
  const auto read = [&] {
    const Source source = file != nullptr ? file->root() : Source{node, folder};
    if (source.node.has("source")) fail("a tileset's file must hold the tileset, and not name another");
    Tileset& tileset = loaded.try_emplace(file != nullptr ? &file->tree : &reference, source, context).first->second;
    // Of two that start at one gid, the first has no tiles.
    by_first_gid_[static_cast<std::uint32_t>(node.integer("firstgid", 1, kMaxId, 1))] = &tileset;
  };
  within([&] { return "tileset " + in_quotes(file != nullptr ? written : node.text("name")); }, read);
}

TileOfSet TilesetList::find(std::uint32_t gid) const {
  gid &= ~kFlipBits;
  const auto after = by_first_gid_.upper_bound(gid);
  if (after == by_first_gid_.begin()) return {nullptr, gid};
  return {std::prev(after)->second, gid - std::prev(after)->first};
}

}  // namespace carom::io
