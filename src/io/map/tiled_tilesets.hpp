// Tiled's tilesets, and the global ids that count through them.
#pragma once
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/map/document.hpp"
#include "io/map/properties.hpp"
#include "io/map/tiled_files.hpp"

namespace carom::io {

inline constexpr std::uint32_t kFlipX = 0x8000'0000;
inline constexpr std::uint32_t kFlipY = 0x4000'0000;
inline constexpr std::uint32_t kFlipDiagonal = 0x2000'0000;
inline constexpr std::uint32_t kTurn120 = 0x1000'0000;
inline constexpr std::uint32_t kFlipBits = kFlipX | kFlipY | kFlipDiagonal | kTurn120;

/// What all the readers of one Tiled map or world share.
struct TiledContext {
  explicit TiledContext(const std::filesystem::path& project) : properties(project, document.budget) {}

  Document document;
  TiledFiles files;
  TiledProperties properties;
};

/// The whole of the image that a tile or an image layer names, or the part of it that `area` gives.
TileKind read_lone_image(const Source& owner, PixelRect area, TiledFiles& files);

class Tileset {
 public:
  /// Its tiles join the document's kinds when they are first asked for.
  Tileset(const Source& source, TiledContext& context);

  const std::string& name() const { return name_; }
  /// The tile's index among the document's kinds, as a frame of an animation shows it.
  std::size_t kind_of(std::uint32_t id);
  /// The same, as a cell or an object shows it while it stands still: with the picture and shapes of its first frame.
  std::size_t still_kind_of(std::uint32_t id);
  /// Without any class's defaults.
  PropertySet stated_properties(std::uint32_t id) const;
  /// Why it has no tile of this id; empty if it has one.
  std::string loss_of(std::uint32_t id) const;
  /// The ids and the milliseconds of a tile's frames.
  std::vector<std::pair<std::uint32_t, int>> animation_of(std::uint32_t id) const;

  /// From a tile's own frame, as it is drawn in the box from the origin to `box` with a gid's flips.
  Frame frame_in(Point box, Point tile_size, std::uint32_t gid, bool hexagonal) const;
  bool fits_cells() const { return fits_cells_; }
  /// The point of its box by which an object is placed, in fractions of its size; nothing to leave that to the map.
  std::optional<Point> alignment() const { return alignment_; }

  /// A tile's id with its flips, and the numbers of a map's projection.
  using CellKey = std::array<double, 10>;
  /// So that the maps of a world share their Tiles.
  std::map<CellKey, std::uint32_t> cell_stamps;

 private:
  struct Entry {
    const Json* tile = nullptr;
    /// Where JSON kept them before Tiled 1.2.
    const Json* old_properties = nullptr;
  };

  void index_tiles();
  void measure_sheet();
  /// Null if the file says nothing of it.
  const Json* tile_of(std::uint32_t id) const;
  std::string label_of(std::uint32_t id) const;
  TileKind read_picture(std::uint32_t id);
  std::vector<TileShapes> read_shapes(const Node& tile, Point size);
  TileKind read_kind(std::uint32_t id);

  Source source_;
  TiledContext& context_;
  std::string name_;
  ImageSize tile_size_;
  int margin_;
  int spacing_;
  Point offset_;
  bool fits_cells_;
  bool keeps_aspect_;
  std::optional<Point> alignment_;
  std::map<std::uint32_t, Entry> entries_;
  std::map<std::uint32_t, std::size_t> kinds_;
  std::map<std::uint32_t, std::size_t> still_kinds_;
  bool is_sheet_;
  std::int64_t columns_ = 1;
  /// Of a sheet. Unset if its image would be needed to tell, and cannot be read.
  std::optional<std::int64_t> count_;
};

struct TileOfSet {
  /// Null if none holds the gid.
  Tileset* tileset;
  std::uint32_t id;
};

/// The tilesets of a map or of a template.
class TilesetList {
 public:
  /// `loaded` keeps the tilesets, so that lists can share them.
  using Store = std::map<const Json*, Tileset>;

  void add(const Json& reference, const std::filesystem::path& folder, TiledContext& context, Store& loaded);
  TileOfSet find(std::uint32_t gid) const;

 private:
  std::map<std::uint32_t, Tileset*> by_first_gid_;
};

}  // namespace carom::io
