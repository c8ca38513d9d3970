// Sorts pairs of shapes into groups that a kernel can take, and runs each group when it is full.
#pragma once
#include <bit>

#include "base/noinline.hpp"
#include "collide/2d/small_convex.hpp"
#include "shapes/2d/placed.hpp"

namespace carom {

/// Some of the pairs of a stretch.
class SlotList {
 public:
  /// The most pairs in a stretch.
  static constexpr std::size_t kStretch = 512;

  void add(std::size_t slot) { slots_[count_++] = static_cast<std::uint16_t>(slot); }
  void add_if(bool wanted, std::size_t slot) {
    slots_[count_] = static_cast<std::uint16_t>(slot), count_ += wanted ? 1 : 0;
  }
  std::span<const std::uint16_t> slots() const { return {slots_, count_}; }

  /// Calls fetch(slot) kAhead turns before visit(slot). A burst of fetches would mostly be dropped.
  template <std::size_t kAhead, class Fetch, class Visit>
  void for_each(const Fetch& fetch, const Visit& visit) const {
    const std::size_t count = count_;
    for (std::size_t i = 0; i < std::min(kAhead, count); ++i) fetch(slots_[i]);
    for (std::size_t i = 0; i < count; ++i) fetch(slots_[std::min(i + kAhead, count - 1)]), visit(slots_[i]);
  }

 private:
  std::uint16_t slots_[kStretch];
  std::size_t count_ = 0;
};

/// Takes a stretch of pairs, each named by its slot there. Each comes back, in no set order and by finish() at the
/// latest, through touching(slot, touch) or apart(slot) on the sink, or is listed in `leftovers` for
/// collide() and touch_of().
template <class Sink>
class ContactGroups {
 public:
  ContactGroups(const ContactKernels& kernels, const Sink& sink, SlotList& leftovers)
      : kernels_(kernels), sink_(sink), leftovers_(leftovers) {}

  /// Adds the slots from `slot` up to `end` for as long as fill(slot, pairs, place) finds a plain pair and puts it in
  /// that place. Returns the first slot that it did not take. A plain pair is so cheap that this loop is half of it.
  template <class Fill>
  std::size_t add_while_plain(std::size_t slot, std::size_t end, const Fill fill) {
    for (;;) {
      std::size_t i = plain_.count;
      const std::size_t stop = std::min(end, slot + kGroupSize - i);
      for (; slot < stop && fill(slot, plain_.pairs, i); ++slot) plain_.slots[i++] = static_cast<std::uint16_t>(slot);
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
    add(slot, SmallConvex::of(a), pose_a, SmallConvex::of(b), pose_b);
  }

  /// For shapes that are not both plain.
  void add(std::size_t slot, const SmallConvex& a, const Pose& pose_a, const SmallConvex& b, const Pose& pose_b) {
    if (!a.exists() || !b.exists()) return leftovers_.add(slot);
    if ((int{a.is_round()} | int{b.is_round()}) != 0) {
      put(rounds_.pairs, rounds_.take(slot), a, pose_a, b, pose_b);
      if (rounds_.count == kGroupSize) run(rounds_, kernels_.meet_rounds);
      return;
    }
    const bool boxes = a.facets == &kSquareFacets && b.facets == &kSquareFacets;
    Group<FacetPairs>& group = boxes ? boxes_ : polygons_;
    const std::size_t i = group.take(slot);
    put_faceted(group.pairs.a, i, a, pose_a), put_faceted(group.pairs.b, i, b, pose_b);
    if (group.count == kGroupSize) run(group, boxes ? kernels_.meet_boxes : kernels_.meet_facets);
  }

  void finish() {
    run(plain_, kernels_.meet_plain);
    run(boxes_, kernels_.meet_boxes);
    run(polygons_, kernels_.meet_facets);
    run(rounds_, kernels_.meet_rounds);
  }

 private:
  template <class Pairs>
  struct Group {
    std::size_t take(std::size_t slot) { return slots[count] = static_cast<std::uint16_t>(slot), count++; }

    Pairs pairs{};
    std::uint16_t slots[kGroupSize];
    std::size_t count = 0;
  };

  void add_plain(std::size_t slot, const PlainShape& a, const PlainShape& b) {
    add_while_plain(slot, slot + 1, [&](std::size_t, PlainPairs& pairs, std::size_t i) {
      pairs.a[i] = a.extent, pairs.b[i] = b.extent;
      pairs.rounds[i] = (a.round ? PlainPairs::kRoundA : 0) | (b.round ? PlainPairs::kRoundB : 0);
      return true;
    });
  }

  static void put_faceted(FacetPairs::Side& side, std::size_t i, const SmallConvex& shape, const Pose& pose) {
    side.poses[i] = pose;
    side.scales.set(i, shape.scale());
    side.facets[i] = shape.facets;
  }

  template <class Pairs>
  void run(Group<Pairs>& group, void (*kernel)(const Pairs&, std::size_t, Penetrations&)) {
    const std::size_t count = std::exchange(group.count, 0);
    if (count == 0) return;
    Penetrations found;
    kernel(group.pairs, count, found);
    const Sink sink = sink_;
    const auto for_each = [&](std::uint64_t bits, const auto& visit) {
      for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
    };
    for_each(found.touching, [&](std::size_t i) { sink.touching(group.slots[i], found.touch(i)); });
    for_each(found.apart, [&](std::size_t i) { sink.apart(group.slots[i]); });
    for_each(~(found.touching | found.apart) & low_bits(static_cast<int>(count)),
             [&](std::size_t i) { leftovers_.add(group.slots[i]); });
  }

  Group<PlainPairs> plain_;
  Group<FacetPairs> boxes_, polygons_;
  Group<RoundPairs> rounds_;
  const ContactKernels& kernels_;
  Sink sink_;
  SlotList& leftovers_;
};

/// Calls feed(groups), and finishes them. It is never inlined, so that what follows has their stack.
template <class Sink, class Feed>
CAROM_NOINLINE void meet_in_groups(const ContactKernels& kernels, const Sink& sink, SlotList& leftovers,
                                   const Feed& feed) {
  ContactGroups<Sink> groups(kernels, sink, leftovers);
  feed(groups);
  groups.finish();
}

}  // namespace carom
