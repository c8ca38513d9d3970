// Reading and editing the cells of Voxels.
#include "base/checks.hpp"
#include "shapes/3d/voxels/voxel_data.hpp"

namespace carom {
namespace {

Status check_voxel_cell(const VoxelData& voxels, double x, double y, double z) {
  const Point3 cell{x, y, z};
  if (largest(magnitudes(cell)) > kMaxCell) {
    const auto text = [](double part) { return std::to_string(static_cast<std::int64_t>(part)); };
    return {ErrorCode::limit_exceeded, "cell " + text(x) + ", " + text(y) + ", " + text(z) +
                                           " lies past the limit of " + std::to_string(kMaxCell)};
  }
  const Point3 reach = highest(-cell, cell + Point3::all(1)), size = voxels.cell_size;
  return check_coordinate("a cell's place", narrow(largest({reach.x * size.x, reach.y * size.y, reach.z * size.z})));
}

Status check_voxel_cell(const VoxelData* voxels, Cell3 cell) {
  return voxels ? check_voxel_cell(*voxels, cell.x, cell.y, cell.z) : never_built("grid of voxels");
}

Result<CellRange> check_voxel_block(const VoxelData* voxels, Cell3 first, std::size_t width, std::size_t depth,
                                    std::size_t count) {
  CAROM_TRY(check_voxel_cell(voxels, first));
  if (count == 0) return CellRange{};
  if (width == 0 || depth == 0 || count % width != 0 || count / width % depth != 0) {
    return Status(ErrorCode::invalid_argument, std::to_string(count) + " voxels do not fill layers of " +
                                                   std::to_string(width) + " by " + std::to_string(depth));
  }
  const auto last = [](int start, std::size_t size) { return start + static_cast<double>(size - 1); };
  const Point3 end{last(first.x, width), last(first.y, count / width / depth), last(first.z, depth)};
  CAROM_TRY(check_voxel_cell(*voxels, end.x, end.y, end.z));
  return CellRange{index_of(first), {static_cast<int>(end.x), static_cast<int>(end.y), static_cast<int>(end.z)}};
}

// The place of a cell in a caller's block.
std::size_t offset_in(const CellRange& block, const Index3& cell) {
  const auto from_first = [&](const Index3& of, std::size_t axis) {
    return static_cast<std::size_t>(of[axis] - block.first[axis]);
  };
  const std::size_t width = from_first(block.last, 0) + 1, depth = from_first(block.last, 2) + 1;
  return (from_first(cell, 1) * depth + from_first(cell, 2)) * width + from_first(cell, 0);
}

// The children of a block that hold any of `cells`.
std::uint64_t children_in(const CellRange& cells, int bits, const Index3& origin) {
  const CellRange part = cells.within(CellRange::of_block(origin, bits));
  if (part.empty()) return 0;
  std::uint64_t mask = ~std::uint64_t{0};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const int first = (part.first[axis] - origin[axis]) >> (bits - 2),
              last = (part.last[axis] - origin[axis]) >> (bits - 2);
    std::uint64_t slabs = 0;
    for (int i = first; i <= last; ++i) slabs |= Children::slab(axis, i);
    mask &= slabs;
  }
  return mask;
}

void summarise(VoxelChunk& chunk, const Index3& origin) {
  VoxelSummary solid;
  // Along each axis, the bricks of each slab laid over each other.
  std::uint64_t overlaid[3][4] = {};
  for (int place = 0; place < 64; ++place) {
    const std::uint64_t brick = chunk.bricks.data()[place];
    if (brick == 0) continue;
    solid.mask |= std::uint64_t{1} << place, solid.count += static_cast<std::uint64_t>(std::popcount(brick));
    overlaid[0][place & 3] |= brick, overlaid[1][place >> 4] |= brick, overlaid[2][(place >> 2) & 3] |= brick;
  }
  for (std::size_t axis = 0; solid.mask != 0 && axis < 3; ++axis) {
    const auto is_empty = [&](int i) { return (overlaid[axis][i / 4] & Children::slab(axis, i % 4)) == 0; };
    int first = 0, last = kVoxelChunkSide - 1;
    while (is_empty(first)) ++first;
    while (is_empty(last)) --last;
    solid.range.first[axis] = origin[axis] + first, solid.range.last[axis] = origin[axis] + last;
  }
  chunk.solid = solid;
}

void summarise(VoxelNode& node, std::uint64_t candidates) {
  VoxelSummary solid;
  Children::for_each(candidates, [&](int place) {
    if (!node.children.data()[place].get()) return;
    const VoxelSummary& child = node.child(place).solid;
    solid.mask |= std::uint64_t{1} << place, solid.count += child.count, solid.range.add(child.range);
  });
  node.solid = solid;
}

// Writes a block of cells: first all that can fail, which changes no cell, and then the cells.
class VoxelWriter {
 public:
  /// Every cell gets `fill` if there are no `values`.
  VoxelWriter(VoxelData& voxels, const CellRange& cells, const VoxelId* values, VoxelId fill)
      : voxels_(voxels), cells_(cells), values_(values), fill_(fill), only_erases_(!values && fill == 0) {}

