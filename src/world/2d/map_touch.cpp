// Quick answers for the many bodies over a map. A bit for each cell or bucket clears most of them, with no branch on
// what it finds, and most tiles are boxes.
#include "collide/2d/map_contact.hpp"
#include "geometry/tolerances.hpp"
#include "world/2d/narrow_phase.hpp"

namespace carom {
namespace {

constexpr std::size_t kGroup = Bitmap::kBodies;

/// A bit for each of a group's extents.
struct NearTiles {
  /// Those that a solid cell or a solid object may touch.
  std::uint64_t cells = 0, objects = 0;
  /// Those that a whole cell surely does.
  std::uint64_t sure = 0;
};

/// The bitmaps of a map's solid layers, as seen from the world.
class SolidBitmaps {
 public:
  SolidBitmaps(const MapData& map, Vec2 origin) {
    const Frame to_map = Frame{}.moved(-widen(origin));
    map.layers_of(Role::solid).for_each([&](std::size_t index) {
      if (!is_whole_) return;
      const Palette::Layer& layer = map.palette().layers[index];
      is_whole_ = layer.objects.empty()
                      ? add_cells(map.layers[index], layer, to_map)
                      : add(Kind::objects, layer.buckets.bits(), layer.buckets.stride(), layer.buckets.size(),
                            layer.buckets.to_buckets() * to_map.moved(-layer.grid.steps.origin), kOneCell);
    });
  }

  NearTiles near(const Extent* extents, const WorldKernels& kernels) const {
    if (!is_whole_) return {.cells = ~std::uint64_t{0}};
    NearTiles tiles;
    std::uint64_t stale = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      const NearBits bits = kernels.near_bits(extents, bitmaps_[i]);
      (kinds_[i] == Kind::objects ? tiles.objects : tiles.cells) |= bits.near;
      if (kinds_[i] == Kind::whole_cells) tiles.sure |= bits.sure;
      if (kinds_[i] == Kind::stale_cells) stale |= bits.near;
    }
    tiles.sure &= ~stale;
    return tiles;
  }

 private:
  enum class Kind : std::uint8_t { whole_cells, other_cells, stale_cells, objects };
  static constexpr std::size_t kMost = 16;
  static constexpr Rect kOneCell{{0, 0}, {1, 1}};

  bool add_cells(const LayerCells& cells, const Palette::Layer& layer, const Frame& to_map) {
    const ChunkDirectory& directory = cells.directory;
    const Point first = Point{1.0 * directory.first.x, 1.0 * directory.first.y} * kChunkSide;
    const Frame to_cells = layer.grid.to_cells.moved(-first) * to_map;
    const bool are_whole = layer.is_upright && !cells.has_solid_shapes;
    if (directory.columns == 0 || !add(are_whole ? Kind::whole_cells : Kind::other_cells,
                                       cells.has_solid_shapes ? directory.filled : directory.whole, directory.columns,
                                       Point{1.0 * directory.columns, 1.0 * directory.rows} * kChunkSide, to_cells,
                                       are_whole ? kOneCell : cells.reach)) {
      return false;
    }
    if (directory.stale.empty()) return true;
    // All that the stale cells may reach is the middle cell of a bitmap of three by three.
    static constexpr std::uint32_t kMiddle[] = {0, 2, 0};
    const Point low = directory.stale.min + cells.reach.min, size = directory.stale.size() + cells.reach.size();
    const Frame to_thirds{{1 / size.x, 0}, {0, 1 / size.y}, {1 - low.x / size.x, 1 - low.y / size.y}};
    return add(Kind::stale_cells, kMiddle, 1, {3, 3}, to_thirds * to_cells, kOneCell);
  }

  // A tile lies within `reach` of its cell. False where floats could overflow or lose a cell.
  bool add(Kind kind, const std::uint32_t* words, int stride, Point size, const Frame& to_cells, const Rect& reach) {
    const Rect steps = Frame{to_cells.x_axis, to_cells.y_axis}(Rect{{-1, -1}, {1, 1}});
    const Point first = to_cells.origin - reach.max + Point{1, 1}, last = to_cells.origin - reach.min;
    if (count_ == kMost || steps.magnitude() > 1e18 || std::min(steps.max.x, steps.max.y) < 1e-18 ||
        std::max(size.x, size.y) > 1 << 22 || std::max(length(first), length(last)) > 1e30) {
      return false;
    }
    const auto axis = [](Point per, double to_first, double to_last, double cells) {
      const double rounding = 0x1p-20 * (std::abs(to_first) + std::abs(to_last) + cells);
      return BitmapAxis{narrow(per), narrow(to_first - rounding), narrow(to_last + rounding), narrow(rounding),
                        narrow(cells - 1)};
    };
    kinds_[count_] = kind;
    bitmaps_[count_++] = {words,
                          stride,
                          {axis({to_cells.x_axis.x, to_cells.y_axis.x}, first.x, last.x, size.x),
                           axis({to_cells.x_axis.y, to_cells.y_axis.y}, first.y, last.y, size.y)}};
    return true;
  }

