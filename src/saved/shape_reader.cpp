// Builds a table's shapes through the calls, and so the checks, that any caller's go through. Each is charged for,
// before it is built, at about the bytes that it takes.
#include "base/noinline.hpp"
#include "saved/shape_table.hpp"
#include "shapes/2d/compound.hpp"
#include "shapes/2d/mask/mask_builder.hpp"
#include "shapes/2d/outline.hpp"
#include "shapes/2d/tile_map/map_data.hpp"
#include "shapes/3d/compound.hpp"
#include "shapes/3d/height_field/field_data.hpp"
#include "shapes/3d/mesh/mesh_data.hpp"
#include "shapes/3d/voxels/voxel_data.hpp"

namespace carom::stored {
namespace {

constexpr std::uint64_t kEntryCharge = 2048, kPointCharge = 256, kPartCharge = 512, kTriangleCharge = 128;
constexpr std::uint64_t kMapChunkCharge = 4096, kSampleCharge = 10, kVoxelBlockCharge = 640;

// What `build` gives, unless there has been an error.
template <class Build>
auto built(Reader& in, const Build& build) {
  using Kind = std::remove_cvref_t<decltype(build().value())>;
  if (!in.ok()) return Kind();
  Result<Kind> made = build();
  return in.accept(made.status()) ? std::move(made).value() : Kind();
}

// Appends a count of items, each from read().
template <class T, class Read>
std::size_t read_list(Reader& in, Array<T>& list, std::uint64_t charge, const Read& read) {
  const std::size_t count = in.count(charge);
  in.require(list.reserve(list.size() + count));
  for (std::size_t i = 0; i < count && in.ok(); ++i) list.push_reserved(read());
  return count;
}

template <class T>
std::size_t read_list(Reader& in, Array<T>& list, std::uint64_t charge) {
  return read_list(in, list, charge, [&] { return in.next<T>(); });
}

Polygon read_polygon(Reader& in) {
  Array<Vec2> points(in.allocator);
  Array<std::size_t> sizes(in.allocator);
  Array<std::span<const Vec2>> holes(in.allocator);
  std::size_t used = read_list(in, points, kPointCharge);
  read_list(in, sizes, kPointCharge, [&] { return read_list(in, points, kPointCharge); });
  if (!in.require(holes.reserve(sizes.size()))) return {};
  const std::span<const Vec2> outer(points.data(), used);
  for (const std::size_t size : sizes) holes.push_reserved({points.data() + used, size}), used += size;
  Polygon polygon = built(in, [&] { return Polygon::from_points(outer, holes.span(), in.allocator); });
  // What is written needs no mending, which is slow.
  const auto same = [](std::span<const Vec2> a, std::span<const Vec2> b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
  };
  in.expect(same(outer, polygon.points()) &&
                std::equal(holes.begin(), holes.end(), polygon.holes().begin(), polygon.holes().end(), same),
            "a polygon is not as it would be written");
  return polygon;
}

Mask read_mask(Reader& in) {
  const int width = in.next<std::uint16_t>(), height = in.next<std::uint16_t>();
  const auto rows = static_cast<std::size_t>(height);
  const auto strips = static_cast<std::uint64_t>((width + kWordBits - 1) / kWordBits);
  if (!in.expect(std::min(width, height) >= 1 && std::max(width, height) <= kMaxMaskSide, "a mask's size is wrong") ||
      !in.charge(strips * (8 * rows + 640) + 64 * rows)) {
    return {};
  }
  MaskBuilder builder(width, height, in.allocator);
  for (int x = 0; x < width; x += kWordBits) {
    std::uint64_t* const words = builder.strip(x / kWordBits);
    if (!in.require(words != nullptr)) return {};
    in.runs(std::span(words, rows));
    in.expect(*std::max_element(words, words + rows) <= low_bits(width - x), "a mask has pixels past its width");
  }
  return built(in, [&] { return builder.finish({0, height}); });
}

template <int N>
auto read_compound(ShapeReader<N>& shapes) {
  Reader& in = shapes.in;
  using AnyPart = ByDimension<N, Part, Part3>;
  Array<AnyPart> parts(in.allocator);
  read_list(in, parts, kPartCharge, [&] {
    return AnyPart{shapes.use(in.next<ShapeCode>(), N == 2 ? 32 : 256), in.next<VecIn<N>>(), in.next<RotationIn<N>>()};
  });
  return built(in, [&] { return ByDimension<N, Compound, Compound3>::from_parts(parts.span(), in.allocator); });
}

TileMap read_palette(ShapeReader<2>& shapes) {
  Reader& in = shapes.in;
  Array<Tile> tiles(in.allocator);
  Array<TileLayer> layers(in.allocator);
  Array<Array<MapObject>> objects(in.allocator);
  read_list(in, tiles, kPartCharge, [&] {
    Tile tile;
    if (in.next<bool>()) tile.shape = shapes.use(in.next<ShapeCode>(), 1);
    return in(tile.position, tile.angle, tile.one_way, tile.roles, tile.user_data), tile;
  });
  read_list(in, layers, kEntryCharge, [&] {
    TileLayer layer{in.next<Grid>(), in.next<Roles>()};
    Array<MapObject> own(in.allocator);
    read_list(in, own, kPartCharge, [&] {
      return MapObject{shapes.use(in.next<ShapeCode>(), 1), in.next<Vec2>(), in.next<Rotation>(), in.next<TileId>()};
    });
    layer.objects = own.span();
    return in.require(objects.push(std::move(own))), layer;
  });
  return built(in, [&] { return TileMap::create(layers.span(), tiles.span(), in.allocator); });
}

CAROM_NOINLINE TileMap read_tile_map(ShapeReader<2>& shapes) {
  Reader& in = shapes.in;
  TileMap map = read_palette(shapes);
  for (std::size_t layer = 0; layer < map.layers().size(); ++layer) {
    for (std::size_t left = in.count(kMapChunkCharge); left > 0 && in.ok(); --left) {
      const Cell chunk = in.next<Cell>();
      TileId tiles[kChunkCells];
      for (std::size_t row = 0; row < kChunkSide; ++row)
        in.runs(std::span<TileId>(tiles + row * kChunkSide, kChunkSide));
      if (in.ok()) in.accept(append_chunk(map, layer, chunk, tiles));
    }
  }
  if (in.ok()) in.require(index_chunks(map));
  return map;
}

Mesh read_mesh(Reader& in) {
  Array<Vec3> vertices(in.allocator);
  Array<std::uint32_t> skipped(in.allocator), indices(in.allocator), tags(in.allocator);
  read_list(in, vertices, 3 * sizeof(Vec3)), read_list(in, skipped, 8);
  const std::size_t count = in.count(kTriangleCharge);
  if (!in.expect(count <= kMaxTriangles, "a mesh has too many triangles") || !in.require(indices.resize(3 * count)))
    return {};
  std::uint32_t last = 0;
  for (std::uint32_t& index : indices) index = last += static_cast<std::uint32_t>(in.next<std::int32_t>());
  std::uint32_t tag = 0;
  for (std::size_t left = in.count(8); left > 0; --left) {
    const auto first = in.next<std::uint32_t>();
    if (!in.expect(first >= tags.size() && first < count, "a mesh's tags are out of order")) return {};
    in.require(tags.resize(first, tag)), in(tag), in.require(tags.push(tag));
  }
  in.require(tags.empty() || tags.resize(count, tag));
  const MeshOptions options{.tags = tags.span(), .allocator = in.allocator};
  const Mesh mesh = built(in, [&] { return Mesh::from_triangles(vertices.span(), indices.span(), options); });
  return built(in, [&] { return mesh.without_tags(skipped.span()); });
}

// The earlier entry whose data this one shares.
template <class Kind, int N>
Kind read_source(ShapeReader<N>& shapes) {
  const ShapeIn<N> source = shapes.use(shapes.in.template next<ShapeCode>(), 0);
  const Kind* own = source.template as<Kind>();
  return shapes.in.expect(own != nullptr, "a shape is made from one of another kind") && own ? *own : Kind();
}

Mesh read_adjusted_mesh(ShapeReader<3>& shapes) {
  Reader& in = shapes.in;
  Mesh mesh = read_source<Mesh>(shapes);
  Matrix3 matrix;
  bool has_fill = false, filled = false, one_sided = false;
  in(matrix, has_fill, filled, one_sided, detail::MeshAccess::is_sensor(mesh));
  mesh = built(in, [&] { return mesh.with_matrix(matrix); });
  mesh = built(in, [&] { return mesh.with_one_sided(one_sided); });
  return built(in, [&] { return mesh.with_filled(has_fill ? std::optional(filled) : std::nullopt); });
}

HeightField read_height_field(Reader& in) {
  const std::size_t columns = in.next<std::uint16_t>(), rows = in.next<std::uint16_t>();
  const Vec2 cell_size = in.next<Vec2>();
  Array<float> heights(in.allocator);
  Array<std::uint8_t> tags(in.allocator);
  // A narrow field's chunks take more than their samples.
  if (!in.expect(std::min(columns, rows) >= 2 && std::max(columns, rows) <= kMaxFieldSide, "a field's size is wrong") ||
      !in.charge(kSampleCharge * (columns + 8) * (rows + 8)) ||
      !in.require(heights.resize(columns * rows) && tags.resize((columns - 1) * (rows - 1)))) {
    return {};
  }
  constexpr std::size_t kSide = kFieldChunkSide;
  for (std::size_t z = 0; z + 1 < rows && in.ok(); z += kSide) {
    for (std::size_t x = 0; x + 1 < columns; x += kSide) {
      const auto read_rows = [&](auto& all, std::size_t width, std::size_t height) {
        const std::size_t x_end = x + kSide + 1 < columns ? x + kSide : width;
        for (std::size_t row = z; row < (z + kSide + 1 < rows ? z + kSide : height); ++row)
          in.runs(all.span().subspan(row * width + x, x_end - x));
      };
      read_rows(heights, columns, rows), read_rows(tags, columns - 1, rows - 1);
    }
  }
  return built(in, [&] {
    return HeightField::from_heights(columns, heights.span(), {cell_size, tags.span(), in.allocator});
  });
}

CAROM_NOINLINE Voxels read_voxels(Reader& in) {
  const Vec3 cell_size = in.next<Vec3>();
  Voxels voxels = built(in, [&] { return Voxels::create(cell_size, in.allocator); });
  Index3 before{};
  for (std::size_t left = in.count(kVoxelBlockCharge); left > 0 && in.ok(); --left) {
    const Index3 first = index_of(in.next<Cell3>()), last = index_of(in.next<Cell3>());
    std::size_t sides[3];
    std::uint32_t apart = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const bool is_in_a_chunk =
          first[axis] <= last[axis] && first[axis] >> kVoxelChunkBits == last[axis] >> kVoxelChunkBits;
      if (!in.expect(is_in_a_chunk, "a block of voxels is not within one chunk")) return {};
      sides[axis] = static_cast<std::size_t>(last[axis] - first[axis]) + 1;
      const auto biased = [](int cell) { return static_cast<std::uint32_t>(cell) + Children::kBias; };
      apart |= biased(first[axis]) ^ biased(std::exchange(before[axis], first[axis]));
    }
    VoxelId room[kVoxelChunkSide * kVoxelChunkSide * kVoxelChunkSide];
    const std::span<VoxelId> ids(room, sides[0] * sides[1] * sides[2]);
    in.runs(ids);
    const bool is_even = std::equal(ids.begin() + 1, ids.end(), ids.begin());
    // The further it lies from the last, the more nodes it may need.
    const auto nodes = static_cast<std::uint64_t>(32 - std::countl_zero(apart >> kVoxelChunkBits >> 1)) / 2;
    if (!in.charge(nodes * kVoxelBlockCharge + (is_even ? 0 : sizeof room))) break;
    in.accept(is_even ? voxels.fill_voxels(cell_of(first), cell_of(last), ids[0])
                      : voxels.set_voxels(cell_of(first), sides[0], sides[2], ids));
  }
  return voxels;
}

Shape read_entry(ShapeReader<2>& shapes, EntryKind kind) {
  Reader& in = shapes.in;
  switch (kind) {
    case EntryKind::polygon:
      return read_polygon(in);
    case EntryKind::chain: {
      Array<Vec2> points(in.allocator);
      read_list(in, points, kPointCharge);
      return built(in, [&] { return Chain::from_points(points.span(), in.allocator); });
    }
    case EntryKind::mask:
      return read_mask(in);
    case EntryKind::scaled_mask: {
      const Mask mask = read_source<Mask>(shapes);
      const Vec2 scale = in.next<Vec2>();
      return built(in, [&] { return mask.with_scale(scale); });
    }
    case EntryKind::compound:
      return read_compound(shapes);
    case EntryKind::tile_map:
      return read_tile_map(shapes);
    default:
      return in.lacks("a kind of 2D shape"), Shape();
  }
}

Shape3 read_entry(ShapeReader<3>& shapes, EntryKind kind) {
  Reader& in = shapes.in;
  switch (kind) {
    case EntryKind::hull: {
      Array<Vec3> points(in.allocator);
      read_list(in, points, 2 * kPointCharge);
      return built(in, [&] { return Hull::from_points(points.span(), {.allocator = in.allocator}); });
    }
    case EntryKind::mesh:
      return read_mesh(in);
    case EntryKind::adjusted_mesh:
      return read_adjusted_mesh(shapes);
    case EntryKind::compound3:
      return read_compound(shapes);
    case EntryKind::height_field:
      return read_height_field(in);
    case EntryKind::voxels:
      return read_voxels(in);
    default:
      return in.lacks("a kind of 3D shape"), Shape3();
  }
}

// The corners or parts that each use of it visits.
std::size_t weight_of(const Shape& shape) {
  if (const auto* polygon = shape.as<Polygon>()) return block_of<Outline>(*polygon)->hull.corners.size();
  if (const auto* chain = shape.as<Chain>()) return block_of<Outline>(*chain)->hull.corners.size();
  if (const auto* mask = shape.as<Mask>()) return block_of<MaskData>(*mask)->hull.corners.size();
  if (const auto* map = shape.as<TileMap>()) return map->layers().size();
  const auto* compound = shape.as<Compound>();
  return compound ? block_of<CompoundData>(*compound)->hull.corners.size() + compound->parts().size() : 0;
}

std::size_t weight_of(const Shape3& shape) {
  const auto* compound = shape.as<Compound3>();
  return compound ? block_of<CompoundData3>(*compound)->leaves.size() : 0;
}

}  // namespace

