// What stands for each shape, in a snapshot's bytes and in its hash alike. shape_reader.cpp reads it back.
#include "saved/shape_table.hpp"

#include "base/noinline.hpp"
#include "shapes/2d/mask/mask_data.hpp"
#include "shapes/2d/tile_map/map_data.hpp"
#include "shapes/3d/height_field/field_data.hpp"
#include "shapes/3d/mesh/mesh_data.hpp"
#include "shapes/3d/voxels/voxel_data.hpp"

namespace carom::stored {
namespace {

template <class Kind>
concept Inline = std::is_trivially_copyable_v<Kind>;

// The same data, without the settings that each copy has of its own.
template <class Kind>
Kind bare(const Kind& shape) {
  Kind same;
  detail::Access::handle(same) = detail::Access::handle(shape);
  return same;
}

bool is_adjusted(const Mask& mask) { return mask.scale() != Vec2{1, 1}; }
bool is_adjusted(const Mesh& mesh) {
  return mesh.matrix() != Matrix3{} || mesh.filled().has_value() || mesh.one_sided() ||
         detail::MeshAccess::is_sensor(mesh);
}
bool is_adjusted(const auto& /*shape*/) { return false; }

// `Code` gives the ShapeCode of a part.
template <class Archive, class Code>
struct Describer {
  void operator()(const Polygon& polygon) const {
    begin(EntryKind::polygon), list(polygon.points()), out(polygon.holes().size());
    for (const std::span<const Vec2> hole : polygon.holes()) list(hole);
  }
  void operator()(const Chain& chain) const { begin(EntryKind::chain), list(chain.points()); }
  void operator()(const Hull& hull) const { begin(EntryKind::hull), list(hull.vertices()); }
  void operator()(const Compound& compound) const {
    begin(EntryKind::compound), out(compound.parts().size());
    for (const Part& part : compound.parts()) out(code(part.shape), part.position, part.angle);
  }
  void operator()(const Compound3& compound) const {
    begin(EntryKind::compound3), out(compound.parts().size());
    for (const Part3& part : compound.parts()) out(code(part.shape), part.position, part.rotation);
  }

  void operator()(const Mask& mask) const {
    if (is_adjusted(mask)) return begin(EntryKind::scaled_mask), void(out(code(Shape(bare(mask))), mask.scale()));
    const MaskData& data = *block_of<MaskData>(mask);
    const auto height = static_cast<std::size_t>(data.height);
    begin(EntryKind::mask), out(static_cast<std::size_t>(data.width), height);
    for (std::size_t i = 0; i < data.strips.size(); ++i)
      out.part(*data.owners[i].get(), [&](Archive& part) { part.runs(std::span(data.strips[i], height)); });
  }

  void operator()(const TileMap& map) const {
    const MapData& data = *block_of<MapData>(map);
    begin(EntryKind::tile_map);
    out.part(data.palette(), [&](Archive& part) {
      part(map.tiles().size());
      for (const Tile& tile : map.tiles()) {
        if (part(tile.shape.has_value()); tile.shape) part(code(*tile.shape));
        part(tile.position, tile.angle, tile.one_way, tile.roles, tile.user_data);
      }
      part(map.layers().size());
      for (const TileLayer& layer : map.layers()) {
        part(layer.grid, layer.roles, layer.objects.size());
        for (const MapObject& object : layer.objects)
          part(code(object.shape), object.position, object.angle, object.tile);
      }
    });
    // A map keeps the chunks that have been emptied.
    const auto has_tiles = [](const ChunkEntry& entry) {
      return std::any_of(entry.chunk().filled, entry.chunk().filled + kChunkSide,
                         [](std::uint32_t row) { return row != 0; });
    };
    for (const LayerCells& layer : data.layers) {
      out(static_cast<std::size_t>(std::count_if(layer.chunks.begin(), layer.chunks.end(), has_tiles)));
      for (const ChunkEntry& entry : layer.chunks) {
        if (!has_tiles(entry)) continue;
        out(entry.column(), entry.row());
        out.part(entry.chunk(), [&](Archive& part) {
          for (const auto& row : entry.chunk().tiles) part.runs(std::span<const TileId>(row));
        });
      }
    }
  }