  bool run() {
    ready_ = (only_erases_ || raise_root()) && prepare(voxels_.root_owner, voxels_.bits, voxels_.origin);
    // After a failure, this still drops the empty blocks that were made.
    finish(voxels_.root_owner, voxels_.bits, voxels_.origin);
    lower_root();
    return ready_;
  }

 private:
  /// The ids that an edit brings to a chunk.
  struct Incoming {
    bool changes = false, is_mixed = false;
    VoxelId id = 0;
  };

  static Index3 aligned(Index3 cell, int bits) {
    for (int& part : cell) part = ((part + Children::kBias) >> bits << bits) - Children::kBias;
    return cell;
  }

  bool raise_root() {
    if (!voxels_.root()) voxels_.bits = kVoxelChunkBits, voxels_.origin = aligned(cells_.first, kVoxelChunkBits);
    while (cells_.within(CellRange::of_block(voxels_.origin, voxels_.bits)) != cells_) {
      if (voxels_.root()) {
        detail::Shared parent;
        auto* node = make_shared_block<VoxelNode>(voxels_.allocator, parent);
        if (!node) return false;
        const int place = Children::place(voxels_.bits + 2, voxels_.origin);
        node->children.data()[place] = std::exchange(voxels_.root_owner, parent);
        summarise(*node, std::uint64_t{1} << place);
      }
      voxels_.bits += 2, voxels_.origin = aligned(voxels_.origin, voxels_.bits);
    }
    return true;
  }

  void lower_root() {
    while (voxels_.root() && voxels_.bits > kVoxelChunkBits && std::has_single_bit(voxels_.root()->solid.mask)) {
      const int place = std::countr_zero(voxels_.root()->solid.mask);
      voxels_.root_owner = static_cast<const VoxelNode*>(voxels_.root())->children.data()[place];
      voxels_.origin = Children::origin(voxels_.bits, voxels_.origin, place), voxels_.bits -= 2;
    }
  }

  // Calls visit(brick, its first cell, the bits of it that are written).
  template <class Visit>
  void for_each_brick(const Index3& origin, const Visit& visit) const {
    const bool is_whole = covers(origin);
    Children::for_each(children_in(cells_, kVoxelChunkBits, origin), [&](int brick) {
      const Index3 first = Children::origin(kVoxelChunkBits, origin, brick);
      visit(brick, first, is_whole ? ~std::uint64_t{0} : children_in(cells_, kBrickBits, first));
    });
  }
  bool covers(const Index3& origin) const {
    const CellRange chunk = CellRange::of_block(origin, kVoxelChunkBits);
    return cells_.within(chunk) == chunk;
  }
  VoxelId value_at(const Index3& brick_origin, int bit) const {
    return values_ ? values_[offset_in(cells_, Children::origin(kBrickBits, brick_origin, bit))] : fill_;
  }

  // `chunk` is null where there is none yet.
  Incoming incoming(const VoxelChunk* chunk, const Index3& origin) const {
    Incoming found{.id = fill_};
    for_each_brick(origin, [&](int brick, const Index3& first, std::uint64_t written) {
      if (!values_ && (!chunk || chunk->ids.empty())) {
        const std::uint64_t old = chunk ? chunk->bricks.data()[brick] & written : 0;
        found.changes |= fill_ == 0 ? old != 0 : !chunk || old != written || chunk->only_id != fill_;
        return;
      }
      Children::for_each(written, [&](int bit) {
        const VoxelId id = value_at(first, bit);
        found.changes |= id != (chunk ? chunk->at(brick, bit) : 0);
        if (id != 0) found.is_mixed |= found.id != 0 && found.id != id, found.id = id;
      });
    });
    return found;
  }