  Bitmap bitmaps_[kMost];
  Kind kinds_[kMost];
  std::size_t count_ = 0;
  bool is_whole_ = true;
};

}  // namespace

// A map's candidates come in long stretches, so one pair of the batch is enough to find it by.
void NarrowPhase::settle_maps(Candidates& batch, NarrowScratch& touching) const {
  constexpr std::size_t kFewest = 8;
  for (std::size_t before = 2 * batch.count; batch.count >= kFewest && batch.count + kFewest <= before;) {
    const std::uint32_t a = batch.a[batch.count / 2] & ~Candidates::kSure;
    const std::uint32_t b = batch.b[batch.count / 2] & ~Candidates::kSure;
    const std::uint32_t map = bodies.upright_map_of(a, b);
    if (map == kNobody) break;
    before = batch.count;
    settle_map(map, batch, touching);
  }
}

void NarrowPhase::settle_map(std::uint32_t map, Candidates& batch, NarrowScratch& touching) const {
  const MapData& data = *map_of(bodies.shapes[map]);
  const Vec2 origin = bodies.position(map);
  const double far = std::abs(origin.x) + std::abs(origin.y);
  const SolidBitmaps bitmaps(data, origin);
  Extent extents[kGroup] = {};
  const Extent* const all_extents = bodies.extents.data();
  std::size_t left = 0;
  for (std::size_t first = 0; first < batch.count; first += kGroup) {
    const std::size_t size = std::min(kGroup, batch.count - first);
    const std::uint32_t *as = batch.a + first, *bs = batch.b + first;
    std::uint64_t other_pairs = 0;
    for (std::size_t i = 0; i < size; ++i) {
      if (bs[i] != map && as[i] != map) other_pairs |= std::uint64_t{1} << i;
      extents[i] = all_extents[(bs[i] == map ? as[i] : bs[i]) & ~Candidates::kSure];
    }
    const NearTiles near = bitmaps.near(extents, kernels_);
    const std::uint64_t own = low_bits(static_cast<int>(size)) & ~other_pairs;
    std::uint64_t unsettled = ((near.cells | near.objects) & own) | other_pairs;
    for (std::uint64_t bits = near.sure & own; bits != 0; bits &= bits - 1) {
      const int i = std::countr_zero(bits);
      const std::uint32_t body = (as[i] ^ bs[i] ^ map) & ~Candidates::kSure;
      const bool is_box = bodies.kind(body) == flag::kBox;
      touching.add_if(is_box, pair_key(std::min(map, body), std::max(map, body)));
      unsettled &= ~(std::uint64_t{is_box} << i);
    }
    for (std::uint64_t bits = unsettled; bits != 0; bits &= bits - 1) {
      const int i = std::countr_zero(bits);
      const std::uint32_t a = as[i], b = bs[i], body = (a ^ b ^ map) & ~Candidates::kSure;
      if (!(other_pairs >> i & 1)) {
        // An upright box is its bounds. Any other shape lies within them, up to rounding.
        const bool is_box = bodies.kind(body) == flag::kBox;
        const Rect bounds = bounds_on_map(extents[i], origin);
        const Rect rect = bounds.grown(is_box ? 0 : kMapBoundsRounding * (bounds.magnitude() + far));
        const std::optional<bool> touches =
            near.cells >> i & 1 ? touches_boxes(data, rect) : touches_object_boxes(data, rect);
        touching.add_if(is_box && touches == true, pair_key(std::min(map, body), std::max(map, body)));
        if (touches == false || (is_box && touches)) continue;
      }
      batch.a[left] = a, batch.b[left] = b;
      ++left;
    }
  }
  batch.count = left;
}

}  // namespace carom