  void operator()(const Mesh& mesh) const {
    if (is_adjusted(mesh)) {
      begin(EntryKind::adjusted_mesh), out(code(Shape3(bare(mesh))), mesh.matrix(), mesh.filled().has_value());
      return void(out(mesh.filled().value_or(false), mesh.one_sided(), detail::MeshAccess::is_sensor(mesh)));
    }
    const MeshTopology& topology = data_of(mesh)->topology();
    begin(EntryKind::mesh), list(mesh.vertices()), list(mesh.skipped_tags());
    out.part(topology, [&](Archive& part) {
      part(mesh.triangle_count());
      std::int64_t last = 0;
      for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
        for (int corner = 0; corner < 3; ++corner) {
          const std::int64_t vertex = topology.triangles[topology.slots[i]].vertex(corner);
          part(vertex - last), last = vertex;
        }
      }
      part(topology.tags.size());
      for (const MeshTopology::TagRun& run : topology.tags) part(run.first_index, run.tag);
    });
  }

  void operator()(const HeightField& field) const {
    const FieldData& data = *data_of(field);
    begin(EntryKind::height_field), out(field.columns(), field.rows(), field.cell_size());
    for (int z = 0; z < data.rows; z += kFieldChunkSide) {
      for (int x = 0; x < data.columns; x += kFieldChunkSide) {
        const FieldChunk& chunk = data.chunk_at(x, z);
        out.part(chunk, [&](Archive& part) { describe_chunk(part, chunk, data.columns - x, data.rows - z); });
      }
    }
  }

  void operator()(const Voxels& voxels) const {
    begin(EntryKind::voxels), out(voxels.cell_size(), voxels.chunks({}));
    if (const VoxelData& data = *data_of(voxels); data.root()) describe_branch(*data.root(), data.bits);
  }

  void begin(EntryKind kind) const { out(static_cast<std::uint8_t>(kind)); }
  template <class T>
  void list(std::span<const T> values) const {
    out(values.size());
    for (const T& value : values) out(value);
  }
  // `columns` and `rows` are the field's cells from the chunk's first on. The last samples go with the last chunks.
  static void describe_chunk(Archive& part, const FieldChunk& chunk, int columns, int rows) {
    static constexpr std::uint8_t kNoTags[kFieldChunkSide] = {};
    const auto cells = [](int left) { return static_cast<std::size_t>(std::min(left, kFieldChunkSide)); };
    const auto samples = [&](int left) { return cells(left) + (left <= kFieldChunkSide ? 1 : 0); };
    const auto stride = static_cast<std::size_t>(chunk.stride);
    for (std::size_t z = 0; z < samples(rows); ++z) part.runs(std::span(&chunk.heights[z * stride], samples(columns)));
    for (std::size_t z = 0; z < cells(rows); ++z)
      part.runs(std::span(chunk.tags.empty() ? kNoTags : &chunk.tags[z * stride], cells(columns)));
  }
  void describe_branch(const VoxelBlock& block, int bits) const {
    if (bits == kVoxelChunkBits)
      return out.part(block, [&](Archive& part) { describe_chunk(part, static_cast<const VoxelChunk&>(block)); });
    Children::for_each(block.solid.mask, [&](int place) {
      describe_branch(static_cast<const VoxelNode&>(block).child(place), bits - 2);
    });
  }
  CAROM_NOINLINE static void describe_chunk(Archive& part, const VoxelChunk& chunk) {
    const auto [first, last] = chunk.solid.range;
    VoxelId ids[kVoxelChunkSide * kVoxelChunkSide * kVoxelChunkSide];
    std::size_t count = 0;
    for (int y = first[1]; y <= last[1]; ++y) {
      for (int z = first[2]; z <= last[2]; ++z) {
        for (int x = first[0]; x <= last[0]; ++x) ids[count++] = chunk.at({x, y, z});
      }
    }
    part(cell_of(first), cell_of(last)), part.runs(std::span<const VoxelId>(ids, count));
  }