  template <class Block>
  Block* own(detail::Shared& owner) const {
    return owner.get() ? make_unshared<Block>(owner) : make_shared_block<Block>(voxels_.allocator, owner);
  }

  bool prepare(detail::Shared& owner, int bits, const Index3& origin) const {
    if (only_erases_ && !owner.get()) return true;
    if (bits == kVoxelChunkBits) {
      const Incoming found = incoming(static_cast<const VoxelChunk*>(owner.get()), origin);
      if (!found.changes) return true;
      auto* chunk = own<VoxelChunk>(owner);
      if (!chunk) return false;
      const bool keeps_another =
          found.id != 0 && found.id != chunk->only_id && chunk->solid.count > 0 && !covers(origin);
      return !(found.is_mixed || keeps_another) || chunk->ids.resize(64 * 64, chunk->only_id);
    }
    auto* node = own<VoxelNode>(owner);
    bool ready = node != nullptr;
    Children::for_each(children_in(cells_, bits, origin), [&](int place) {
      ready = ready && prepare(node->children.data()[place], bits - 2, Children::origin(bits, origin, place));
    });
    return ready;
  }

  void write(VoxelChunk& chunk, const Index3& origin) const {
    if (fill_ != 0 && covers(origin)) chunk.ids = Array<VoxelId>(voxels_.allocator);
    for_each_brick(origin, [&](int brick, const Index3& first, std::uint64_t written) {
      std::uint64_t& word = chunk.bricks.data()[brick];
      word &= ~written;
      if (only_erases_) return;
      if (!values_ && chunk.ids.empty()) return word |= written, void(chunk.only_id = fill_);
      Children::for_each(written, [&](int bit) {
        const VoxelId id = value_at(first, bit);
        if (id == 0) return;
        word |= std::uint64_t{1} << bit;
        (chunk.ids.empty() ? chunk.only_id : chunk.ids.data()[brick * 64 + bit]) = id;
      });
    });
    summarise(chunk, origin);
  }

  // A block that is still shared has nothing to change.
  void finish(detail::Shared& owner, int bits, const Index3& origin) const {
    VoxelBlock* block = owner.get() ? if_unshared<VoxelBlock>(owner) : nullptr;
    if (!block) return;
    if (bits > kVoxelChunkBits) {
      auto& node = static_cast<VoxelNode&>(*block);
      const std::uint64_t reached = children_in(cells_, bits, origin);
      Children::for_each(reached, [&](int place) {
        finish(node.children.data()[place], bits - 2, Children::origin(bits, origin, place));
      });
      summarise(node, node.solid.mask | reached);
    } else if (ready_) {
      write(static_cast<VoxelChunk&>(*block), origin);
    }
    if (block->solid.count == 0) owner = {};
  }

  VoxelData& voxels_;
  CellRange cells_;
  const VoxelId* values_;
  VoxelId fill_;
  bool only_erases_;
  bool ready_ = false;
};

Status write_voxels(detail::Shared& data, const CellRange& cells, const VoxelId* values, VoxelId fill) {
  if (cells.empty()) return {};
  double chunks = 1;
  for (std::size_t a = 0; a < 3; ++a)
    chunks *= (cells.last[a] >> kVoxelChunkBits) - (cells.first[a] >> kVoxelChunkBits) + 1;
  if (chunks > kMaxEditChunks && (values || fill != 0)) {
    return {ErrorCode::limit_exceeded, "the edit reaches " + number_text(narrow(chunks)) +
                                           " chunks, past the limit of " + std::to_string(kMaxEditChunks)};
  }
  auto* voxels = make_unshared<VoxelData>(data);
  return voxels && VoxelWriter(*voxels, cells, values, fill).run() ? Status() : out_of_memory();
}

void list_chunks(const VoxelBlock& block, int bits, const Index3& origin, std::span<Cell3> out, std::size_t& count) {
  if (bits == kVoxelChunkBits) {
    if (count < out.size()) out[count] = cell_of(origin);
    ++count;
    return;
  }
  Children::for_each(block.solid.mask, [&](int place) {
    list_chunks(static_cast<const VoxelNode&>(block).child(place), bits - 2, Children::origin(bits, origin, place), out,
                count);
  });
}

const VoxelBlock* root_of(const Voxels& voxels) { return data_of(voxels) ? data_of(voxels)->root() : nullptr; }

}  // namespace

