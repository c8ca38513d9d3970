#include "io/scene/map.hpp"

#include <algorithm>

#include "io/files.hpp"
#include "io/json_fields.hpp"
#include "io/map/reading.hpp"

namespace carom::io {
namespace {

constexpr std::string_view kFileKeys[] = {"file",    "level",   "project",       "solid",    "opaque",
                                          "trigger", "one_way", "pixel_perfect", "threshold"};
constexpr std::string_view kInlineKeys[] = {"cell", "rows"};
constexpr std::string_view kChoiceKeys[] = {"layers", "properties", "names", "tilesets", "ids", "marked", "optional"};
/// In the order of add_inline_tiles().
constexpr std::string_view kCellSigns = R"(.#-/\ot)";

/// One item stands for a list of it.
template <class Read>
auto read_one_or_many(const Json& json, const Read& read) {
  using List = decltype(read_list(json, read));
  return json.as<Json::Array>() != nullptr ? read_list(json, read) : List{read(json)};
}

std::vector<std::string> read_words(const Json& json) { return read_one_or_many(json, read_string); }

IdRange read_id_range(const Json& json) {
  if (json.as<Json::Array>() == nullptr) return {read_bits(json), read_bits(json)};
  const Json::Array& ends = read_tuple(json, 2, "an id or [first, last]");
  const IdRange range{read_bits(ends[0]), read_bits(ends[1])};
  if (range.first > range.last) fail("the first id must not exceed the last");
  return range;
}

MapChoice read_choice(const Json& json) {
  if (const auto* layer = json.as<std::string>()) return {.layers = {*layer}};
  if (json.as<Json::Object>() == nullptr) fail_expecting("a layer's name or an object", json);
  const Fields fields(json);
  fields.check_keys(kChoiceKeys);
  MapChoice choice;
  fields.optional("layers", choice.layers, read_words);
  fields.optional("properties", choice.properties, read_words);
  fields.optional("names", choice.names, read_words);
  fields.optional("tilesets", choice.tilesets, read_words);
  fields.optional("ids", choice.ids, [](const Json& ids) { return read_one_or_many(ids, read_id_range); });
  fields.optional("marked", choice.marked, read_bool);
  fields.optional("optional", choice.optional, read_bool);
  return choice;
}

Map read_map_file(const Fields& fields, const std::filesystem::path& folder, bool keep_art) {
  fields.check_keys(kFileKeys);
  PathResolver paths;
  const auto read_path = [&](const Json& json) { return paths.resolve(folder, read_string(json)); };
  const auto read_choices = [](const Json& json) { return read_one_or_many(json, read_choice); };
  MapOptions options{.keep_art = keep_art};
  fields.optional("solid", options.solid, read_choices);
  fields.optional("opaque", options.opaque, read_choices);
  fields.optional("trigger", options.trigger, read_choices);
  fields.optional("one_way", options.one_way, read_choices);
  fields.optional("pixel_perfect", options.pixel_perfect, read_choices);
  fields.optional("threshold", options.threshold,
                  [](const Json& json) { return static_cast<int>(read_integer(json, 0, 255)); });
  fields.optional("level", options.level, read_string);
  MissingFiles missing;
  missing.attempt([&] { fields.optional("project", options.project, read_path); });
  Map map;
  missing.attempt([&] {
    const std::filesystem::path file = fields.required("file", read_path);
    map = within([&] { return path_text(file); }, [&] { return read_map(read_tree(file), file, options); });
  });
  missing.check();
  return map;
}

/// Each is marked as a map from an editor would mark it.
void add_inline_tiles(Document& document, Point cell) {
  const auto add = [&](const char* mark, Figure::Kind shape = Figure::Kind::none, std::vector<Point> points = {}) {
    const std::size_t id = document.kinds.size() + 1;
    TileKind kind{.item = {.id = static_cast<std::uint32_t>(id), .name = std::string(kCellSigns.substr(id, 1))}};
    kind.item.properties.values.emplace(mark, "true");
    if (!points.empty()) kind.shapes.push_back({.figures = {{.kind = shape, .points = std::move(points)}}});
    document.add_stamp({document.add_kind(std::move(kind))});
  };
  add("solid");
  add("one_way", Figure::Kind::polyline, {{0, 0}, {cell.x, 0}});
  add("solid", Figure::Kind::polygon, {{0, cell.y}, {cell.x, 0}, cell});
  add("solid", Figure::Kind::polygon, {{0, 0}, cell, {0, cell.y}});
  add("opaque");
  add("trigger");
}

CellBlock read_rows(const Json& json, Budget& budget) {
  const std::vector<std::string_view> rows =
      read_list(json, [](const Json& row) { return std::string_view(read_string(row)); });
  CellBlock block;
  for (const std::string_view row : rows) block.width = std::max(block.width, row.size());
  charge_block(budget, {}, static_cast<std::int64_t>(block.width), static_cast<std::int64_t>(rows.size()));
  block.cells.resize(block.width * rows.size());
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      const char sign = rows[y][x];
      const std::size_t value = kCellSigns.find(sign);
      if (value == std::string_view::npos) {
        fail("row " + std::to_string(y) + ", column " + std::to_string(x) + ": unknown character" +
             (sign >= ' ' && sign <= '~' ? " " + in_quotes({&sign, 1}) : "") + "; a cell is one of " +
             std::string(kCellSigns));
      }
      block.cells[y * block.width + x] = static_cast<std::uint32_t>(value);
    }
  }
  return block;
}

Vec2 read_cell_size(const Json& json) {
  const Json::Array& items = read_tuple(json, 2, "[width, height]");
  const Vec2 size{read_number(items[0]), read_number(items[1])};
  if (size.x <= 0 || size.y <= 0) fail("must be positive");
  return size;
}

Map read_inline_map(const Fields& fields) {
  fields.check_keys(kInlineKeys);
  const Vec2 cell = fields.required("cell", read_cell_size);
  Document document;
  add_inline_tiles(document, widen(cell));
  DocumentLayer layer{.about = {std::string(kMapName)}, .grid = Grid::of_cells(cell.x, cell.y)};
  layer.blocks.push_back(fields.required("rows", [&](const Json& json) { return read_rows(json, document.budget); }));
  document.layers.push_back(std::move(layer));
  return build_map(std::move(document), {});
}

}  // namespace

Map read_scene_map(const Json& json, const std::filesystem::path& folder, bool keep_art) {
  const Fields fields(json);
  const bool is_inline = json.find("rows") != nullptr || json.find("cell") != nullptr;
  if (is_inline && json.find("file") != nullptr) fail(R"(give either "file", or "cell" and "rows")");
  return is_inline ? read_inline_map(fields) : read_map_file(fields, folder, keep_art);
}

}  // namespace carom::io
