#include "destruction/island_search.hpp"

namespace carom {
namespace {

// The runs of `solid` that hold any of `seeds`, which are among them.
std::uint64_t runs_holding(std::uint64_t solid, std::uint64_t seeds) {
  // A carry fills toward the high bits. Toward the low ones it takes a doubling of steps (Kogge and Stone).
  std::uint64_t found = (((solid + seeds) ^ solid) & solid) | seeds;
  if ((found >> 1 & solid & ~found) == 0) return found;
  for (int step = 1; step < 64; step *= 2) found |= found >> step & solid, solid &= solid >> step;
  return found;
}

// Grows `cells`, which are among `unclaimed`, over all of those that they are joined to, and takes them from it.
template <int N>
void flood(BitBlock<N>& unclaimed, BitBlock<N>& cells) {
  using Block = BitBlock<N>;
  using Row = typename Block::Row;
  constexpr int kDepth = Block::kDepth;
  const auto grow = [&](int row) {
    const Row open = unclaimed.rows[row];
    if (open == 0) return false;
    std::uint64_t near = cells.rows[row];
    if (row >= kDepth) near |= cells.rows[row - kDepth];
    if (row + kDepth < Block::kRows) near |= cells.rows[row + kDepth];
    if constexpr (N == 3) {
      if (row % kDepth > 0) near |= cells.rows[row - 1];
      if (row % kDepth < kDepth - 1) near |= cells.rows[row + 1];
    }
    if ((near &= open) == 0) return false;
    const auto found = static_cast<Row>(near == open ? near : runs_holding(open, near));
    cells.rows[row] |= found, unclaimed.rows[row] ^= found;
    return true;
  };
  for (bool grew = true; grew;) {
    for (int row = 0; row < Block::kRows; ++row) grow(row);
    grew = false;
    for (int row = Block::kRows - 1; row >= 0; --row) grew |= grow(row);
  }
}

// Calls visit(row, bits) on the rows of a block that hold any of `cells`.
template <int N, class Visit>
void for_each_row_in(const CellRange& cells, const Index3& origin, const Visit& visit) {
  using Block = BitBlock<N>;
  const CellRange part = cells.within(CellRange::of_block(origin, Block::kSideBits));
  if (part.empty()) return;
  const auto bits = static_cast<typename Block::Row>(~std::uint64_t{0} << (part.first[0] - origin[0]) &
                                                     ~std::uint64_t{0} >> (63 - (part.last[0] - origin[0])));
  for (int y = part.first[1]; y <= part.last[1]; ++y) {
    for (int z = part.first[2]; z <= part.last[2]; ++z) visit((y - origin[1]) * Block::kDepth + z - origin[2], bits);
  }
}

void add_to(FoundIsland& whole, const FoundIsland& part) {
  whole.cell = std::min(whole.cell, part.cell, reads_before);
  whole.range.add(part.range), whole.size += part.size;
}

}  // namespace

template <int N>
std::uint32_t& IslandSearch<N>::slot_of(const Index3& origin) {
  std::uint64_t hash = 0;
  for (const int part : origin) hash = (hash + static_cast<std::uint32_t>(part)) * 0x9E37'79B9'7F4A'7C15;
  for (auto i = static_cast<std::size_t>(hash >> 32);; ++i) {
    std::uint32_t& slot = table_[i & (table_.size() - 1)];
    if (slot == kNone || blocks_[slot].origin == origin) return slot;
  }
}

// kNone if it has not been read and may not be, or when out of memory.
template <int N>
std::uint32_t IslandSearch<N>::block_at(const Index3& origin, bool may_read) {
  if (2 * blocks_.size() >= table_.size()) {
    const std::size_t slots = std::max<std::size_t>(64, 2 * table_.size());
    if (failed_ || !table_.resize(slots) || !blocks_.reserve(slots / 2)) return failed_ = true, kNone;
    std::fill(table_.begin(), table_.end(), kNone);
    for (std::uint32_t i = 0; i < blocks_.size(); ++i) slot_of(blocks_[i].origin) = i;
  }
  std::uint32_t& slot = slot_of(origin);
  if (slot != kNone || !may_read || failed_) return slot;
  blocks_.push_reserved({origin, kNone, false, {}});
  Visited& block = blocks_.back();
  grid_.read(origin, block.unclaimed);
  Row in_all = Block::kFull;
  for (const Row row : block.unclaimed.rows) in_all &= row;
  block.is_full = in_all == Block::kFull;
  return slot = static_cast<std::uint32_t>(blocks_.size() - 1);
}

template <int N>
std::uint32_t IslandSearch<N>::root_of(std::uint32_t piece) {
  while (pieces_[piece].parent != piece) piece = pieces_[piece].parent = pieces_[pieces_[piece].parent].parent;
  return piece;
}

template <int N>
void IslandSearch<N>::append(Queue& queue, const Queue& more) {
  if (more.first == kNone) return;
  (queue.first == kNone ? queue.first : patches_[queue.last].next_waiting) = more.first;
  queue.last = more.last;
}

// Both are roots, and the first stays one.
template <int N>
void IslandSearch<N>::join(std::uint32_t piece, std::uint32_t other) {
  Piece &kept = pieces_[piece], &gone = pieces_[other];
  gone.parent = piece;
  kept.size += gone.size, kept.is_held |= gone.is_held;
  append(kept.urgent, std::exchange(gone.urgent, {})), append(kept.other, std::exchange(gone.other, {}));
}

// Makes a patch of some unclaimed cells, and all that they are joined to within their block.
template <int N>
void IslandSearch<N>::claim(std::uint32_t block, Block& cells, std::uint32_t piece, bool nears_anchor) {
  Visited& visited = blocks_[block];
  Piece& owner = pieces_[piece];
  int first = 0, end = Block::kRows;
  if (visited.is_full) {
    cells = std::exchange(visited.unclaimed, {});
    owner.size += Block::kRows * Block::kSide;
  } else {
    flood(visited.unclaimed, cells);
    while (cells.rows[first] == 0) ++first;
    while (cells.rows[end - 1] == 0) --end;
    // Most rows are like the last, and not every machine counts bits in one step.
    for (int row = first, count = 0; row < end; ++row) {
      if (row == first || cells.rows[row] != cells.rows[row - 1]) count = std::popcount(cells.rows[row]);
      owner.size += static_cast<std::uint64_t>(count);
    }
  }
  if (anchor_) {
    for_each_row_in<N>(*anchor_, visited.origin,
                       [&](int row, Row bits) { owner.is_held |= (cells.rows[row] & bits) != 0; });
  }
  const std::size_t stored = store_.size(), needed = stored + static_cast<std::size_t>(end - first);
  const auto patch = static_cast<std::uint32_t>(patches_.size());
  if ((needed > store_.capacity() && !store_.reserve(2 * needed + 16 * Block::kRows)) ||
      !patches_.push({visited.origin, first, end, stored, piece, visited.first_patch, kNone})) {
    failed_ = true;
    return;
  }
  store_.set_size(needed);
  std::copy(cells.rows + first, cells.rows + end, &store_[stored]);
  visited.first_patch = patch;

  // The way to an anchor is sought depth first. Without one, the way round a hole lies along its edge.
  if (nears_anchor) {
    Queue rest = std::exchange(owner.urgent, {patch, patch});
    append(owner.urgent, rest);
  } else {
    append(anchor_ || visited.is_full ? owner.other : owner.urgent, {patch, patch});
  }
}

template <int N>
void IslandSearch<N>::seed(const CellRange& cells) {
  const auto start = [&](std::size_t axis) { return cells.first[axis] & -Block::kSide; };
  const auto seed_block = [&](const Index3& origin) {
    const std::uint32_t block = block_at(origin, true);
    for_each_row_in<N>(cells, origin, [&](int row, Row bits) {
      for (std::uint64_t open = 0; !failed_ && (open = blocks_[block].unclaimed.rows[row] & bits) != 0;) {
        Block one{};
        one.rows[row] = static_cast<Row>(open & (0 - open));
        const auto piece = static_cast<std::uint32_t>(pieces_.size());
        failed_ = !pieces_.push({piece}) || !spreading_.push(piece);
        if (!failed_) claim(block, one, piece, false);
      }
    });
  };
  for (int y = start(1); y <= cells.last[1]; y += Block::kSide) {
    for (int z = start(2); z <= cells.last[2]; z += Block::kSide) {
      for (int x = start(0); x <= cells.last[0]; x += Block::kSide) seed_block({x, y, z});
    }
  }
}

// Into the blocks beside it: only those that have been read, and only to join their patches, unless `may_read`.
template <int N>
void IslandSearch<N>::spread(std::uint32_t index, bool may_read) {
  const Patch patch = patches_[index];
  const std::uint32_t piece = root_of(patch.piece);
  constexpr int kLast = Block::kSide - 1, kDepth = Block::kDepth;
  for (int side = 0; side < 2 * N && !failed_ && !pieces_[piece].is_held; ++side) {
    const auto axis = static_cast<std::size_t>(side / 2);
    const bool ahead = side % 2 == 1;
    Index3 origin = patch.origin;
    origin[axis] += ahead ? Block::kSide : -Block::kSide;
    std::uint32_t block = block_at(origin, false);
    if (block == kNone && !may_read) continue;
    // A full block is one patch.
    if (block != kNone && blocks_[block].is_full && blocks_[block].first_patch != kNone &&
        root_of(patches_[blocks_[block].first_patch].piece) == piece) {
      continue;
    }

    // The cells of that block which the patch touches.
    Block touched{};
    Row any = 0;
    if (axis == 0) {
      for (int row = patch.first_row; row < patch.end_row; ++row)
        any |= touched.rows[row] = static_cast<Row>(ahead ? row_of(patch, row) >> kLast : row_of(patch, row) << kLast);
    } else {
      const int across = axis == 1 ? kDepth : 1, along = axis == 1 ? 1 : kDepth;
      for (int i = 0; i < kDepth; ++i) {
        const int low = i * along, high = low + kLast * across, own = ahead ? high : low;
        if (own >= patch.first_row && own < patch.end_row) any |= touched.rows[ahead ? low : high] = row_of(patch, own);
      }
    }
    if (any == 0 || (block == kNone && (block = block_at(origin, true)) == kNone)) continue;

    for (std::uint32_t i = blocks_[block].first_patch; i != kNone; i = patches_[i].next_in_block) {
      const Patch& other = patches_[i];
      const std::uint32_t root = root_of(other.piece);
      Row shared = 0;
      for (int row = other.first_row; root != piece && row < other.end_row; ++row)
        shared |= touched.rows[row] & row_of(other, row);
      if (shared != 0) join(piece, root);
    }
    if (!may_read) continue;
    any = 0;
    for (int row = 0; row < Block::kRows; ++row) any |= touched.rows[row] &= blocks_[block].unclaimed.rows[row];
    const bool nears_anchor = anchor_ && !anchor_->empty() &&
                              (ahead ? anchor_->first[axis] >= origin[axis] : anchor_->last[axis] < patch.origin[axis]);
    if (any != 0) claim(block, touched, piece, nears_anchor);
  }
}

template <int N>
void IslandSearch<N>::spread_by_turns() {
  std::uint64_t largest_whole = 0;
  while (!failed_) {
    std::size_t kept = 0;
    for (const std::uint32_t i : spreading_) {
      if (pieces_[i].spreads()) spreading_[kept++] = i;
      if (!pieces_[i].spreads() && pieces_[i].parent == i) largest_whole = std::max(largest_whole, pieces_[i].size);
    }
    spreading_.set_size(kept);
    if (kept == 0 || (kept == 1 && !anchor_ && pieces_[spreading_[0]].size > largest_whole)) return;
    for (const std::uint32_t i : spreading_) {
      Piece& piece = pieces_[i];
      if (!piece.spreads()) continue;
      // The others have a share of the turns, so that a short way through them is never long in being found.
      const bool others_turn = piece.other.first != kNone && (piece.urgent.first == kNone || ++piece.turns % 4 == 0);
      Queue& queue = others_turn ? piece.other : piece.urgent;
      const std::uint32_t patch = queue.first;
      queue.first = patches_[patch].next_waiting;
      spread(patch, true);
    }
  }
}

template <int N>
FoundIsland IslandSearch<N>::measure(const Patch& patch) const {
  FoundIsland found;
  found.cell = cell_in(patch.origin, patch.first_row, std::countr_zero(row_of(patch, patch.first_row)));
  for (int row = patch.first_row; row < patch.end_row; ++row) {
    const std::uint64_t bits = row_of(patch, row);
    if (bits == 0) continue;
    found.range.add(
        {cell_in(patch.origin, row, std::countr_zero(bits)), cell_in(patch.origin, row, 63 - std::countl_zero(bits))});
    found.size += static_cast<std::uint64_t>(std::popcount(bits));
  }
  return found;
}

template <int N>
bool IslandSearch<N>::list(Array<FoundIsland>& islands) {
  Array<std::uint32_t> place_of(islands.allocator());
  for (const Patch& patch : patches_) {
    const std::uint32_t root = root_of(patch.piece);
    if (pieces_[root].is_held || pieces_[root].spreads()) continue;
    if (!place_of.resize(pieces_.size(), kNone)) return false;
    if (place_of[root] == kNone) {
      place_of[root] = static_cast<std::uint32_t>(islands.size());
      if (!islands.push({})) return false;
    }
    add_to(islands[place_of[root]], measure(patch));
  }
  std::sort(islands.begin(), islands.end(),
            [](const FoundIsland& a, const FoundIsland& b) { return reads_before(a.cell, b.cell); });
  if (anchor_ || !spreading_.empty() || islands.empty()) return true;
  FoundIsland* const held = std::max_element(
      islands.begin(), islands.end(), [](const FoundIsland& a, const FoundIsland& b) { return a.size < b.size; });
  std::copy(held + 1, islands.end(), held);
  islands.pop();
  return true;
}

template <int N>
bool IslandSearch<N>::run(const CellRange& region, const std::optional<CellRange>& anchor,
                          Array<FoundIsland>& islands) {
  anchor_ = anchor;
  grid_.for_each_part(region, [&](const CellRange& part) { seed(part); });
  // Mostly the pieces at an edit meet within its own blocks.
  for (std::uint32_t i = 0; i < patches_.size() && !failed_; ++i) spread(i, false);
  spread_by_turns();
  return !failed_ && list(islands);
}

template class IslandSearch<2>;
template class IslandSearch<3>;

}  // namespace carom
