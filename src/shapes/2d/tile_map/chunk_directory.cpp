#include "shapes/2d/tile_map/map_data.hpp"

namespace carom {
namespace {

struct Words : detail::SharedBlock {
  explicit Words(Allocator* memory) : words(memory) {}

  Array<std::uint32_t> words;
};

}  // namespace

void ChunkDirectory::enter(const ChunkEntry& entry) {
  const int x = entry.column() - first.x, y = entry.row() - first.y;
  if (x < 1 || x >= columns - 1 || y < 1 || y >= rows - 1) {
    columns = rows = 0;
    return;
  }
  chunks.data()[y * columns + x] = &entry.chunk();
  stale.add(Rect{Point{1.0 * x, 1.0 * y} * kChunkSide, Point{x + 1.0, y + 1.0} * kChunkSide});
  constexpr double kMostStaleShare = 1.0 / 16;
  if (Words* own = if_unshared<Words>(words_owner_)) return refresh(own->words.data());
  if (stale.size().x * stale.size().y <= kMostStaleShare * kChunkSide * kChunkSide * columns * rows) return;
  // Without the memory they stay stale, which is only slower.
  if (std::uint32_t* words = fresh_words()) refresh(words);
}

// Empty bitmaps, all stale. Null when out of memory, and nothing is then changed.
std::uint32_t* ChunkDirectory::fresh_words() {
  detail::Shared owner;
  Words* own = make_shared_block<Words>(allocator, owner);
  if (!own || !own->words.resize(2 * chunks.size() * kChunkSide, 0)) return nullptr;
  words_owner_ = std::move(owner);
  filled = own->words.data(), whole = filled + chunks.size() * kChunkSide;
  stale = {kZero, Point{1.0 * columns, 1.0 * rows} * kChunkSide};
  return own->words.data();
}

void ChunkDirectory::refresh(std::uint32_t* words) {
  const Point low = stale.min / kChunkSide, high = stale.max / kChunkSide;
  for (int y = static_cast<int>(low.y); y < high.y; ++y) {
    for (int x = static_cast<int>(low.x); x < high.x; ++x) {
      const Chunk* chunk = chunks.data()[y * columns + x];
      for (int row = 0; chunk && row < kChunkSide; ++row) {
        const int word = (y * kChunkSide + row) * columns + x;
        words[word] = chunk->filled[row], words[whole - filled + word] = chunk->whole[row];
      }
    }
  }
  stale = {};
}

bool ChunkDirectory::rebuild(std::span<const ChunkEntry> entries) {
  // A place costs about a tenth of a chunk. The second limit keeps a word's index within an int.
  constexpr std::int64_t kMostPlacesForEach = 16, kMostPlaces = 1 << 22;
  const auto [left, right] = std::minmax_element(
      entries.begin(), entries.end(), [](const ChunkEntry& a, const ChunkEntry& b) { return a.column() < b.column(); });
  first = {left->column() - 1, entries.front().row() - 1};
  const int across = right->column() + 2 - first.x, down = entries.back().row() + 2 - first.y;
  const std::int64_t places = std::int64_t{across} * down;
  columns = rows = 0;
  chunks.clear();
  if (places > std::min(kMostPlacesForEach * (static_cast<std::int64_t>(entries.size()) + 4), kMostPlaces)) return true;
  if (!chunks.resize(static_cast<std::size_t>(places), nullptr) || !fresh_words()) return false;
  columns = across, rows = down, stale = {};
  for (const ChunkEntry& entry : entries) enter(entry);
  return true;
}

bool ChunkDirectory::copy_from(const ChunkDirectory& other) {
  first = other.first, columns = other.columns, rows = other.rows;
  words_owner_ = other.words_owner_, filled = other.filled, whole = other.whole, stale = other.stale;
  return chunks.assign(other.chunks.span());
}

}  // namespace carom
