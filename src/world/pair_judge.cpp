#include "world/pair_judge.hpp"

#include "base/sort.hpp"
#include "base/stopwatch.hpp"
#include "narrowphase/overlap.hpp"
#include "narrowphase/placed.hpp"

namespace carom {
namespace {

// Calls visit(key) on each pair, after fetch(body) some pairs earlier. A burst of fetches would mostly be dropped.
template <class Fetch, class Visit>
void visit_fetched(std::span<const std::uint64_t> keys, const Fetch& fetch, const Visit& visit) {
  constexpr std::size_t kAhead = 8;
  for (std::size_t i = 0; i < keys.size() + kAhead; ++i) {
    if (i < keys.size()) fetch(first_of(keys[i])), fetch(second_of(keys[i]));
    if (i >= kAhead) visit(keys[i - kAhead]);
  }
}

}  // namespace

void PairJudge::judge(Candidates& batch, Keys& touching, TierTimes* times) const {
  Stopwatch watch(times != nullptr);
  const std::uint8_t* flags = bodies.flags.data();
  Keys sprites, others;
  const Sieve sieve{bodies.extents.data(), flags, bodies.has_shapes() ? bodies.discs.data() : nullptr};
  const Sifted sifted = kernels.sift(sieve, batch, touching.data);
  touching.count = sifted.touching;

  const std::size_t undecided = settle_maps(batch, sifted.undecided, touching.data, touching.count);
  for (std::size_t i = 0; i < undecided; ++i) {
    const std::uint32_t a = batch.a[i], b = batch.b[i];
    const int either = flags[a] | flags[b];
    if ((either & flag::kFiltered) && !may_pair(a, b)) continue;
    if (!(either & flag::kNotPlain)) {
      touching.add_if(touches(bodies.plain(a), bodies.plain(b)), pair_key(a, b));
      continue;
    }
    const bool both_sprites = (either & flag::kKind) == flag::kSprite && (flags[a] & flags[b] & flag::kKind) != 0;
    sprites.add_if(both_sprites, pair_key(a, b));
    others.add_if(!both_sprites, pair_key(a, b));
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
  const auto fetch_shape = [&](std::uint32_t i) { prefetch(&bodies.shapes[i]); };
  const auto fetch_placed = [&](std::uint32_t i) {
    // A plain body's are seldom read. Fetching the first body's in their place is cheaper than a branch.
    const std::uint32_t wanted = flags[i] & flag::kNotPlain ? i : 0;
    fetch_shape(wanted), prefetch(&bodies.angles[wanted]);
  };
  const auto unmasked = static_cast<std::size_t>(masked - others.data);
  visit_fetched(others.span().first(unmasked), fetch_placed, test_shapes);
  if (times) times->shapes_ms += watch.lap();

  visit_fetched(others.span().subspan(unmasked), fetch_placed, test_shapes);
  visit_fetched(sprites.span(), fetch_shape,
                [&](std::uint64_t key) { touching.add_if(sprites_touch(first_of(key), second_of(key)), key); });
  if (times && (masked != end || sprites.count > 0)) times->pixels_ms += watch.lap();
}

std::optional<TurnedBox> PairJudge::box_of(std::uint32_t i) const {
  const Extent& extent = bodies.extents[i];
  const int kind = bodies.flags[i] & (flag::kKind | flag::kAnchored);
  if (kind == flag::kBox) return TurnedBox{{extent.x, extent.y}, {extent.half_x, extent.half_y}, {1, 0}};
  const Box* box = kind == flag::kOther ? bodies.shapes[i].as<Box>() : nullptr;
  if (!box) return std::nullopt;
  return TurnedBox{
      {extent.x, extent.y}, Point{box->width, box->height} * 0.5, {bodies.angles[i].cos(), bodies.angles[i].sin()}};
}

std::optional<bool> PairJudge::quick_touch(std::uint32_t a, std::uint32_t b) const {
  if (bodies.map(a)) return quick_touch_map(a, b);
  if (bodies.map(b)) return quick_touch_map(b, a);
  if (const std::optional<TurnedBox> box = box_of(a)) return quick_touch(*box, b);
  if (const std::optional<TurnedBox> box = box_of(b)) return quick_touch(*box, a);
  return std::nullopt;
}

std::optional<bool> PairJudge::quick_touch(const TurnedBox& box, std::uint32_t other) const {
  if (const std::optional<TurnedBox> other_box = box_of(other)) return carom::quick_touch(box, *other_box);
  const Extent& extent = bodies.extents[other];
  const Point centre{extent.x, extent.y};
  if (!(bodies.flags[other] & flag::kNotPlain)) return carom::quick_touch(box, centre, extent.half_x, extent.half_x);
  const double step = (double{extent.half_x} + extent.half_y) * Discs::kStep;
  return carom::quick_touch(box, centre, bodies.discs[other].inner * step, bodies.discs[other].outer * step);
}

bool PairJudge::shapes_touch(std::uint32_t a, std::uint32_t b) const {
  if (const std::optional<bool> answer = quick_touch(a, b)) return *answer;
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
