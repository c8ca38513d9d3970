#include "collide/accelerators.hpp"

#include "base/noinline.hpp"
#include "collide/2d/map_contact.hpp"
#include "collide/2d/small_convex.hpp"
#include "collide/3d/contact.hpp"
#include "collide/3d/convex_accelerators.hpp"
#include "collide/3d/shallow_contact.hpp"

namespace carom {
namespace {

template <class... Wanted, class... All>
constexpr std::uint32_t bits_among(const std::variant<All...>*) {
  std::uint32_t bits = 0, bit = 1;
  const auto add = [&]<class Kind>(const Kind*) { bits |= (std::is_same_v<Kind, Wanted> || ...) ? bit : 0, bit *= 2; };
  (add(static_cast<const All*>(nullptr)), ...);
  return bits;
}
template <class... Wanted>
constexpr std::uint32_t kOf2 = bits_among<Wanted...>(static_cast<const Shape::Kinds*>(nullptr));
template <class... Wanted>
constexpr std::uint32_t kOf3 = bits_among<Wanted...>(static_cast<const Shape3::Kinds*>(nullptr));

// Circles, spheres and upright boxes, from their extents.
constexpr auto plain_overlap = [](const auto& a, const auto& pose_a, const auto& b, const auto& pose_b, const auto&) {
  const auto first = as_plain(a, pose_a), second = as_plain(b, pose_b);
  return first && second ? std::optional(touches(first->plain(), second->plain())) : std::nullopt;
};

constexpr auto plain_contact = [](const auto& a, const auto& pose_a, const auto& b, const auto& pose_b, const auto&,
                                  auto& touch) -> std::optional<bool> {
  const auto first = as_plain(a, pose_a), second = as_plain(b, pose_b);
  if (!first || !second) return std::nullopt;
  if (!touches(first->plain(), second->plain())) return false;
  return touch = touch_of(first->plain(), second->plain()), true;
};

std::optional<bool> box_on_map_overlap(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                                       const MaskKernels&) {
  const std::optional<BoxOnMap> pair = BoxOnMap::of(a, pose_a, b, pose_b);
  return pair ? touches_boxes(pair->map, pair->rect) : std::nullopt;
}

std::optional<bool> box_on_map_contact(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                                       const MaskKernels&, Touch& touch) {
  const std::optional<BoxOnMap> pair = BoxOnMap::of(a, pose_a, b, pose_b);
  const TileId* tile = pair ? touch_on_map(*pair, pose_a.position, pose_b.position, touch) : nullptr;
  return tile ? std::optional((touch.tile.tile = *tile, true)) : std::nullopt;
}

// One pair through the kernel that a batch uses, so that both give the same bits.
CAROM_NOINLINE std::optional<bool> round_contact(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                                                 const MaskKernels&, Touch& touch) {
  const SmallConvex first = SmallConvex::of(a), second = SmallConvex::of(b);
  if (!first.exists() || !second.exists()) return std::nullopt;
  static const auto meet_rounds = contact_kernels(Isa::scalar).meet_rounds;
  RoundPairs pair;
  Penetrations found;
  put(pair, 0, first, pose_a, second, pose_b);
  meet_rounds(pair, 1, found);
  return found.touching != 0 ? std::optional((touch = found.touch(0), true)) : std::nullopt;
}

// A row from one function, which fills in a contact only if it is given one.
template <auto kMeet>
constexpr Accelerator3 row_of(const char* name, std::uint32_t first, std::uint32_t second) {
  return {name, first, second,
          [](const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const Context3&) {
            return kMeet(a, pose_a, b, pose_b, nullptr);
          },
          [](const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b, const Context3&,
             Touch3& touch) { return kMeet(a, pose_a, b, pose_b, &touch); }};
}

// Two more kinds of short cut work below the level of shapes, and so serve parts and tiles too: the kernels for masks
// (block_contact.hpp, mask_mask.hpp), and the closed forms for pairs of 3D pieces (method_for(), bound_impact()).
// Sweeps have one of their own, sweep_from_clear().
constexpr Accelerator2 kAccelerators2[] = {
    {"plain", kOf2<Circle, Box>, kOf2<Circle, Box>, plain_overlap, plain_contact},
    {"box on map", kOf2<Box>, kOf2<TileMap>, box_on_map_overlap, box_on_map_contact},
    {"round", kOf2<Circle, Capsule>, kOf2<Circle, Capsule, Box, Polygon>, nullptr, round_contact},
};
constexpr Accelerator3 kAccelerators3[] = {
    {"plain", kOf3<Sphere, Box3>, kOf3<Sphere, Box3>, plain_overlap, plain_contact},
    row_of<meet_two_boxes>("turned boxes", kOf3<Box3>, kOf3<Box3>),
    row_of<meet_box_and_round>("box and round", kOf3<Box3>, kOf3<Sphere, Capsule3>),
    row_of<meet_hulls>("hulls", kOf3<Hull>, kOf3<Hull, Box3>),
    {"shallow", kOf3<Sphere, Capsule3, Box3, Hull, Cylinder>, kOf3<Mesh, HeightField>, nullptr, shallow_contact},
};

template <class Row, std::size_t kRows, class Column, class AnyShape, class AnyPose, class... Rest>
std::optional<bool> first_answer(const Row (&table)[kRows], Column Row::*column, const AnyShape& a,
                                 const AnyPose& pose_a, const AnyShape& b, const AnyPose& pose_b, Rest&... rest) {
  CAROM_UNROLL for (const Row& row : table) {
    if (!(row.*column) || !row.serves(a, b)) continue;
    if (const std::optional<bool> answer = (row.*column)(a, pose_a, b, pose_b, rest...)) return answer;
  }
  return std::nullopt;
}

}  // namespace

std::span<const Accelerator2> accelerators2() { return kAccelerators2; }
std::span<const Accelerator3> accelerators3() { return kAccelerators3; }

std::optional<bool> quick_overlap(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                                  const MaskKernels& kernels) {
  return first_answer(kAccelerators2, &Accelerator2::overlap, a, pose_a, b, pose_b, kernels);
}
std::optional<bool> quick_overlap(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                  const Context3& context) {
  return first_answer(kAccelerators3, &Accelerator3::overlap, a, pose_a, b, pose_b, context);
}
std::optional<bool> quick_contact(const Shape& a, const Pose& pose_a, const Shape& b, const Pose& pose_b,
                                  const MaskKernels& kernels, Touch& touch) {
  return first_answer(kAccelerators2, &Accelerator2::contact, a, pose_a, b, pose_b, kernels, touch);
}
std::optional<bool> quick_contact(const Shape3& a, const Pose3& pose_a, const Shape3& b, const Pose3& pose_b,
                                  const Context3& context, Touch3& touch) {
  return first_answer(kAccelerators3, &Accelerator3::contact, a, pose_a, b, pose_b, context, touch);
}

}  // namespace carom
