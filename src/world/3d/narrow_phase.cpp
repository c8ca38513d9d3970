// Which 3D candidates touch, and their contacts. Each pass takes one kind of pair, and fetches the bodies ahead.
#include "base/stopwatch.hpp"
#include "shapes/3d/height_field/field_data.hpp"
#include "world/3d/world.hpp"

namespace carom {
namespace {

// A height field goes down without end, so its extent shows neither its top nor, once it is tilted, its sides. Its
// bounds in its own frame do.
bool is_field_clear_of(const Bodies3& bodies, std::uint32_t i, std::uint32_t other) {
  const HeightField* field = bodies.is_plain(i) ? nullptr : bodies.shapes[i].as<HeightField>();
  if (!field) return false;
  const Rect3 about = loose_rect(bodies.extents[other]).moved(-widen(bodies.position(i)));
  const Basis back = Basis::of(bodies.rotations[i]).transposed();
  const Point3 centre = back(about.centre()), half = back.absolute()(about.size() * 0.5);
  return !Rect3{centre - half, centre + half}.grown(kParallel * about.magnitude()).meets(data_of(*field)->bounds());
}

}  // namespace

void NarrowPhase3::classify(Candidates& batch, NarrowScratch& touching) const {
  constexpr std::size_t kAhead = 12;
  Stopwatch watch(touching.is_timed);
  const std::uint8_t* const flags = bodies.flags.data();
  // Upright boxes whose bounds surely overlap are settled. The rest stay, lower index in `a`.
  std::size_t count = touching.count, undecided = 0, waiting = 0;
  for (std::size_t i = 0, total = batch.count; i < total; ++i) {
    const std::uint32_t one = batch.a[i] & ~Candidates::kSure, other = batch.b[i], a = std::min(one, other),
                        b = one ^ other ^ a;
    const bool are_boxes = ((flags[a] | flags[b]) & flag::kKind) == flag::kBox;
    const std::size_t is_sure = batch.a[i] / Candidates::kSure & (are_boxes ? 1 : 0);
    touching.keys[count] = pair_key(a, b);
    batch.a[undecided] = a, batch.b[undecided] = b;
    count += is_sure, undecided += 1 - is_sure;
  }
  const auto fetch = [&](std::uint32_t i) { prefetch(&bodies.extents[i]), prefetch(&bodies.extents[i].half.z); };
  for (std::size_t i = 0; i < undecided + kAhead; ++i) {
    if (i < undecided) fetch(batch.a[i]), fetch(batch.b[i]);
    if (i < kAhead) continue;
    const std::uint32_t a = batch.a[i - kAhead], b = batch.b[i - kAhead];
    if ((flags[a] | flags[b]) & flag::kNotPlain) {
      batch.a[waiting] = a, batch.b[waiting++] = b;
    } else {
      touching.keys[count] = pair_key(a, b);
      count += touches(bodies.plain(a), bodies.plain(b)) ? 1 : 0;
    }
  }
  touching.count = count;
  Shape3 spare_a, spare_b;
  for (std::size_t i = 0; i < waiting + kAhead / 2; ++i) {
    if (i < waiting) bodies.fetch_shape(batch.a[i]), bodies.fetch_shape(batch.b[i]);
    if (i < kAhead / 2) continue;
    const std::uint32_t a = batch.a[i - kAhead / 2], b = batch.b[i - kAhead / 2];
    if (is_field_clear_of(bodies, a, b) || is_field_clear_of(bodies, b, a)) continue;
    touching.add_if(collide(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), meshes),
                    pair_key(a, b));
  }
  touching.shapes_ms += watch.lap();
}

void NarrowPhase3::measure(ContactStretch<3> stretch) const {
  constexpr std::size_t kAhead = 8;
  Shape3 spare_a, spare_b;
  for (std::size_t slot = 0; slot < stretch.count; ++slot) {
    const std::uint32_t ahead = stretch.pairs[std::min(slot + kAhead, stretch.pairs.size() - 1)].b.index;
    bodies.is_plain(ahead) ? prefetch(&bodies.extents[ahead]) : bodies.fetch_shape(ahead);
    const std::uint32_t a = stretch.pairs[slot].a.index, b = stretch.pairs[slot].b.index;
    if ((bodies.flags[a] | bodies.flags[b]) & stretch.unmeasured) {
      stretch.skip(slot);
    } else if (!stretch.is_known(slot)) {
      const Touch3 touch =
          bodies.is_plain(a) && bodies.is_plain(b)
              ? touch_of(bodies.plain(a), bodies.plain(b))
              : touch_of(bodies.shape(a, spare_a), bodies.pose(a), bodies.shape(b, spare_b), bodies.pose(b), meshes);
      stretch.list[slot] = contact_of(stretch.pairs[slot], touch, bodies.has_sensor(a, b));
    }
  }
}

}  // namespace carom
