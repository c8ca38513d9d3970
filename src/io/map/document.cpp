#include "io/map/document.hpp"

#include "carom/limits.hpp"

namespace carom::io {
namespace {

/// About what a string or a node takes, beside its text.
constexpr std::size_t kOverhead = 48;

void charge(Budget& budget, const Properties& properties) {
  for (const auto& [name, value] : properties.values) budget.text.spend(name.size() + value.size() + 2 * kOverhead);
}

}  // namespace

std::size_t Document::add_kind(TileKind kind) {
  budget.tiles.spend(1);
  budget.text.spend(kind.picture.file.size() + kind.picture.folder.native().size() + kind.doubt.size() +
                    kind.loss.size());
  charge(budget, kind.item);
  kinds.push_back(std::move(kind));
  return kinds.size() - 1;
}

std::uint32_t Document::add_stamp(Stamp stamp) {
  budget.tiles.spend(1 + stamp.stack.size());
  stamps.push_back(std::move(stamp));
  return static_cast<std::uint32_t>(stamps.size() - 1);
}

void charge(Budget& budget, const MapItem& item) {
  budget.text.spend(item.name.size() + item.type.size() + item.tileset.size());
  charge(budget, item.properties);
}

void charge(Budget& budget, const MapLayer& layer) {
  budget.layers.spend(1);
  for (const std::string& group : layer.groups) budget.text.spend(group.size() + kOverhead);
  charge(budget, layer.properties);
}

void charge_block(Budget& budget, Cell first, std::int64_t width, std::int64_t height) {
  budget.cells.spend(static_cast<std::uint64_t>(width * height));
  if (std::min(first.x, first.y) < -kMaxCell || std::max(first.x + width, first.y + height) > kMaxCell) {
    fail("cells lie past the limit of column or row " + std::to_string(kMaxCell), ErrorCode::limit_exceeded);
  }
}

std::string cell_text(Cell cell) { return "column " + std::to_string(cell.x) + ", row " + std::to_string(cell.y); }

Point corner_of(const Grid& grid, Cell cell) {
  return widen(grid.origin) + widen(grid.column_step) * cell.x + widen(grid.row_step) * cell.y +
         widen(grid.odd_column_shift) * (cell.x & 1) + widen(grid.odd_row_shift) * (cell.y & 1);
}

}  // namespace carom::io
