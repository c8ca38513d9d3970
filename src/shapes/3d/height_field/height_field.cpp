// Building, reading and editing a height field's samples and tags.
#include "base/checks.hpp"
#include "shapes/3d/height_field/field_data.hpp"

namespace carom {
namespace {

/// Samples or cells, with the last included.
struct FieldRange {
  bool empty() const { return x0 > x1 || z0 > z1; }
  FieldRange within(const FieldRange& other) const {
    return {std::max(x0, other.x0), std::max(z0, other.z0), std::min(x1, other.x1), std::min(z1, other.z1)};
  }

  int x0, z0, x1, z1;
};

/// A caller's block of samples (floats) or of cells' tags (bytes), and how chunks hold the same.
template <class T>
struct FieldPatch {
  static constexpr bool kIsSamples = sizeof(T) == sizeof(float);

  /// The cells that it bears on.
  FieldRange cells(const FieldData& field) const {
    return FieldRange{range.x0 - kIsSamples, range.z0 - kIsSamples, range.x1, range.z1}.within(
        {0, 0, field.columns - 1, field.rows - 1});
  }
  /// Calls visit(x, z) with the first cell of each chunk that holds some of it.
  template <class Visit>
  void for_each_chunk(const FieldData& field, const Visit& visit) const {
    const FieldRange all = cells(field);
    for (int z = all.z0 & -kFieldChunkSide; z <= all.z1; z += kFieldChunkSide) {
      for (int x = all.x0 & -kFieldChunkSide; x <= all.x1; x += kFieldChunkSide) visit(x, z);
    }
  }
  /// Calls visit(values, index in the chunk) on each of its rows within the chunk at x, z.
  template <class Visit>
  void for_each_row(const FieldChunk& chunk, int x, int z, const Visit& visit) const {
    constexpr int kLast = kFieldChunkSide - 1 + kIsSamples;
    const FieldRange part = range.within({x, z, x + kLast, z + kLast});
    const int width = range.x1 - range.x0 + 1, count = part.x1 - part.x0 + 1;
    for (int row = part.z0; row <= part.z1; ++row) {
      const int first = (row - range.z0) * width + part.x0 - range.x0;
      visit(std::span<T>(values + first, static_cast<std::size_t>(count)), (row - z) * chunk.stride + part.x0 - x);
    }
  }
  /// Null for tags that are all 0.
  template <class Chunk>
  static auto* stored_in(Chunk& chunk) {
    if constexpr (kIsSamples) {
      return chunk.heights.data();
    } else {
      return chunk.tags.empty() ? nullptr : chunk.tags.data();
    }
  }
  bool changes(const FieldChunk& chunk, int x, int z) const {
    bool differs = false;
    const auto* stored = stored_in(chunk);
    for_each_row(chunk, x, z, [&](std::span<T> row, int index) {
      differs = differs || (stored ? !std::equal(row.begin(), row.end(), stored + index)
                                   : *std::max_element(row.begin(), row.end()) != 0);
    });
    return differs;
  }

