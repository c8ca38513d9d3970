#include "collide/2d/room.hpp"

#include "collide/2d/contact.hpp"
#include "collide/2d/overlap.hpp"
#include "collide/2d/piece_exit.hpp"
#include "geometry/2d/gap.hpp"

namespace carom {
namespace {

/// Shapes of many pieces that are nearer in size than this, such as two sprites, are tangled rather than one housed in
/// the other. They are always parted.
constexpr double kHousingRatio = 3;
/// A shape that is too large for a passage by no more than this share is only just in its walls. One that is in
/// deeper has no shallow contact, and is parted as any other.
constexpr double kSnugShare = 0.25;

}  // namespace

void keep_local(Penetration& penetration, const Placed& a, const Placed& b, const MaskKernels& kernels) {
  const Convex hull_a = *hull_of(a), hull_b = *hull_of(b);
  const double size_a = length(hull_a.bounds().size()), size_b = length(hull_b.bounds().size());
  const bool b_is_housed = is_one_piece(b.shape) || (!is_one_piece(a.shape) && size_b <= size_a);
  const Placed &guest = b_is_housed ? b : a, &house = b_is_housed ? a : b;
  const double size = b_is_housed ? size_b : size_a;
  if (!is_one_piece(guest.shape) && kHousingRatio * size > std::max(size_a, size_b)) return;

  const Point centre = (b_is_housed ? hull_b : hull_a).bounds().centre();
  if (!touches(b_is_housed ? hull_a : hull_b, Convex::disc(centre, 0))) return;
  const Shape segment = Segment{{0, 0}, {1, 0}};
  const auto meets_house = [&](Point move) {
    const Point way = b_is_housed ? move : -move;
    return collide(house, {segment, {way, outward(-way), centre}}, kernels);
  };
  const bool is_through = meets_house(penetration.normal * penetration.depth);
  if ((!is_through && penetration.depth <= size) || meets_house(kZero)) return;

  const Penetration shallow = deepest_pieces(a, b);
  const Convex& hull = b_is_housed ? hull_b : hull_a;
  const Point span = hull.vertex(hull.support(shallow.normal)) - hull.vertex(hull.support(-shallow.normal));
  const double excess = deepest_pieces(a, b.moved(shallow.normal * shallow.depth)).depth;
  const bool is_snug = excess <= kSnugShare * (dot(span, shallow.normal) + 2 * hull.radius());
  const auto is_around = [&](Point move) { return !meets_house(move); };
  if (const auto move =
          is_through ? shortest_exit(a, b, is_snug ? size : 2 * size, is_around, kernels) : std::nullopt) {
    penetration.depth = length(*move);
    penetration.normal = *move / penetration.depth;
  } else if (is_snug) {
    penetration.normal = shallow.normal, penetration.depth = shallow.depth, penetration.wedged = true;
  }
}

}  // namespace carom