  Archive& out;
  const Code& code;
};

template <class Archive, class Kind, class Code>
void describe(Archive& out, const Kind& shape, const Code& code) {
  if constexpr (!Inline<Kind>) Describer<Archive, Code>{out, code}(shape);
}

template <class AnyShape>
std::uint64_t hash_any(const AnyShape& shape) {
  return shape.visit([&]<class Kind>(const Kind& kind) {
    if constexpr (Inline<Kind>) {
      return Hasher()(hashed_code_of(shape)).sealed();
    } else {
      const auto add = [&](Hasher& hasher) { describe(hasher, kind, hashed_code_of<AnyShape>); };
      if (!is_adjusted(kind)) return Hasher::of_block(*detail::Access::handle(kind).get(), add);
      Hasher hasher;
      return add(hasher), hasher.sealed();
    }
  });
}

// Until `visit` returns false.
template <class AnyShape>
bool for_each_part(const AnyShape& shape, FunctionRef<bool(const AnyShape&)> visit) {
  const auto visit_all = [&](const auto& list) {
    return std::all_of(list.begin(), list.end(), [&](const auto& item) { return visit(item.shape); });
  };
  return shape.visit([&]<class Kind>(const Kind& kind) {
    if constexpr (std::is_same_v<Kind, TileMap>) {
      const auto visit_tile = [&](const auto& tile) { return !tile.shape || visit(*tile.shape); };
      const auto visit_layer = [&](const auto& layer) { return visit_all(layer.objects); };
      return std::all_of(kind.tiles().begin(), kind.tiles().end(), visit_tile) &&
             std::all_of(kind.layers().begin(), kind.layers().end(), visit_layer);
    } else if constexpr (std::is_same_v<Kind, Compound> || std::is_same_v<Kind, Compound3>) {
      return visit_all(kind.parts());
    } else if constexpr (Inline<Kind>) {
      return true;
    } else {
      return !is_adjusted(kind) || visit(bare(kind));
    }
  });
}

}  // namespace

std::uint64_t hash_of(const Shape& shape) { return hash_any(shape); }
std::uint64_t hash_of(const Shape3& shape) { return hash_any(shape); }

template <int N>
std::size_t ShapeTable<N>::place_for(std::uint64_t hash) const {
  const std::size_t last = places_.size() - 1;
  std::size_t i = static_cast<std::size_t>(hash >> 32) & last;
  while (places_[i] != kVacant && entries_[places_[i]].hash != hash) i = (i + 1) & last;
  return i;
}

template <int N>
const ShapeIn<N>* ShapeTable<N>::find(std::uint64_t hash) const {
  const std::uint32_t index = places_.empty() ? kVacant : places_[place_for(hash)];
  return index == kVacant ? nullptr : &entries_[index].shape;
}

template <int N>
bool ShapeTable<N>::add(const ShapeIn<N>& shape, const ShapeTable* known) {
  const std::uint64_t hash = hashed_code_of(shape).number;
  if (hash < kFirstEntry || find(hash)) return true;
  const auto add_part = [&](const ShapeIn<N>& part) { return add(part, known); };
  if (!(known && known->find(hash)) && !for_each_part<ShapeIn<N>>(shape, add_part)) return false;
  if (!entries_.push({shape, hash})) return false;
  auto first_new = static_cast<std::uint32_t>(entries_.size() - 1);
  if (2 * entries_.size() > places_.size()) {
    const std::size_t size = std::max<std::size_t>(64, 4 * places_.size());
    places_.clear(), first_new = 0;
    if (!places_.resize(size, kVacant)) return false;
  }
  for (std::uint32_t i = first_new; i < entries_.size(); ++i) places_[place_for(entries_[i].hash)] = i;
  return true;
}

template <int N>
void ShapeTable<N>::write(Writer& out, const ShapeTable& known) const {
  out.section(Section::shapes, entries_.size());
  const auto code_of_part = [&](const ShapeIn<N>& part) { return code(part); };
  for (const Entry& entry : entries_) {
    if (known.find(entry.hash)) {
      out(static_cast<std::uint8_t>(EntryKind::left_out), entry.hash);
    } else {
      entry.shape.visit([&](const auto& kind) { describe(out, kind, code_of_part); });
    }
  }
}

template class ShapeTable<2>;
template class ShapeTable<3>;

}  // namespace carom::stored
