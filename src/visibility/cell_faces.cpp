// The faces of pixels and of whole tiles that look toward the eye. They are found by bit operations on blocks of cells,
// which are taken nearest first and passed over where they are hidden.
#include <bit>

#include "visibility/occluders.hpp"

namespace carom {
namespace {

/// A block is a chunk of a map, or so much of a mask. It is tested for being hidden a patch at a time.
constexpr int kBlockSide = kChunkSide, kPatchSide = 8, kPatches = kBlockSide / kPatchSide;

/// From `first` up to but not including `end`.
struct CellBox {
  Rect rect() const { return {{1.0 * first.x, 1.0 * first.y}, {1.0 * end.x, 1.0 * end.y}}; }

  Cell first, end;
};

/// A block's cells, and those round it: the cell at x, y is bit x + 1 of row y + 1.
using BlockRows = std::uint64_t[kBlockSide + 2];

// Calls visit(first cell) on the blocks of a box, near ones first, but for the parts that are skip(cells).
template <class Skip, class Visit>
void for_each_block(CellBox cells, Point eye, const Skip& skip, const Visit& visit) {
  if (skip(cells)) return;
  const Cell blocks{(cells.end.x - cells.first.x) / kBlockSide, (cells.end.y - cells.first.y) / kBlockSide};
  if (blocks == Cell{1, 1}) return visit(cells.first);
  CellBox low = cells, high = cells;
  const bool splits_x = blocks.x >= blocks.y;
  if (splits_x) low.end.x = high.first.x = cells.first.x + blocks.x / 2 * kBlockSide;
  if (!splits_x) low.end.y = high.first.y = cells.first.y + blocks.y / 2 * kBlockSide;
  if (splits_x ? eye.x >= high.first.x : eye.y >= high.first.y) std::swap(low, high);
  for_each_block(low, eye, skip, visit);
  for_each_block(high, eye, skip, visit);
}

// The whole blocks that hold a region of cells.
CellBox blocks_over(const Rect& region) {
  const auto start = [](double at) { return floor_within(at, -kMaxCell, kMaxCell) & -kBlockSide; };
  return {{start(region.min.x), start(region.min.y)},
          {start(region.max.x) + kBlockSide, start(region.max.y) + kBlockSide}};
}

// Calls visit(x, y) on the first cell of each patch of a block, each after those that could hide it.
template <class Visit>
void for_each_patch(Point eye, const Visit& visit) {
  const auto outward_from = [](double at, int step) {
    const int nearest = floor_within(at / kPatchSide, 0, kPatches - 1);
    return (step <= nearest ? nearest - step : step) * kPatchSide;
  };
  for (int row = 0; row < kPatches; ++row) {
    for (int column = 0; column < kPatches; ++column) visit(outward_from(eye.x, column), outward_from(eye.y, row));
  }
}

/// A grid whose cells are unit squares in `frame`.
class CellFaces {
 public:
  CellFaces(Envelope& envelope, const Frame& cells, Point one_way)
      : frame(cells),
        eye(cells.inverse().origin),
        envelope_(envelope),
        mirrored_(cross(cells.x_axis, cells.y_axis) < 0) {
    const double sign = mirrored_ ? -1 : 1;
    const Point toward_x = outward(frame.y_axis) * sign, toward_y = -outward(frame.x_axis) * sign;
    const auto all_if = [&](Point normal) { return stops_rays(normal, one_way) ? ~std::uint64_t{0} : 0; };
    west_ = all_if(-toward_x), east_ = all_if(toward_x), north_ = all_if(-toward_y), south_ = all_if(toward_y);
  }

  /// The faces of a patch that show and that look toward the eye, with bit 8 y + x for each cell.
  struct Patch {
    bool any() const { return (west | east | north | south) != 0; }

    std::uint64_t west = 0, east = 0, north = 0, south = 0;
  };