Result<Voxels> Voxels::create(Vec3 cell_size, Allocator* allocator) {
  CAROM_TRY(check("cell_size", cell_size));
  if (largest(-widen(cell_size)) >= 0)
    return Status(ErrorCode::invalid_argument, "cell_size must be above 0 along each axis");
  Voxels made;
  auto* voxels = make_shared_block<VoxelData>(allocator, made.data_);
  if (!voxels) return out_of_memory();
  voxels->cell_size = widen(cell_size);
  return made;
}

Vec3 Voxels::cell_size() const { return data_.get() ? narrow(data_of(*this)->cell_size) : Vec3{}; }

std::uint64_t Voxels::solid_count() const { return root_of(*this) ? root_of(*this)->solid.count : 0; }

Cell3 Voxels::first_cell() const { return root_of(*this) ? cell_of(root_of(*this)->solid.range.first) : Cell3{}; }

Cell3 Voxels::last_cell() const {
  return root_of(*this) ? cell_of(root_of(*this)->solid.range.last) : Cell3{-1, -1, -1};
}

std::size_t Voxels::chunks(std::span<Cell3> first_cells) const {
  std::size_t count = 0;
  if (root_of(*this)) list_chunks(*root_of(*this), data_of(*this)->bits, data_of(*this)->origin, first_cells, count);
  return count;
}

VoxelId Voxels::voxel_at(Cell3 cell) const { return data_.get() ? data_of(*this)->at(index_of(cell)) : 0; }

Status Voxels::read_voxels(Cell3 first, std::size_t width, std::size_t depth, std::span<VoxelId> voxels) const {
  const Result<CellRange> block = check_voxel_block(data_of(*this), first, width, depth, voxels.size());
  if (!block) return block.status();
  const auto [low, high] = block.value();
  VoxelId* out = voxels.data();
  for (int y = low[1]; y <= high[1]; ++y) {
    for (int z = low[2]; z <= high[2]; ++z) {
      const VoxelChunk* chunk = nullptr;
      for (int x = low[0]; x <= high[0]; ++x) {
        if (x == low[0] || x % kVoxelChunkSide == 0) chunk = data_of(*this)->chunk_at({x, y, z});
        *out++ = chunk ? chunk->at({x, y, z}) : 0;
      }
    }
  }
  return {};
}

Status Voxels::set_voxel(Cell3 cell, VoxelId voxel) { return fill_voxels(cell, cell, voxel); }

Status Voxels::set_voxels(Cell3 first, std::size_t width, std::size_t depth, std::span<const VoxelId> voxels) {
  const Result<CellRange> block = check_voxel_block(data_of(*this), first, width, depth, voxels.size());
  return block ? write_voxels(data_, block.value(), voxels.data(), 0) : block.status();
}

Status Voxels::fill_voxels(Cell3 first, Cell3 last, VoxelId voxel) {
  CAROM_TRY(check_voxel_cell(data_of(*this), first));
  CAROM_TRY(check_voxel_cell(data_of(*this), last));
  const CellRange cells{index_of(first), index_of(last)};
  if (cells.empty()) return {ErrorCode::invalid_argument, "the first cell lies past the last"};
  return write_voxels(data_, cells, nullptr, voxel);
}

Result<Vec3> Voxels::corner_of(Cell3 cell) const {
  CAROM_TRY(check_voxel_cell(data_of(*this), cell));
  return narrow(data_of(*this)->box_of({index_of(cell), index_of(cell)}).min);
}

Result<Cell3> Voxels::cell_at(Vec3 point) const {
  const VoxelData* voxels = data_of(*this);
  if (!voxels) return never_built("grid of voxels");
  CAROM_TRY(check("point", point));
  // By division, so that a point on a face is never rounded into the cell before.
  const auto along = [&](int axis) {
    return floor_within(widen(point)[axis] / voxels->cell_size[axis], -kMaxCell - 1, kMaxCell + 1);
  };
  const Cell3 cell{along(0), along(1), along(2)};
  CAROM_TRY(check_voxel_cell(voxels, cell));
  return cell;
}

}  // namespace carom