template <int N>
ShapeReader<N>::ShapeReader(Reader& reader, const ShapeTable<N>& known) : in(reader), entries_(reader.allocator) {
  const std::size_t count = in.section(Section::shapes, kPartCharge);
  in.require(entries_.reserve(count));
  while (entries_.size() < count && in.ok()) {
    const auto kind = static_cast<EntryKind>(in.next<std::uint8_t>());
    if (kind != EntryKind::left_out) {
      // A scaled copy takes nothing of its own.
      in.charge(kind == EntryKind::scaled_mask || kind == EntryKind::adjusted_mesh ? 0 : kEntryCharge);
      ShapeIn<N> shape = read_entry(*this, kind);
      if (in.ok()) entries_.push_reserved(std::move(shape));
    } else if (const auto hash = in.next<std::uint64_t>(); const ShapeIn<N>* shape = known.find(hash)) {
      entries_.push_reserved(*shape);
    } else {
      in.fail({ErrorCode::invalid_argument, "the snapshot leaves out the shape whose content_hash is " +
                                                std::to_string(hash) + ", and it is not among the known shapes"});
    }
  }
}

template <int N>
ShapeIn<N> ShapeReader<N>::use(const ShapeCode& code, std::uint64_t rate) {
  if (code.number >= kFirstEntry) {
    if (!in.expect(code.number - kFirstEntry < entries_.size(), "a shape is used that is not in the table")) return {};
    const ShapeIn<N>& shape = entries_[static_cast<std::size_t>(code.number - kFirstEntry)];
    return in.charge(rate * weight_of(shape)), shape;
  }
  std::optional<ShapeIn<N>> shape;
  for_each_inline_shape([&]<class Kind>(std::size_t number, Kind blank) {
    if constexpr (std::is_convertible_v<Kind, ShapeIn<N>>) {
      if (number == code.number)
        std::memcpy(static_cast<void*>(&blank), code.floats, sizeof blank), shape.emplace(blank);
    }
  });
  if (!shape) return in.lacks("a kind of shape"), ShapeIn<N>();
  return std::move(*shape);
}

template class ShapeReader<2>;
template class ShapeReader<3>;

}  // namespace carom::stored
