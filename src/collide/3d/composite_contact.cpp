// A composite's contact: the way out, made to work in floats, or the shallow push of a guest that is wedged.
#include "base/noinline.hpp"
#include "base/thread_scratch.hpp"
#include "collide/3d/mtv.hpp"
#include "collide/3d/surface_mtv.hpp"
#include "geometry/3d/least_move.hpp"
#include "geometry/3d/rounding.hpp"

namespace carom {
namespace {

/// The step by which a guest that only touches tries a normal, as a share of the coordinates: under a float's.
constexpr double kFlushStep = 0x1p-26;

class CompositeContact {
 public:
  CompositeContact(const Pairing3& pairing, const Blocker& deepest, const Rounding3& rounding)
      : pairing_(pairing),
        solid_(deepest.solid),
        deepest_(deepest),
        rounding_(rounding),
        slop_(slop_between(deepest.piece.convex, deepest.solid)) {}

  /// None if it is wedged.
  std::optional<FloatMove> way_out() {
    if (pairing_.guest_is_mesh()) {
      const std::optional<FloatMove> move = way_out_of_surface();
      // That search goes by the guest's size, and may not reach the top of the ground.
      if (move || !deepest_.is_buried || pairing_.host_up() == kZero3) return move;
    }
    return solid_.thin() ? way_out_with_skin() : way_out_of_solid();
  }

  /// For when there is no way out. It stops half way to whatever the centre would pass through.
  CAROM_NOINLINE FloatMove shallow_push() const {
    // There may be room that no float lands in.
    if (mtv_) return {narrow_normal(mtv_->normal), narrow(mtv_->depth)};
    const double depth = std::max(0.0, -deepest_.gap.distance);
    const double free = pairing_.crossings(deepest_.gap.normal * (2 * depth)).first();
    return {narrow_normal(deepest_.gap.normal), narrow(depth * std::min(free, 1.0))};
  }

 private:
  CAROM_NOINLINE std::optional<FloatMove> way_out_of_solid() {
    const Mtv3 direct{deepest_.gap.normal, -deepest_.gap.distance};
    if (direct.depth <= -kSunk * slop_) return FloatMove{narrow_normal(flush_normal()), 0};
    const FloatMove move = rounding_.past(direct, -kLanded * slop_);
    const std::optional<Blocker> next = blocker_after(move, rounding_);
    if (!next && is_direct_enough(direct, move)) return move;
    mtv_ = mtv_from(pairing_, deepest_, next ? &*next : nullptr, met_);
    return mtv_ ? in_floats(*mtv_) : std::nullopt;
  }

  CAROM_NOINLINE bool is_direct_enough(const Mtv3& direct, const FloatMove& move) const {
    // A buried guest is lifted past the plane of the piece that it leaves by, which may be well past the surface.
    const bool overshoots =
        deepest_.is_buried && !touches(deepest_.piece.convex.grown(blur_between(deepest_.piece.convex, solid_)),
                                       solid_.moved(direct.normal * direct.depth));
    return !overshoots && (is_too_short_to_cross(pairing_.bulk(), direct.depth, move.depth) ||
                           pairing_.crossings(direct.normal * move.depth).first() == kInfinity);
  }

  // The search keeps a skin as thick as rounding, so its move works as floats.
  CAROM_NOINLINE std::optional<FloatMove> way_out_of_surface() const {
    const double reach = 2 * (pairing_.bulk().circumradius + std::abs(deepest_.gap.distance));
    const double skin = rounding_.shortfall(Point3::all(reach), unit(Point3::all(1))) + 4 * kBlurInSlops * slop_;
    const std::optional<Mtv3> mtv = mtv_of_surfaces(pairing_, deepest_, skin, reach + 8 * skin);
    const bool only_touches = !deepest_.is_buried && deepest_.gap.distance >= kSunk * slop_;
    if (!mtv) return only_touches ? std::optional(FloatMove{narrow_normal(deepest_.gap.normal), 0}) : std::nullopt;
    return FloatMove{narrow_normal(mtv->normal),
                     mtv->depth <= (only_touches ? 4 : 1.5) * skin ? 0 : narrow(mtv->depth)};
  }

  // With no volume, it could pass through a seam and only touch each piece. So it is given a skin.
  CAROM_NOINLINE std::optional<FloatMove> way_out_with_skin() {
    const double skin = 4 * blur_between(deepest_.piece.convex, solid_);
    const Pairing3 skinned = pairing_.with_skin(skin);
    Blocker first = deepest_;
    first.solid = solid_.grown(skin);
    first.gap = first.is_buried ? Gap3{first.gap.normal, first.gap.distance - skin}
                                : gap_between(first.piece.convex, first.solid);
    mtv_ = mtv_from(skinned, first, nullptr, met_);
    if (!mtv_) {
      if (deepest_.gap.distance < kSunk * slop_) return std::nullopt;
      return FloatMove{narrow_normal(first.gap.normal), 0};
    }
    if (mtv_->depth <= 4 * skin) return FloatMove{narrow_normal(mtv_->normal), 0};
    mtv_->depth -= skin;
    if (deepest_.piece.back == Piece3::Back::inside) stand_off_ = skin;
    return in_floats(*mtv_);
  }

  // For a solid that only touches. A wall that ends beneath a floor can touch it too, so prefer a way that clears all.
  CAROM_NOINLINE Point3 flush_normal() const {
    const double nudge = kFlushStep * (solid_.magnitude + deepest_.piece.convex.magnitude);
    Point3 normal = deepest_.gap.normal;
    for (int attempt = 0; attempt < 3; ++attempt) {
      const std::optional<Blocker> left = pairing_.deepest(normal * nudge, kTouching);
      if (!left) return normal;
      normal = left->gap.normal;
    }
    return deepest_.gap.normal;
  }

