#include "base/checks.hpp"
#include "collide/2d/contact.hpp"
#include "collide/2d/contact_groups.hpp"
#include "collide/2d/overlap.hpp"
#include "collide/batch/kernels.hpp"
#include "collide/shape_check.hpp"
#include "simd/dispatch.hpp"

namespace carom {
namespace {

struct ContactJob {
  // A kernel gives only these three. To copy a whole Touch that was just put together would stall on its stores.
  void touching(std::size_t slot, const Touch& touch) const {
    static constexpr std::optional<Touch> kBlank = Touch{};
    Touch& out = **std::construct_at(touches + slot, kBlank);
    out.normal = touch.normal, out.depth = touch.depth, out.point = touch.point;
  }
  void apart(std::size_t slot) const { std::construct_at(touches + slot); }

  void run(std::size_t count, const ContactKernels& kernels) const {
    const auto fill_circles = [job = *this](std::size_t slot, PlainPairs& group, std::size_t i) {
      prefetch(job.touches + slot);
      const auto [a, b] = job.pairs[slot];
      const Circle *first = job.shapes[a].as<Circle>(), *second = job.shapes[b].as<Circle>();
      if (!first || !second) return false;
      // One move brings the position, and fields that are then overwritten or not read.
      group.a[i] = bits_as<Extent>(job.poses[a]), group.b[i] = bits_as<Extent>(job.poses[b]);
      group.a[i].half_x = first->radius, group.b[i].half_x = second->radius;
      group.rounds[i] = PlainPairs::kRoundA | PlainPairs::kRoundB;
      return true;
    };
    SlotList leftovers;
    meet_in_groups(kernels, *this, leftovers, [&](auto& groups) {
      for (std::size_t i = 0; i < count; ++i) {
        if (shapes[pairs[i].a].as<Circle>()) i = groups.add_while_plain(i, count, fill_circles);
        if (i == count) break;
        const auto [a, b] = pairs[i];
        groups.add(i, shapes[a], poses[a], shapes[b], poses[b]);
      }
    });
    for (const std::size_t slot : leftovers.slots()) {
      const auto [a, b] = pairs[slot];
      if (collide(shapes[a], poses[a], shapes[b], poses[b], *masks)) {
        touches[slot] = touch_of(shapes[a], poses[a], shapes[b], poses[b], *masks);
      } else {
        apart(slot);
      }
    }
  }

  const Shape* shapes;
  const Pose* poses;
  const IndexPair* pairs;
  std::optional<Touch>* touches;
  const MaskKernels* masks;
};

// Whether check() passes. For the commonest shapes it makes no Status.
bool is_valid(const Shape& shape) {
  if (const auto* circle = shape.as<Circle>()) return is_size(circle->radius);
  if (const auto* box = shape.as<Box>()) return is_size(box->width) && is_size(box->height);
  return check(shape).ok();
}

Status check_named(std::span<const Shape> shapes, std::span<const Pose> poses, std::span<const IndexPair> pairs,
                   const BatchKernels& kernels) {
  // Unless the pairs are few, a pass over each array is quicker than following them.
  if (4 * pairs.size() >= shapes.size() && kernels.surely_valid(poses, pairs) &&
      std::all_of(shapes.begin(), shapes.end(), [](const Shape& shape) { return is_valid(shape); })) {
    return {};
  }
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    for (const std::uint32_t index : {pairs[i].a, pairs[i].b}) {
      if (index >= shapes.size()) {
        return at("pairs", i,
                  {ErrorCode::invalid_argument,
                   "there is no shape " + std::to_string(index) + " among " + std::to_string(shapes.size())});
      }
      if (!is_valid(shapes[index])) return at("shapes", index, check(shapes[index]));
      if (!is_valid(poses[index])) return at("poses", index, check(poses[index]));
    }
  }
  return {};
}

}  // namespace

Status find_contacts(std::span<const Shape> shapes, std::span<const Pose> poses, std::span<const IndexPair> pairs,
                     std::span<std::optional<Touch>> touches, const BatchOptions& options) {
  CAROM_TRY(check(options.isa));
  CAROM_TRY(check_same_length("shapes", shapes.size(), "poses", poses.size()));
  CAROM_TRY(check_same_length("pairs", pairs.size(), "touches", touches.size()));
  CAROM_TRY(check_named(shapes, poses, pairs, batch_kernels(options.isa)));
  for (std::size_t first = 0; first < pairs.size(); first += SlotList::kStretch) {
    const ContactJob job{shapes.data(), poses.data(), &pairs[first], &touches[first], &mask_kernels(options.isa)};
    job.run(std::min(pairs.size() - first, SlotList::kStretch), contact_kernels(options.isa));
  }
  return {};
}

}  // namespace carom
