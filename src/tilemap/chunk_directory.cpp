#include "tilemap/map_data.hpp"

namespace carom {

void ChunkDirectory::enter(const ChunkEntry& entry) {
  const int x = entry.column() - first.x, y = entry.row() - first.y;
  if (x < 1 || x >= columns - 1 || y < 1 || y >= rows - 1) {
    columns = rows = 0;
    return;
  }
  chunks.data()[y * columns + x] = &entry.chunk();
  for (int row = 0; row < kChunkSide; ++row) {
    const int word = (y * kChunkSide + row) * columns + x;
    filled.data()[word] = entry.chunk().filled[row], whole.data()[word] = entry.chunk().whole[row];
  }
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
  chunks.clear(), filled.clear(), whole.clear();
  if (places > std::min(kMostPlacesForEach * (static_cast<std::int64_t>(entries.size()) + 4), kMostPlaces)) return true;
  const auto count = static_cast<std::size_t>(places);
  if (!chunks.resize(count, nullptr) || !filled.resize(count * kChunkSide, 0) || !whole.resize(filled.size(), 0))
    return false;
  columns = across, rows = down;
  for (const ChunkEntry& entry : entries) enter(entry);
  return true;
}

bool ChunkDirectory::copy_from(const ChunkDirectory& other) {
  first = other.first, columns = other.columns, rows = other.rows;
  return chunks.assign(other.chunks.span()) && filled.assign(other.filled.span()) && whole.assign(other.whole.span());
}

}  // namespace carom