  CAROM_NOINLINE std::optional<Blocker> blocker_after(const FloatMove& move, const Rounding3& rounding) const {
    const Rect3 outcomes = rounding.outcomes(move);
    return pairing_.deepest(outcomes.centre(), kLanded, outcomes.size() * 0.5);
  }

  CAROM_NOINLINE std::optional<FloatMove> in_floats(const Mtv3& mtv) const {
    if (mtv.normal == deepest_.gap.normal || largest(magnitudes(mtv.normal)) == 1) {
      const FloatMove move = rounding_.past(mtv, -kLanded * slop_);
      if (!blocker_after(move, rounding_)) return move;
    }
    if (const std::optional<FloatMove> move = with_margins(mtv)) return move;
    return exactly(mtv);
  }

  // Shifts the end of the move away from each piece that rounding could leave it in.
  CAROM_NOINLINE std::optional<FloatMove> with_margins(const Mtv3& mtv) const {
    const Point3 end = mtv.normal * mtv.depth;
    LeastMove shift;
    const auto keep_off = [&](const Convex3& piece, const Convex3& solid, double margins) {
      const Gap3 gap = gap_between(piece, solid.moved(end + mtv.normal * stand_off_));
      return shift.demand(gap.normal,
                          margins * rounding_.shortfall(end + shift.move(), gap.normal) - std::max(0.0, gap.distance));
    };
    for (const MetPairs::Pair& pair : met_.all()) {
      if (!keep_off(pair.piece, met_.solid_of(pair), 1)) return std::nullopt;
    }
    for (int push = 0; push < LeastMove::kMostDemands - MetPairs::kMost; ++push) {
      const Point3 whole = end + shift.move();
      if (whole == kZero3) return std::nullopt;
      const FloatMove move{narrow_normal(unit(whole)), narrow(length(whole))};
      const std::optional<Blocker> blocker = blocker_after(move, rounding_);
      if (!blocker) return move;
      if (!keep_off(blocker->piece.convex, blocker->solid, 1 + 0.5 * push)) return std::nullopt;
    }
    return std::nullopt;
  }

  // In a gap with no room for a margin, the products have to round to the move itself. Some depth near it will do that.
  CAROM_NOINLINE std::optional<FloatMove> exactly(const Mtv3& mtv) const {
    constexpr int kDepths = 8;
    const Point3 end = mtv.normal * mtv.depth;
    for (int i = 0; i < kDepths; ++i) {
      const float depth = narrow(mtv.depth * (1 + (i % 2 == 0 ? i : -1 - i) * kPositionRounding));
      if (depth == 0) break;
      const FloatMove move{narrow_normal(end / depth), depth};
      if (std::abs(length(widen(move.normal)) - 1) > kParallel) break;
      if (!blocker_after(move, rounding_.of_b_alone())) return move;
    }
    return std::nullopt;
  }

  const Pairing3& pairing_;
  const Convex3& solid_;
  const Blocker& deepest_;
  const Rounding3& rounding_;
  double slop_;
  /// A guest with no volume ends on the surface. This much further on, it is plainly on the outer side.
  double stand_off_ = 0;
  std::optional<Mtv3> mtv_;
  MetPairs& met_ = thread_scratch<MetPairs>();
};

CAROM_NOINLINE std::optional<Blocker> deepest_at_start(const Pairing3& pairing) {
  const std::optional<Blocker> deepest = pairing.deepest(kZero3, kTouching);
  // Only rounding could find a gap that the yes/no test does not.
  return deepest ? deepest : pairing.deepest(kZero3, 0x1p30);
}

}  // namespace

CAROM_NOINLINE Touch3 touch_by_search(const Placed3& a, const Placed3& b, bool a_is_guest, Point3 viewpoint,
                                      Point3 position_a, Point3 position_b) {
  // Only a host's inside is searched for.
  if (Pairing3(a_is_guest ? a : b, a_is_guest ? b : a).is_buried(kZero3) &&
      !Pairing3(a_is_guest ? b : a, a_is_guest ? a : b).is_buried(kZero3))
    a_is_guest = !a_is_guest;
  const Pairing3 pairing(a_is_guest ? b : a, a_is_guest ? a : b, a_is_guest);
  const double sign = a_is_guest ? -1 : 1;
  const std::optional<Blocker> deepest = deepest_at_start(pairing);
  if (!deepest) return {{1, 0, 0}, 0, narrow(pairing.bulk().centre * sign + viewpoint)};
  const Point3 point =
      (deepest->is_buried ? deepest->solid.centre() : common_point(deepest->piece.convex, deepest->solid)) * sign +
      viewpoint;
  const Rounding3 rounding(position_a, position_b, point);
  CompositeContact contact(pairing, *deepest, rounding);
  const std::optional<FloatMove> way_out = contact.way_out();
  const FloatMove move = way_out ? *way_out : contact.shallow_push();
  const PieceName host(deepest->piece), &of_a = a_is_guest ? deepest->guest : host,
                                        &of_b = a_is_guest ? host : deepest->guest;
  const bool guest_has_triangle = deepest->solid.kind == Convex3::Kind::triangle;
  const PieceName& named = deepest->piece.handedness == 0 ? (guest_has_triangle ? deepest->guest : host)
                           : guest_has_triangle           ? of_b
                                                          : host;
  return {move.normal, move.depth, narrow(point), named.id.piece, named.tag, !way_out, of_a.id, of_b.id};
}

}  // namespace carom
