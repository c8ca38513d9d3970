// Quick answers for the many bodies over a map. A bit for each cell or bucket clears most of them, with no branch on
// what it finds, and most tiles are boxes.
#include "base/sort.hpp"
#include "narrowphase/map_contact.hpp"
#include "world/pair_judge.hpp"

namespace carom {
namespace {

constexpr std::size_t kGroup = Bitmap::kBodies;

/// The bitmaps of a map's solid layers, as seen from the world.
class SolidBitmaps {
 public:
  SolidBitmaps(const MapData& map, Vec2 origin) {
    const Frame to_map = Frame{}.moved(-widen(origin));
    for (std::size_t index = 0; index < map.layers.size() && is_whole_; ++index) {
      const LayerCells& cells = map.layers[index];
      if (cells.bounds.of[static_cast<int>(Role::solid)].empty()) continue;
      const Palette::Layer& layer = map.palette().layers[index];
      const ChunkDirectory& directory = cells.directory;
      if (!layer.objects.empty()) {
        is_whole_ = add(layer.buckets.bits(), layer.buckets.stride(), layer.buckets.size(),
                        layer.buckets.to_buckets() * to_map.moved(-layer.grid.steps.origin), {{0, 0}, {1, 1}});
      } else {
        const Point first = Point{1.0 * directory.first.x, 1.0 * directory.first.y} * kChunkSide;
        is_whole_ = directory.columns > 0 &&
                    add((cells.has_solid_shapes ? directory.filled : directory.whole).data(), directory.columns,
                        Point{1.0 * directory.columns, 1.0 * directory.rows} * kChunkSide,
                        layer.grid.to_cells.moved(-first) * to_map, cells.reach);
      }
    }
  }

  /// A bit for each of a group's extents that a solid tile may touch.
  std::uint64_t near(const Extent* extents, const WorldKernels& kernels) const {
    if (!is_whole_) return ~std::uint64_t{0};
    std::uint64_t bits = 0;
    for (const Bitmap& bitmap : std::span(bitmaps_, count_)) bits |= kernels.near_bits(extents, bitmap);
    return bits;
  }

 private:
  // A tile lies within `reach` of its cell. False where floats could overflow or lose a cell.
  bool add(const std::uint32_t* words, int stride, Point size, const Frame& to_cells, const Rect& reach) {
    const Rect steps = Frame{to_cells.x_axis, to_cells.y_axis}(Rect{{-1, -1}, {1, 1}});
    const Point first = to_cells.origin - reach.max + Point{1, 1}, last = to_cells.origin - reach.min;
    if (count_ == std::size(bitmaps_) || steps.magnitude() > 1e18 || std::min(steps.max.x, steps.max.y) < 1e-18 ||
        std::max(size.x, size.y) > 1 << 22 || std::max(length(first), length(last)) > 1e30) {
      return false;
    }
    const auto axis = [](Point per, double to_first, double to_last, double cells) {
      const double rounding = 0x1p-20 * (std::abs(to_first) + std::abs(to_last) + cells);
      return BitmapAxis{narrow(per), narrow(to_first - rounding), narrow(to_last + rounding), narrow(cells - 1)};
    };
    bitmaps_[count_++] = {words,
                          stride,
                          {axis({to_cells.x_axis.x, to_cells.y_axis.x}, first.x, last.x, size.x),
                           axis({to_cells.x_axis.y, to_cells.y_axis.y}, first.y, last.y, size.y)}};
    return true;
  }

  Bitmap bitmaps_[16];
  std::size_t count_ = 0;
  bool is_whole_ = true;
};

}  // namespace

// A map's candidates come in long stretches, so one pair of the batch is enough to find it by.
void PairJudge::settle_maps(Candidates& batch, Keys& touching) const {
  constexpr std::size_t kFewest = 8;
  for (std::size_t before = 2 * batch.count; batch.count >= kFewest && batch.count + kFewest <= before;) {
    const std::uint32_t a = batch.a[batch.count / 2] & ~Candidates::kSure;
    const std::uint32_t b = batch.b[batch.count / 2] & ~Candidates::kSure;
    const std::uint32_t map = bodies.map(a) ? a : b;
    if (!bodies.map(map) || bodies.angles[map] != Rotation()) break;
    before = batch.count;
    settle_map(map, batch, touching);
  }
}

void PairJudge::settle_map(std::uint32_t map, Candidates& batch, Keys& touching) const {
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
    const std::uint64_t near = bitmaps.near(extents, kernels) & low_bits(static_cast<int>(size));
    for (std::uint64_t bits = near | other_pairs; bits != 0; bits &= bits - 1) {
      const int i = std::countr_zero(bits);
      const std::uint32_t a = as[i], b = bs[i], body = (a ^ b ^ map) & ~Candidates::kSure;
      if (!(other_pairs >> i & 1)) {
        // An upright box is its bounds. Any other shape lies within them, up to rounding.
        const bool is_box = (bodies.flags[body] & flag::kKind) == flag::kBox;
        const Rect bounds = bounds_on_map(extents[i], origin);
        const std::optional<bool> touches =
            touches_boxes(data, is_box ? bounds : bounds.grown(1e-10 * (bounds.magnitude() + far)));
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
