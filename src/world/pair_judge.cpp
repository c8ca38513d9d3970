#include "world/pair_judge.hpp"

#include "base/sort.hpp"
#include "base/stopwatch.hpp"
#include "narrowphase/overlap.hpp"
#include "narrowphase/placed.hpp"

namespace carom {
namespace {

class Keys {
 public:
  void add_if(bool wanted, std::uint64_t key) {
    data[count] = key;
    count += wanted ? 1 : 0;
  }
  std::span<const std::uint64_t> span() const { return {data, count}; }

  std::uint64_t data[Candidates::kCapacity + kMaxLanes];
  std::size_t count = 0;
};

}  // namespace

bool PairJudge::judge(Candidates& batch, std::uint8_t drop_flags, KeyList& found, TierTimes* times) const {
  Stopwatch watch(times != nullptr);
  const std::uint8_t* flags = bodies.flags.data();
  Keys touching, sprites, others;
  const Sifted sifted = kernels.sift(bodies.extents.data(), flags, drop_flags, batch, touching.data);
  touching.count = sifted.touching;

  for (std::size_t i = 0; i < sifted.undecided; ++i) {
    const std::uint32_t a = batch.a[i], b = batch.b[i];
    const int either = flags[a] | flags[b];
    if ((either & flag::kFiltered) && !may_pair(a, b)) continue;
    if (!(either & flag::kNotPlain)) {
      touching.add_if(touches(bodies.plain(a), bodies.plain(b)), pair_key(a, b));
      continue;
    }
    prefetch(&bodies.shapes[a]);
    prefetch(&bodies.shapes[b]);
    const bool both_sprites = (either & flag::kKind) == flag::kSprite && (flags[a] & flags[b] & flag::kKind) != 0;
    sprites.add_if(both_sprites, pair_key(a, b));
    others.add_if(!both_sprites, pair_key(a, b));
  }

  for (const std::uint64_t key : others.span()) {
    prefetch(&bodies.angles[first_of(key)]);
    prefetch(&bodies.angles[second_of(key)]);
  }
  const auto has_pixels = [&](std::uint32_t i) { return finest_pixel(bodies.shapes[i]) != kInfinity; };
  // Only a profile needs the pairs with masks set apart.
  std::uint64_t* const end = others.data + others.count;
  const std::uint64_t* masked = !times ? end : std::partition(others.data, end, [&](std::uint64_t key) {
    return !has_pixels(first_of(key)) && !has_pixels(second_of(key));
  });
  const auto test_shapes = [&](std::uint64_t key) {
    touching.add_if(shapes_touch(first_of(key), second_of(key)), key);
  };
  std::for_each<const std::uint64_t*>(others.data, masked, test_shapes);
  if (times) times->shapes_ms += watch.lap();

  std::for_each<const std::uint64_t*>(masked, end, test_shapes);
  for (const std::uint64_t key : sprites.span()) touching.add_if(sprites_touch(first_of(key), second_of(key)), key);
  if (times && (masked != end || sprites.count > 0)) times->pixels_ms += watch.lap();
  return found.add(touching.span());
}

bool PairJudge::may_pair(std::uint32_t a, std::uint32_t b) const {
  const BodyDetails &first = bodies.details[a], &second = bodies.details[b];
  if (!(first.filter.category & second.filter.collides_with) || !(second.filter.category & first.filter.collides_with))
    return false;
  return !first.ignores_some || !second.ignores_some || !ignored.contains({bodies.id(a), bodies.id(b)});
}

bool PairJudge::shapes_touch(std::uint32_t a, std::uint32_t b) const {
  Shape spare_a, spare_b;
  return collide(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), mask_kernels);
}

// The offset is rounded step for step as collide() rounds it.
bool PairJudge::sprites_touch(std::uint32_t a, std::uint32_t b) const {
  const Extent &first = bodies.extents[a], &second = bodies.extents[b];
  const auto data = [&](std::uint32_t i) { return block_of<MaskData>(*bodies.shapes[i].as<Mask>()); };
  return mask_kernels.grids_overlap(*data(a), *data(b), (double{second.x} - first.x - second.half_x) + first.half_x,
                                    (double{second.y} - first.y - second.half_y) + first.half_y);
}

}  // namespace carom
