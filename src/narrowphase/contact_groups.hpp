// Sorts pairs of shapes into groups that a kernel can take, and runs each group when it is full.
#pragma once
#include <bit>

#include "carom/collide.hpp"
#include "narrowphase/placed.hpp"
#include "shapes/meeting_kernels.hpp"
#include "shapes/outline.hpp"

namespace carom {

/// Each pair that is added comes back, in no set order and by finish() at the latest, through one call on the sink:
/// touching(slot, touch), apart(slot), or undecided(slot) if it is left to collide() and touch_of().
template <class Sink>
class ContactGroups {
 public:
  ContactGroups(const MeetingKernels& kernels, Sink sink) : kernels_(kernels), sink_(sink) {}

  /// Adds the slots from `slot` up to `end` for as long as fill(slot, pairs, place) finds a plain pair and puts it in
  /// that place. Returns the first slot that it did not take. A plain pair is so cheap that this loop is half of it.
  template <class Fill>
  std::size_t add_while_plain(std::size_t slot, std::size_t end, const Fill fill) {
    for (;;) {
      std::size_t i = plain_.count;
      const std::size_t stop = std::min(end, slot + kGroupSize - i);
      for (; slot < stop && fill(slot, plain_.pairs, i); ++slot) plain_.slots[i++] = slot;
      plain_.count = i;
      if (i < kGroupSize) return slot;
      run(plain_, kernels_.meet_plain);
    }
  }

  /// The shapes and poses must be valid, and a polygon must outlive finish().
  void add(std::size_t slot, const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b) {
    if (const auto plain_a = as_plain(a, pose_a)) {
      if (const auto plain_b = as_plain(b, pose_b)) return add_plain(slot, *plain_a, *plain_b);
    }
    const Faceted first = faceted(a), second = faceted(b);
    if (!first.facets || !second.facets) return sink_.undecided(slot);
    const bool boxes = first.facets == &kSquareFacets && second.facets == &kSquareFacets;
    Group<FacetPairs>& group = boxes ? boxes_ : polygons_;
    const std::size_t i = group.count++;
    group.slots[i] = slot;
    put(group.pairs.a, i, first, pose_a), put(group.pairs.b, i, second, pose_b);
    if (i + 1 == kGroupSize) run(group, boxes ? kernels_.meet_boxes : kernels_.meet_facets);
  }

  void finish() {
    run(plain_, kernels_.meet_plain);
    run(boxes_, kernels_.meet_boxes);
    run(polygons_, kernels_.meet_facets);
  }

 private:
  template <class Pairs>
  struct Group {
    Pairs pairs{};
    std::size_t slots[kGroupSize];
    std::size_t count = 0;
  };

  struct Faceted {
    const Facets* facets;
    Vec2 scale;
  };

  void add_plain(std::size_t slot, const PlainShape& a, const PlainShape& b) {
    add_while_plain(slot, slot + 1, [&](std::size_t, PlainPairs& pairs, std::size_t i) {
      pairs.a[i] = a.extent, pairs.b[i] = b.extent;
      pairs.rounds[i] = (a.round ? PlainPairs::kRoundA : 0) | (b.round ? PlainPairs::kRoundB : 0);
      return true;
    });
  }

  static Faceted faceted(const Shape& shape) {
    if (const Box* box = shape.as<Box>()) {
      // Rounding could turn a thinner one inside out.
      const bool stout = std::min(box->width, box->height) > 0x1p-16f * (box->width + box->height) + 1e-30f;
      return {stout ? &kSquareFacets : nullptr, {box->width / 2, box->height / 2}};
    }
    const Polygon* polygon = shape.as<Polygon>();
    const Facets* facets = polygon ? &block_of<Outline>(*polygon)->facets : nullptr;
    return {facets && facets->count > 0 ? facets : nullptr, {1, 1}};
  }

  static void put(FacetPairs::Side& side, std::size_t i, const Faceted& shape, const Pose& pose) {
    side.poses[i] = pose;
    side.scales.x[i] = shape.scale.x, side.scales.y[i] = shape.scale.y;
    side.facets[i] = shape.facets;
  }

  template <class Pairs>
  void run(Group<Pairs>& group, void (*kernel)(const Pairs&, std::size_t, Meetings&)) {
    const std::size_t count = std::exchange(group.count, 0);
    if (count == 0) return;
    Meetings found;
    kernel(group.pairs, count, found);
    const Sink sink = sink_;
    const auto for_each = [&](std::uint64_t bits, const auto& visit) {
      for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
    };
    for_each(found.touching, [&](std::size_t i) {
      const Meetings::Head& head = found.heads[i];
      sink.touching(group.slots[i], Touch{head.normal, head.depth, {head.point_x, found.point_y[i]}});
    });
    for_each(found.apart, [&](std::size_t i) { sink.apart(group.slots[i]); });
    for_each(~(found.touching | found.apart) & low_bits(static_cast<int>(count)),
             [&](std::size_t i) { sink.undecided(group.slots[i]); });
  }

  Group<PlainPairs> plain_;
  Group<FacetPairs> boxes_, polygons_;
  const MeetingKernels& kernels_;
  Sink sink_;
};

}  // namespace carom