  Patch faces_of(const BlockRows& rows, Cell block, int x, int y) const {
    Patch patch;
    for (int k = 0; k < kPatchSide; ++k) {
      const std::uint64_t* row = &rows[y + k + 1];
      const auto open = [&](std::uint64_t beside) { return ((*row & ~beside) >> (x + 1) & 0xFF) << (8 * k); };
      patch.west |= open(*row << 1), patch.east |= open(*row >> 1);
      patch.north |= open(row[-1]), patch.south |= open(row[1]);
    }
    if (!patch.any()) return patch;
    // So many of its columns and rows begin no later than the eye, and so many end before it.
    const Point at = eye - Point{1.0 * (block.x + x), 1.0 * (block.y + y)};
    const auto begun = [](double along) { return floor_within(along + 1, 0, kPatchSide); };
    const auto ended = [](double along) { return ceil_within(along - 1, 0, kPatchSide); };
    constexpr std::uint64_t kEachRow = 0x0101'0101'0101'0101;
    patch.west &= west_ & ~(low_bits(begun(at.x)) * kEachRow), patch.east &= east_ & low_bits(ended(at.x)) * kEachRow;
    patch.north &= north_ & ~low_bits(8 * begun(at.y)), patch.south &= south_ & low_bits(8 * ended(at.y));
    return patch;
  }

  void add(const Patch& patch, Cell first) const {
    add_runs(patch.north, first, {0, 0}, {1, 0}, false), add_runs(patch.south, first, {0, 1}, {1, 0}, true);
    add_runs(patch.west, first, {0, 0}, {0, 1}, true), add_runs(patch.east, first, {1, 0}, {0, 1}, false);
  }

  const Frame frame;
  const Point eye;

 private:
  // Each face starts at its cell's corner plus `offset`, and runs by `step`.
  void add_runs(std::uint64_t faces, Cell first, Cell offset, Cell step, bool backward) const {
    while (faces != 0) {
      const int bit = std::countr_zero(faces);
      const auto corner = [&](Cell at) {
        return frame(Point{1.0 * (first.x + offset.x + at.x), 1.0 * (first.y + offset.y + at.y)});
      };
      Cell cell{bit & 7, bit >> 3};
      const Point from = corner(cell);
      for (; (cell.x | cell.y) < kPatchSide && (faces >> (8 * cell.y + cell.x) & 1) != 0;
           cell = {cell.x + step.x, cell.y + step.y}) {
        faces ^= std::uint64_t{1} << (8 * cell.y + cell.x);
      }
      backward != mirrored_ ? envelope_.add_edge(corner(cell), from) : envelope_.add_edge(from, corner(cell));
    }
  }

