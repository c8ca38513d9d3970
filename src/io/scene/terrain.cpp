// The shapes "heightfield" and "voxels".
#include <algorithm>
#include <array>
#include <set>

#include "carom/io/png.hpp"
#include "carom/limits.hpp"
#include "io/scene/shapes.hpp"

namespace carom::io {
namespace {

float read_height(const Json& json) { return json.as<std::monostate>() != nullptr ? kHole : read_number(json); }
std::uint8_t read_cell_tag(const Json& json) { return static_cast<std::uint8_t>(read_integer(json, 0, 255)); }

/// Rows of one length, which goes to `columns`.
template <class Read>
auto read_grid(const Json& json, std::size_t& columns, const Read& read) {
  const auto rows = read_list(json, [&](const Json& row) { return read_list(row, read); });
  columns = rows.empty() ? 0 : rows[0].size();
  std::vector<decltype(read(json))> all;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (rows[i].size() != columns) {
      fail("row " + std::to_string(i) + " has " + std::to_string(rows[i].size()) + " items, but row 0 has " +
           std::to_string(columns));
    }
    all.insert(all.end(), rows[i].begin(), rows[i].end());
  }
  return all;
}

/// One number stands for every axis.
template <class Vec>
Vec read_cell_sides(const Json& json) {
  const bool is_list = json.as<Json::Array>() != nullptr;
  const std::vector<float> sides = is_list ? read_list(json, read_number) : std::vector{read_number(json)};
  if (std::any_of(sides.begin(), sides.end(), [](float side) { return side <= 0; })) fail("must be positive");
  if (is_list) return read_vector<Vec>(json);
  if constexpr (std::is_same_v<Vec, Vec2>) {
    return {sides[0], sides[0]};
  } else {
    return {sides[0], sides[0], sides[0]};
  }
}

HeightField read_height_image(const Fields& fields, Vec2 cell_size, ShapeStock3& stock) {
  Vec2 range{0, 1};
  fields.optional("range", range, read_vec2);
  return fields.required("file", [&](const Json& json) {
    const std::filesystem::path file = stock.paths.resolve(stock.folder, read_string(json));
    HeightField field =
        value_or_fail(load_png_height_field(file, {cell_size, range.x, range.y, stock.options.allocator}));
    stock.samples.spend(std::uint64_t{field.columns()} * field.rows());
    return field;
  });
}

void read_cell_tags(const Json& json, HeightField& field) {
  std::size_t columns = 0;
  const std::vector<std::uint8_t> tags = read_grid(json, columns, read_cell_tag);
  if (columns != field.columns() - 1 || tags.size() != columns * (field.rows() - 1)) {
    fail("needs " + std::to_string(field.rows() - 1) + " rows of " + std::to_string(field.columns() - 1) +
         ", a tag for each cell");
  }
  succeed_or_fail(field.set_cell_tags(0, 0, columns, tags));
}

/// A few bytes can ask for many voxels, so each edit is charged before it is made.
class VoxelReader {
 public:
  VoxelReader(Voxels& voxels, ShapeStock3& stock) : voxels_(voxels), stock_(stock) {}

  void read_layers(const Json& json) {
    const Json::Array& layers = read_array(json);
    for (std::size_t y = 0; y < layers.size(); ++y) {
      std::int32_t z = 0;
      within([&] { return "layer " + std::to_string(y) + ", row " + std::to_string(z); },
             [&] {
               for (const Json& row : read_array(layers[y])) {
                 read_row(read_string(row), {0, static_cast<std::int32_t>(y), z});
                 ++z;
               }
             });
    }
  }