  FieldRange range;
  T* values;
};

// `past` is 1 for samples, of which there is one more each way than of cells.
Result<FieldRange> check_block(const FieldData* field, int past, std::size_t column, std::size_t row, std::size_t width,
                               std::size_t count) {
  if (!field) return never_built("height field");
  if (count == 0) return FieldRange{0, 0, -1, -1};
  const char* const what = past == 1 ? " samples" : " cells";
  if (width == 0 || count % width != 0) {
    return Status(ErrorCode::invalid_argument,
                  std::to_string(count) + what + " do not fill rows of " + std::to_string(width));
  }
  const int columns = field->columns + past, rows = field->rows + past;
  const auto fits = [](std::size_t first, std::size_t size, int room) {
    return first <= static_cast<std::size_t>(room) && size <= static_cast<std::size_t>(room) - first;
  };
  if (!fits(column, width, columns) || !fits(row, count / width, rows)) {
    return Status(ErrorCode::invalid_argument, "a block of " + std::to_string(width) + " by " +
                                                   std::to_string(count / width) + " at " + std::to_string(column) +
                                                   ", " + std::to_string(row) + " does not lie within the field's " +
                                                   std::to_string(columns) + " by " + std::to_string(rows) + what);
  }
  return FieldRange{static_cast<int>(column), static_cast<int>(row), static_cast<int>(column + width - 1),
                    static_cast<int>(row + count / width - 1)};
}

Status check_heights(std::span<const float> heights) {
  const auto bad =
      std::find_if(heights.begin(), heights.end(), [](float h) { return !is_coordinate(h) && h != kHole; });
  if (bad == heights.end()) return {};
  const std::string name = "heights[" + std::to_string(bad - heights.begin()) + "]";
  if (std::isnan(*bad)) return {ErrorCode::invalid_argument, name + " is NaN; a hole is minus infinity (kHole)"};
  return check_coordinate(name.c_str(), *bad);
}

Status check_layout(std::size_t columns, std::size_t count, const HeightFieldOptions& options) {
  if (columns > kMaxFieldSide) return too_many("columns", columns, kMaxFieldSide);
  if (columns > 0 && count % columns != 0) {
    return {ErrorCode::invalid_argument,
            std::to_string(count) + " heights do not fill rows of " + std::to_string(columns)};
  }
  if (columns < 2 || count / columns < 2) {
    return {ErrorCode::invalid_shape, "a height field needs at least 2 columns and 2 rows of samples"};
  }
  const std::size_t rows = count / columns, cells = (columns - 1) * (rows - 1);
  if (rows > kMaxFieldSide) return too_many("rows", rows, kMaxFieldSide);
  CAROM_TRY(check("cell_size", options.cell_size));
  if (std::min(options.cell_size.x, options.cell_size.y) <= 0) {
    return {ErrorCode::invalid_argument, "cell_size must be above 0 along both x and z"};
  }
  CAROM_TRY(check_coordinate("the field's width", options.cell_size.x * static_cast<float>(columns - 1)));
  CAROM_TRY(check_coordinate("the field's length", options.cell_size.y * static_cast<float>(rows - 1)));
  return options.tags.empty() ? Status() : check_same_length("tags", options.tags.size(), "cells", cells);
}

// A branch that is all holes, from the cell x, z on.
bool grow_branch(const FieldData& field, detail::Shared& owner, int bits, int x, int z) {
  if (!field.has_cell(x, z)) return true;
  if (bits == kFieldChunkBits) {
    const auto samples = [](int cells) { return (std::min(cells, kFieldChunkSide) + 3) / 4 * 4 + 1; };
    auto* chunk = make_shared_block<FieldChunk>(field.allocator, owner);
    if (!chunk) return false;
    chunk->stride = samples(field.columns - x);
    const int count = chunk->stride * samples(field.rows - z);
    return chunk->heights.resize(static_cast<std::size_t>(count), kHole);
  }
  auto* node = make_shared_block<FieldNode>(field.allocator, owner);
  for (int place = 0; node && place < 16; ++place) {
    const int side = 1 << (bits - 2);
    if (!grow_branch(field, node->children.data()[place], bits - 2, x + place % 4 * side, z + place / 4 * side)) {
      return false;
    }
  }
  return node != nullptr;
}

// Unshares the whole path to a chunk. Null when out of memory.
FieldChunk* own_chunk(detail::Shared& data, int x, int z) {
  auto* field = make_unshared<FieldData>(data);
  if (!field) return nullptr;
  detail::Shared* owner = &field->root_owner;
  for (int bits = field->bits; bits > kFieldChunkBits; bits -= 2) {
    auto* node = make_unshared<FieldNode>(*owner);
    if (!node) return nullptr;
    owner = node->children.data() + FieldTops::place(bits, x, z);
  }
  return make_unshared<FieldChunk>(*owner);
}

// For `cells` of an unshared chunk, and the path to it.
void refit_tops(FieldData& field, FieldChunk& chunk, const FieldRange& cells) {
  for (int z = cells.z0 & -4; z <= cells.z1; z += 4) {
    for (int x = cells.x0 & -4; x <= cells.x1; x += 4) {
      float top = kHole;
      for (int i = 0; i < 16; ++i) {
        const FieldCell cell = chunk.cell(x + i % 4, z + i / 4);
        top = std::max(top, cell.top());
        if (!cell.is_hole()) field.magnitude = std::max<double>({field.magnitude, top, -cell.bottom()});
        field.has_holes = field.has_holes || (cell.is_hole() && field.has_cell(cell.x, cell.z));
      }
      chunk.leaf_tops.data()[FieldTops::place(kFieldChunkBits, x, z)].of[FieldTops::place(4, x, z)] = top;
    }
  }
  for (int z = cells.z0 & -16; z <= cells.z1; z += 16) {
    for (int x = cells.x0 & -16; x <= cells.x1; x += 16) {
      const int place = FieldTops::place(kFieldChunkBits, x, z);
      chunk.tops.of[place] = chunk.leaf_tops.data()[place].highest();
    }
  }
  field.top = chunk.tops.highest();
  for (int bits = kFieldChunkBits + 2; bits <= field.bits; bits += 2) {
    auto& tops = const_cast<FieldTops&>(field.block_at(bits, cells.x0, cells.z0).tops);
    tops.of[FieldTops::place(bits, cells.x0, cells.z0)] = field.top;
    field.top = tops.highest();
  }
}

// First all that can fail, which changes no value, and then the values.
template <class T>
Status write_patch(detail::Shared& data, const FieldPatch<const T>& patch) {
  if (patch.range.empty()) return {};
  // It moves when it is unshared.
  const auto field = [&]() -> const FieldData& { return *static_cast<const FieldData*>(data.get()); };
  bool ready = true;
  patch.for_each_chunk(field(), [&](int x, int z) {
    if (!ready || !patch.changes(field().chunk_at(x, z), x, z)) return;
    FieldChunk* chunk = own_chunk(data, x, z);
    ready = chunk && (patch.kIsSamples || chunk->tags.resize(chunk->heights.size(), 0));
  });
  if (!ready) return out_of_memory();
  patch.for_each_chunk(field(), [&](int x, int z) {
    if (!patch.changes(field().chunk_at(x, z), x, z)) return;
    FieldChunk& chunk = *own_chunk(data, x, z);
    patch.for_each_row(chunk, x, z, [&](std::span<const T> row, int index) {
      std::copy(row.begin(), row.end(), patch.stored_in(chunk) + index);
    });
    if (!patch.kIsSamples) return;
    const FieldRange cells = patch.cells(field()).within({x, z, x + kFieldChunkSide - 1, z + kFieldChunkSide - 1});
    refit_tops(*if_unshared<FieldData>(data), chunk, cells);
  });
  return {};
}

template <class T>
Status read_block(const FieldData* field, std::size_t column, std::size_t row, std::size_t width, std::span<T> values) {
  const Result<FieldRange> range = check_block(field, FieldPatch<T>::kIsSamples, column, row, width, values.size());
  if (!range) return range.status();
  if (values.empty()) return {};
  const FieldPatch<T> patch{range.value(), values.data()};
  patch.for_each_chunk(*field, [&](int x, int z) {
    const FieldChunk& chunk = field->chunk_at(x, z);
    const T* stored = patch.stored_in(chunk);
    patch.for_each_row(chunk, x, z, [&](std::span<T> line, int index) {
      if (!stored) return std::fill(line.begin(), line.end(), T{});
      std::copy_n(stored + index, line.size(), line.begin());
    });
  });
  return {};
}

}  // namespace

Result<HeightField> HeightField::from_heights(std::size_t columns, std::span<const float> heights,
                                              const HeightFieldOptions& options) {
  CAROM_TRY(check_layout(columns, heights.size(), options));
  CAROM_TRY(check_heights(heights));
  HeightField made;
  auto* field = make_shared_block<FieldData>(options.allocator, made.data_);
  if (!field) return out_of_memory();
  field->columns = static_cast<int>(columns) - 1, field->rows = static_cast<int>(heights.size() / columns) - 1;
  field->cell_size = widen(options.cell_size);
  field->per_cell = {1 / field->cell_size.x, 1 / field->cell_size.y};
  field->magnitude = largest(field->point(field->columns, 0, field->rows));
  while (std::max(field->columns, field->rows) > 1 << field->bits) field->bits += 2;
  if (!grow_branch(*field, field->root_owner, field->bits, 0, 0)) return out_of_memory();
  CAROM_TRY(write_patch<float>(made.data_, {{0, 0, field->columns, field->rows}, heights.data()}));
  CAROM_TRY(made.set_cell_tags(0, 0, columns - 1, options.tags));
  return made;
}

std::size_t HeightField::columns() const {
  return data_.get() ? static_cast<std::size_t>(data_of(*this)->columns) + 1 : 0;
}

std::size_t HeightField::rows() const { return data_.get() ? static_cast<std::size_t>(data_of(*this)->rows) + 1 : 0; }

Vec2 HeightField::cell_size() const { return data_.get() ? narrow(data_of(*this)->cell_size) : Vec2{}; }

Result<float> HeightField::height_at(float x, float z) const {
  const FieldData* field = data_of(*this);
  if (!field) return never_built("height field");
  CAROM_TRY(check_coordinate("x", x));
  CAROM_TRY(check_coordinate("z", z));
  // A place on the edge of a hole is over the ground beside it, so up to four cells are tried.
  const double across = x / field->cell_size.x, along = z / field->cell_size.y;
  for (int row = floor_within(along, -1, field->rows); row >= 0 && row >= along - 1; --row) {
    for (int column = floor_within(across, -1, field->columns); column >= 0 && column >= across - 1; --column) {
      if (!field->has_cell(column, row)) continue;
      const FieldCell cell = field->chunk_at(column, row).cell(column, row);
      if (cell.is_hole()) continue;
      const double u = across - column, v = along - row, most = std::max(u, v), least = std::min(u, v);
      return narrow((1 - most) * cell.h00 + (most - least) * (v > u ? cell.h01 : cell.h10) + least * cell.h11);
    }
  }
  return kHole;
}

Status HeightField::read_heights(std::size_t column, std::size_t row, std::size_t width,
                                 std::span<float> heights) const {
  return read_block(data_of(*this), column, row, width, heights);
}

Status HeightField::read_cell_tags(std::size_t column, std::size_t row, std::size_t width,
                                   std::span<std::uint8_t> tags) const {
  return read_block(data_of(*this), column, row, width, tags);
}

Status HeightField::set_heights(std::size_t column, std::size_t row, std::size_t width,
                                std::span<const float> heights) {
  const Result<FieldRange> range = check_block(data_of(*this), 1, column, row, width, heights.size());
  if (!range) return range.status();
  CAROM_TRY(check_heights(heights));
  return write_patch<float>(data_, {range.value(), heights.data()});
}

Status HeightField::set_cell_tags(std::size_t column, std::size_t row, std::size_t width,
                                  std::span<const std::uint8_t> tags) {
  const Result<FieldRange> range = check_block(data_of(*this), 0, column, row, width, tags.size());
  if (!range) return range.status();
  return write_patch<std::uint8_t>(data_, {range.value(), tags.data()});
}

}  // namespace carom