  Envelope& envelope_;
  bool mirrored_;
  /// All ones for the faces that stop rays. North is toward -y.
  std::uint64_t west_, east_, north_, south_;
};

Rect patch_at(Cell first) { return CellBox{first, {first.x + kPatchSide, first.y + kPatchSide}}.rect(); }

// An eye on the edge of a mask is not in it, and is blind only toward the pixels that it touches.
void blind_toward_pixels(Envelope& envelope, const MaskData& mask, const CellFaces& grid, Point one_way) {
  const double hair = kProductRounding * (mask.width + mask.height + largest(magnitudes(grid.eye)));
  const auto is_solid = [&](Point toward) {
    const Point at = grid.eye + toward * hair;
    return mask.solid(floor_within(at.x, -1, mask.width), floor_within(at.y, -1, mask.height));
  };
  for (int i = 0; i < 4; ++i) {
    const Point first = kSquareAxes[i], last = kSquareAxes[(i + 1) % 4];
    const auto is_entered = [&](Point through, Point along) {
      return !is_solid(along - through) && stops_rays(-grid.frame.rotate(through), one_way);
    };
    if (is_solid(first + last) && (one_way == kZero || is_entered(first, last) || is_entered(last, first)))
      envelope.add_blind(grid.frame.rotate(first), grid.frame.rotate(last));
  }
}

}  // namespace

void add_pixels(Envelope& envelope, const PlacedMask& mask, Point one_way) {
  const MaskData& data = mask.data;
  if (data.hull.corners.empty()) return;
  const CellFaces grid(envelope, mask.pixel_frame(), one_way);
  blind_toward_pixels(envelope, data, grid, one_way);
  const Rect solid = data.hull.bounds;
  const auto is_hidden = [&](CellBox cells) { return envelope.hides(cells.rect().within(solid), grid.frame); };
  for_each_block(blocks_over({solid.min, solid.max - Point{1, 1}}), grid.eye, is_hidden, [&](Cell block) {
    BlockRows rows;
    std::uint64_t in_any = 0, in_all = ~std::uint64_t{0};
    for (int k = 0; k < kBlockSide + 2; ++k) {
      // A mask keeps empty rows above and below.
      rows[k] = data.bits_from(block.x - 1, block.y + k - 1) & low_bits(kBlockSide + 2);
      in_any |= rows[k], in_all &= rows[k];
    }
    if (in_any == 0 || in_all == low_bits(kBlockSide + 2)) return;
    for_each_patch(grid.eye - Point{1.0 * block.x, 1.0 * block.y}, [&](int x, int y) {
      const CellFaces::Patch patch = grid.faces_of(rows, block, x, y);
      const Cell first{block.x + x, block.y + y};
      if (patch.any() && !envelope.hides(patch_at(first), grid.frame)) grid.add(patch, first);
    });
  });
}

void add_cells(Envelope& envelope, const Placed& map, std::size_t layer, Point one_way) {
  const Palette& palette = map_of(map.shape)->palette();
  const LayerCells& cells = map_of(map.shape)->layers[layer];
  const CellGrid& steps = palette.layers[layer].grid;
  const CellFaces grid(envelope, map.frame * steps.steps, kZero);
  const bool has_plain_cells = one_way == kZero && steps.odd_column == kZero && steps.odd_row == kZero;
  // All that the tiles of some cells can cover.
  const auto is_hidden = [&](const Rect& own) {
    return envelope.hides({own.min + cells.reach.min, own.max - Point{1, 1} + cells.reach.max}, grid.frame);
  };
  const auto is_skipped = [&](CellBox box) {
    // Chunks may lie far apart.
    const std::uint64_t last = ChunkEntry::key_of((box.end.x >> kChunkBits) - 1, (box.end.y >> kChunkBits) - 1);
    const int left = box.first.x >> kChunkBits, right = box.end.x >> kChunkBits;
    for (int row = box.first.y >> kChunkBits;;) {
      const ChunkEntry* entry = cells.from(ChunkEntry::key_of(left, row));
      if (entry == cells.chunks.end() || entry->key > last) return true;
      if (entry->column() >= left && entry->column() < right) return is_hidden(box.rect());
      row = entry->row() + (entry->column() >= right ? 1 : 0);
    }
  };
  const Rect area = steps.to_cells(cells.bounds.of[static_cast<int>(map.role)]);
  const Rect region = Rect{area.min - cells.reach.max, area.max - cells.reach.min}.grown(1);
  for_each_block(blocks_over(region), grid.eye, is_skipped, [&](Cell block) {
    const Chunk& chunk = *cells.chunk_at(block.x >> kChunkBits, block.y >> kChunkBits);
    // Whole cells gather here as their patches are read. A face that an unread one covers is hidden anyway.
    BlockRows whole = {};
    for_each_patch(grid.eye - Point{1.0 * block.x, 1.0 * block.y}, [&](int x, int y) {
      const Cell first{block.x + x, block.y + y};
      std::uint64_t filled = 0, shaped = 0;
      for (int k = 0; k < kPatchSide; ++k) filled |= std::uint64_t{chunk.filled[y + k] >> x & 0xFF} << (8 * k);
      if (filled == 0 || is_hidden(patch_at(first))) return;
      const auto tile_of_bit = [&](int bit) { return chunk.tiles[y + (bit >> 3)][x + (bit & 7)]; };
      for (; filled != 0; filled &= filled - 1) {
        const int bit = std::countr_zero(filled);
        const Tile& tile = palette.tile(tile_of_bit(bit));
        if (!tile.roles.has(map.role)) continue;
        if (has_plain_cells && !tile.shape && tile.one_way == Vec2{}) {
          whole[y + (bit >> 3) + 1] |= std::uint64_t{2} << (x + (bit & 7));
        } else {
          shaped |= std::uint64_t{1} << bit;
        }
      }
      grid.add(grid.faces_of(whole, block, x, y), first);
      for (; shaped != 0; shaped &= shaped - 1) {
        const int bit = std::countr_zero(shaped);
        const TileFigure& figure = palette.figure(layer, tile_of_bit(bit));
        const Point corner = steps.corner({first.x + (bit & 7), first.y + (bit >> 3)});
        if (!figure.bounds.empty() && !envelope.hides(figure.bounds.moved(corner), map.frame))
          add_tile(envelope, map, figure, corner, tile_of_bit(bit), one_way);
      }
    });
  });
}

}  // namespace carom