  bool read_box(const Json& json) {
    const Json::Array& items = read_array(json);
    if (items.size() != 6 && items.size() != 7) fail_expecting("[x0, y0, z0, x1, y1, z1] and an optional id", json);
    const auto at = [&](std::size_t i) {
      return static_cast<std::int32_t>(read_integer(items[i], -kMaxCell, kMaxCell));
    };
    const Cell3 first{at(0), at(1), at(2)}, last{at(3), at(4), at(5)};
    if (first.x > last.x || first.y > last.y || first.z > last.z) fail("x0, y0 and z0 must not exceed x1, y1 and z1");
    const auto id = static_cast<VoxelId>(items.size() == 7 ? read_integer(items[6], 0, 65'535) : 1);
    charge(first, last);
    succeed_or_fail(voxels_.fill_voxels(first, last, id));
    return true;
  }

 private:
  void read_row(std::string_view row, Cell3 first) {
    if (const std::size_t odd = row.find_first_not_of("#."); odd != std::string_view::npos) {
      fail("column " + std::to_string(odd) + R"(: expected "#" or ".")");
    }
    row = row.substr(0, row.find_last_of('#') + 1);
    if (row.empty()) return;
    charge(first, {static_cast<std::int32_t>(row.size() - 1), first.y, first.z});
    std::vector<VoxelId> ids;
    for (const char sign : row) ids.push_back(sign == '#' ? 1 : 0);
    succeed_or_fail(voxels_.set_voxels(first, ids.size(), 1, ids));
  }

  void charge(Cell3 first, Cell3 last) {
    const double cells = (last.x - first.x + 1.0) * (last.y - first.y + 1.0) * (last.z - first.z + 1.0);
    stock_.voxels.spend(static_cast<std::uint64_t>(std::min(cells, 1e18)));
    static_assert(kVoxelChunkSide == 1 << 4);
    for (std::int32_t x = first.x >> 4; x <= last.x >> 4; ++x) {
      for (std::int32_t y = first.y >> 4; y <= last.y >> 4; ++y) {
        for (std::int32_t z = first.z >> 4; z <= last.z >> 4; ++z) {
          if (chunks_.insert({x, y, z}).second) stock_.chunks.spend(1);
        }
      }
    }
  }

  Voxels& voxels_;
  ShapeStock3& stock_;
  std::set<Cell3> chunks_;
};

/// Covers one chunk's solid cells with boxes, by greedy meshing: each grows along x, then z, then y.
class BoxCover {
 public:
  BoxCover(const Voxels& voxels, Cell3 first) : first_(first), ids_(std::size_t{kSide} * kSide * kSide) {
    // The last chunk has only one cell along an axis that is within the limit.
    const auto fitting = [](std::int32_t start) { return std::min(kSide, kMaxCell - start + 1); };
    const int width = fitting(first.x), height = fitting(first.y), depth = fitting(first.z);
    std::vector<VoxelId> block(static_cast<std::size_t>(width) * height * depth);
    succeed_or_fail(voxels.read_voxels(first, static_cast<std::size_t>(width), static_cast<std::size_t>(depth), block));
    auto id = block.begin();
    visit({0, 0, 0}, {width - 1, height - 1, depth - 1}, [&](VoxelId& own) { own = *id++; });
  }

  void write(JsonOut::array_t& boxes, Allowance& values) {
    for (int i = 0; i < kSide * kSide * kSide; ++i) {
      const VoxelId id = ids_[static_cast<std::size_t>(i)];
      if (id == 0) continue;
      const Cell3 low{i % kSide, i / (kSide * kSide), i / kSide % kSide};
      Cell3 high = low;
      for (const auto axis : {&Cell3::x, &Cell3::z, &Cell3::y}) {
        while (can_grow(low, high, axis, id)) ++(high.*axis);
      }
      visit(low, high, [](VoxelId& own) { own = 0; });
      values.spend(8);
      boxes.emplace_back(JsonOut::array_t{first_.x + low.x, first_.y + low.y, first_.z + low.z, first_.x + high.x,
                                          first_.y + high.y, first_.z + high.z, id});
    }
  }

 private:
  static constexpr int kSide = kVoxelChunkSide;

  template <class Visit>
  void visit(Cell3 low, Cell3 high, const Visit& on_cell) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int z = low.z; z <= high.z; ++z) {
        for (int x = low.x; x <= high.x; ++x) on_cell(ids_[(static_cast<std::size_t>(y) * kSide + z) * kSide + x]);
      }
    }
  }

