#include "collide/2d/caster.hpp"

#include "collide/2d/corridor.hpp"
#include "collide/2d/overlap.hpp"
#include "geometry/2d/gap.hpp"
#include "shapes/2d/mask/mask_convex.hpp"

namespace carom {

void Caster::run(const Placed& moving) {
  moving_ = &moving;
  if (is_one_piece(moving.shape)) return cast_piece(moving, {}, *hull_of(moving));
  const std::optional<Convex> cover = cover_of(target_.placed);
  if (!cover) return;
  const Convex reach = Corridor(*cover, -motion_.by, margin()).stretch(0, limit_);
  for_each_leaf(moving, reach, [&](const Placed& leaf, const LeafId& id) {
    return for_each_piece(leaf, reach, [&](const Convex& piece) { return cast_piece(leaf, id, piece), true; });
  });
}

void Caster::cast_piece(const Placed& moving, const LeafId& moving_id, const Convex& piece) {
  const Solid b(piece);
  Corridor(piece, motion_.by, margin()).walk(target_.placed, limit_, [&](const Convex& near) {
    for_each_leaf(target_.placed, near, [&](const Placed& leaf, const LeafId& id) {
      const Point one_way = id.one_way != kZero && !target_.two_way ? id.one_way : target_.one_way;
      if (only_one_way && one_way == kZero) return true;
      return for_each_piece(leaf, near, [&](const Convex& other) {
        try_pair(Solid(other), b, {leaf, moving, id, moving_id}, one_way);
        return true;
      });
    });
  });
}

void Caster::try_pair(const Solid& a, const Solid& b, const LeafPair& leaves, Point one_way) {
  const bool masked = is_pixels(leaves.a.shape) || is_pixels(leaves.b.shape);
  std::optional<Stop> found = stop_of(a, b, kZero, motion_, limit_);
  if (found && mtv.depth > 0 && one_way == kZero) found = stop_while_sunk(*found, a, b, masked);
  if (found) {
    if (masked && found->time >= 1) return;
    if (one_way != kZero ? !is_outer_face(*found, a, leaves, one_way) : found->fleeting) return;
    if (keep(stop, *found, a, b, leaves)) limit_ = std::min(end_, found->order(motion_));
    return;
  }
  slid_on_edge = slid_on_edge || (b.convex.thin() && slides_along(b.convex, motion_.by, a.convex)) ||
                 (is_edge_on(a.convex, motion_.by) && slides_along(a.convex, -motion_.by, b.convex));
  if (one_way != kZero || !wants_grazes) return;
  if (const auto touch = graze_of(a, b, kZero, motion_, limit_, masked)) keep(graze, *touch, a, b, leaves);
}

bool Caster::slides_along(const Convex& edge_on, Point by, const Convex& other) const {
  const Point first = edge_on.vertex(edge_on.support(-by)), last = edge_on.vertex(edge_on.support(by));
  return touches(other, Convex::capsule(first, last + by * limit_, 2 * motion_.tolerance + seam_width));
}

// What is left of a stop once hidden faces are taken away.
std::optional<Stop> Caster::stop_while_sunk(const Stop& found, const Solid& a, const Solid& b, bool masked) const {
  const double rise = dot(motion_.by, mtv.normal);
  if (found.time * rise >= mtv.depth) return found;
  const Point level = motion_.by - mtv.normal * std::max(0.0, rise);
  // A contact's normal reaches the caller as floats.
  const double negligible = std::max(motion_.tolerance, kLeastClosing * motion_.distance);
  const bool is_leaving = length(level) <= negligible;
  // A mask's runs are cut anywhere.
  if (!is_leaving && !found.inside && !mtv.is_shared && !masked && !is_at_joint(found, a, b)) return found;
  if (!mtv.is_wedged) return stop_when_lifted(found, a, b, is_leaving ? kZero : level);
  // Wedged, it can only slide, past what it would graze no deeper than it is sunk.
  const Motion grazing(motion_.by, mtv.depth + 2 * motion_.tolerance, kStrictAngle);
  return rise > negligible || stop_of(a, b, kZero, grazing, limit_) ? std::optional(found) : std::nullopt;
}

// The lifted shape keeps level until the real one has risen to it.
std::optional<Stop> Caster::stop_when_lifted(const Stop& found, const Solid& a, const Solid& b, Point level) const {
  const double rise = dot(motion_.by, mtv.normal), risen = rise > 0 ? mtv.depth / rise : kInfinity;
  std::optional<Stop> lifted;
  if (level != kZero) {
    const Motion along(level, motion_.tolerance, motion_.least_closing / motion_.distance);
    lifted = stop_of(a, b, mtv.normal * mtv.depth, along, std::min(limit_, risen));
    if (lifted && !motion_.runs_into(lifted->normal)) lifted.reset();
  }
  if (!lifted && risen <= limit_) {
    lifted = stop_of(a, b, motion_.by * risen, motion_, limit_ - risen);
    if (lifted) lifted->time += risen;
  }
  if (lifted) lifted->time = std::max(lifted->time, found.time);
  return lifted;
}

// Only where two pieces of one shape meet can a face be hidden.
bool Caster::is_at_joint(const Stop& found, const Solid& a, const Solid& b) const {
  const Convex spot = Convex::disc(cast_hit_of(found, a, b, kZero, motion_, {}, {}).point, 8 * motion_.tolerance);
  const auto has_two_there = [&](const Placed& shape) {
    int count = 0;
    return !for_each_piece(shape, spot, [&](const Convex& piece) { return !touches(piece, spot) || ++count < 2; });
  };
  return has_two_there(without_one_way(target_.placed)) || has_two_there(moving_->moved(motion_.by * found.time));
}

bool Caster::is_outer_face(const Stop& found, const Solid& a, const LeafPair& leaves, Point one_way) const {
  if (!faces(found, one_way)) return false;
  if (!is_one_piece(moving_->shape)) return !is_passing_through(found, a, leaves.a);
  if (is_one_piece(leaves.a.shape) || traits_of(leaves.a.shape).is_lines) return true;
  const Point just_before = motion_.by * found.time + found.normal * (2 * motion_.tolerance);
  const Placed before = moving_->moved(just_before);
  const std::optional<PlacedMask> mask = leaves.a.mask();
  // The kernels behind collide() need more stack than a mover has left.
  if (mask) return !collides(*mask, *hull_of(before));
  return !collide(leaves.a, before, kernels_);
}

// A sprite that is halfway through a platform must not catch on it by an arm, nor by the underside of a row of pixels.
// The platform is the leaf that was met, and the one-way pieces of any body whose tops are level with its own.
bool Caster::is_passing_through(const Stop& found, const Solid& a, const Placed& leaf) const {
  const double tolerance = motion_.tolerance;
  const Placed before = moving_->moved(motion_.by * found.time + found.normal * (4 * tolerance));
  const Convex cover = *cover_of(before);
  const auto is_clear_of = [&](const Convex& piece) {
    return for_each_piece(before, piece,
                          [&](const Convex& own) { return gap_between(piece, own).distance >= -tolerance; });
  };
  if (!traits_of(leaf.shape).is_lines && !for_each_piece(leaf, cover, is_clear_of)) return true;
  const auto top_of = [&](const Convex& piece) {
    return dot(piece.vertex(piece.support(found.normal)), found.normal) + piece.radius();
  };
  const double level = top_of(a.convex), flush = kFlushWithin * tolerance;
  bool is_in_one = false;
  const auto look_in = [&](const Target& other) {
    is_in_one = is_in_one || !for_each_leaf(other.placed, cover, [&](const Placed& part, const LeafId& id) {
                  return (id.one_way == kZero && other.one_way == kZero) ||
                         for_each_piece(part, cover, [&](const Convex& piece) {
                           return std::abs(top_of(piece) - level) > flush || is_clear_of(piece);
                         });
                });
  };
  look_in(target_);
  if (target_.neighbours && !is_in_one) target_.neighbours->for_each_other(target_, cover.bounds(), look_in);
  return is_in_one;
}

bool Caster::keep(std::optional<CastHit>& best, const Stop& found, const Solid& a, const Solid& b,
                  const LeafPair& leaves) {
  if (best && best->order(motion_) <= found.order(motion_)) return false;
  best = cast_hit_of(found, a, b, kZero, motion_, leaves.id_a, leaves.id_b);
  return true;
}

}  // namespace carom
