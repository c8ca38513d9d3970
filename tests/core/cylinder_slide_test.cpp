// The closed forms by which a cylinder slides, against GJK and EPA.
#include <gtest/gtest.h>

#include "geometry/3d/gap.hpp"
#include "shapes/3d/cylinder.hpp"
#include "support/random_solids.hpp"

namespace carom::test {
namespace cylinder_slide {

TEST(CylinderSlide, QuickGapsAreTrueWhereItAboutTouches) {
  RandomSolids random(1);
  const CylinderCore core;
  const auto any_basis = [&] { return random.one_in(2) ? Basis{} : Basis::of(random.rotation()); };
  int contacts = 0;
  const int count = rounds(2000);
  for (int round = 0; round < count; ++round) {
    SCOPED_TRACE(round);
    // Floors are often all but level.
    const double flatness = std::array{1.0, 1.0, 1e-2, 1e-4, 0.0}[static_cast<std::size_t>(round % 5)];
    const auto place = [&] {
      return Point3{random.uniform(-2, 2), flatness * random.uniform(-2, 2), random.uniform(-2, 2)};
    };
    const Convex3 piece = random.one_in(3) ? Convex3::box(place(), any_basis(), magnitudes(place()) + Point3::all(0.1))
                                           : Convex3::triangle({place(), place(), place()});
    const Point3 start{random.uniform(-4, 4), random.uniform(-4, 4), random.uniform(-4, 4)};
    Convex3 drum = Convex3::of(core, {any_basis(), start}, {random.uniform(0.1f, 1), random.uniform(0.1f, 1), 0});
    const Gap3 first = gap_between(piece, drum);
    ASSERT_LE(core.quick_gap(drum, piece)->distance, first.distance + 1e-4);
    if (first.distance <= 0) continue;
    ASSERT_GT(core.quick_gap(drum, piece)->distance, 0);

    const double wanted = random.one_in(2) ? 1e-5 : -1e-5;
    drum = drum.moved(first.normal * (wanted - first.distance));
    const Gap3 quick = *core.quick_gap(drum, piece);
    ASSERT_NEAR(quick.distance, gap_along(piece, drum, quick.normal), 1e-12);
    // Off a corner, any separating axis test falls short.
    const double distance = gap_between(piece, drum).distance;
    ASSERT_TRUE(distance > 0 ? quick.distance > 0 : quick.distance > distance - 2e-6)
        << quick.distance << ' ' << distance;
    const std::optional<Point3> point = core.quick_contact(drum, piece, quick.normal, 4e-5);
    contacts += point.has_value();
    ASSERT_TRUE(!point ||
                (touches(piece, Convex3::sphere(*point, 1e-9)) && touches(drum, Convex3::sphere(*point, 6e-5))));
  }
  EXPECT_GT(contacts, count * 3 / 4);
}

}  // namespace cylinder_slide
}  // namespace carom::test