  bool can_grow(Cell3 low, Cell3 high, std::int32_t Cell3::*axis, VoxelId id) {
    low.*axis = ++(high.*axis);
    bool is_alike = high.*axis < kSide;
    if (is_alike) visit(low, high, [&](VoxelId own) { is_alike = is_alike && own == id; });
    return is_alike;
  }

  Cell3 first_;
  std::vector<VoxelId> ids_;
};

}  // namespace

HeightField read_height_field(const Fields& fields, ShapeStock3& stock) {
  if (fields.has("file") == fields.has("heights")) fail(R"(a height field needs either "heights" or "file")");
  Vec2 cell_size{1, 1};
  fields.optional("cell", cell_size, read_cell_sides<Vec2>);
  HeightField field;
  if (fields.has("file")) {
    field = read_height_image(fields, cell_size, stock);
  } else {
    if (fields.has("range")) fail(R"("range" is only for a height field given as a "file")");
    field = fields.required("heights", [&](const Json& json) {
      std::size_t columns = 0;
      const std::vector<float> heights = read_grid(json, columns, read_height);
      return value_or_fail(
          HeightField::from_heights(columns, heights, {.cell_size = cell_size, .allocator = stock.options.allocator}));
    });
  }
  fields.check("tags", [&](const Json& json) { read_cell_tags(json, field); });
  return field;
}

void write_height_field(const HeightField& field, JsonOut& out, ShapeWriter& writer) {
  writer.values.spend(std::uint64_t{field.columns()} * field.rows());
  std::vector<float> heights(field.columns());
  std::vector<std::uint8_t> tags(field.columns() - 1);
  JsonOut::array_t height_rows, tag_rows;
  bool has_tags = false;
  for (std::size_t z = 0; z < field.rows(); ++z) {
    succeed_or_fail(field.read_heights(0, z, heights.size(), heights));
    JsonOut::array_t row;
    for (const float height : heights) row.push_back(height == kHole ? JsonOut() : json_of(height));
    height_rows.emplace_back(std::move(row));
    if (z + 1 == field.rows()) break;
    succeed_or_fail(field.read_cell_tags(0, z, tags.size(), tags));
    has_tags = has_tags || std::any_of(tags.begin(), tags.end(), [](std::uint8_t tag) { return tag != 0; });
    tag_rows.emplace_back(JsonOut::array_t(tags.begin(), tags.end()));
  }
  put(out, "cell", json_of(field.cell_size()));
  put(out, "heights", std::move(height_rows));
  if (has_tags) put(out, "tags", std::move(tag_rows));
}

Voxels read_voxels(const Fields& fields, ShapeStock3& stock) {
  if (!fields.has("layers") && !fields.has("boxes")) fail(R"(voxels need "layers" or "boxes")");
  Vec3 cell_size{1, 1, 1};
  fields.optional("cell", cell_size, read_cell_sides<Vec3>);
  Voxels voxels = value_or_fail(Voxels::create(cell_size, stock.options.allocator));
  VoxelReader reader(voxels, stock);
  fields.check("layers", [&](const Json& json) { reader.read_layers(json); });
  fields.check("boxes",
               [&](const Json& json) { read_list(json, [&](const Json& box) { return reader.read_box(box); }); });
  return voxels;
}

void write_voxels(const Voxels& voxels, JsonOut& out, ShapeWriter& writer) {
  std::vector<Cell3> chunks(voxels.chunks({}));
  voxels.chunks(chunks);
  JsonOut::array_t boxes;
  for (const Cell3 first : chunks) BoxCover(voxels, first).write(boxes, writer.values);
  put(out, "cell", json_of(voxels.cell_size()));
  put(out, "boxes", std::move(boxes));
}

}  // namespace carom::io
