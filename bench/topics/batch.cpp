// Compiled without vectorisation, for the plain loop's sake.
#include <algorithm>
#include <random>

#include "harness.hpp"

namespace carom::bench {
namespace {

constexpr std::uint32_t kCircles = 16'384;
constexpr std::size_t kQueriesPerRound = 50;

struct Disc {
  float x, y, radius;
};

void find_with_loop(Disc one, const std::vector<Disc>& many, std::vector<std::uint32_t>& hits) {
  for (std::uint32_t i = 0; i < kCircles; ++i) {
    const float dx = many[i].x - one.x, dy = many[i].y - one.y, reach = many[i].radius + one.radius;
    if (dx * dx + dy * dy <= reach * reach) hits.push_back(i);
  }
}

void one_against_many(const Settings& settings) {
  // Whole numbers keep the loop's floats exact.
  std::mt19937 random(1);
  const auto next_disc = [&] {
    const auto below = [&](unsigned limit) { return static_cast<float>(random() % limit); };
    return Disc{below(2048), below(2048), 4 + below(9)};
  };
  std::vector<Disc> discs(kCircles), queries(kQueriesPerRound);
  std::generate(discs.begin(), discs.end(), next_disc);
  std::vector<float> x, y, radius;
  for (const Disc& disc : discs) {
    x.push_back(disc.x);
    y.push_back(disc.y);
    radius.push_back(disc.radius);
  }

  std::vector<std::uint32_t> expected, hits(kCircles);
  std::size_t found = 0;
  const auto with_carom = [&] {
    found = 0;
    for (const Disc& one : queries) {
      found += value_of(find_overlaps(Circle{one.radius}, {one.x, one.y}, Batch::circles(x, y, radius),
                                      std::span(hits).subspan(found), {.isa = settings.isa}));
    }
  };
  const auto with_loop = [&] {
    expected.clear();
    for (const Disc& one : queries) find_with_loop(one, discs, expected);
  };
  const auto check = [&] {
    require(found == expected.size() && std::equal(expected.begin(), expected.end(), hits.begin()),
            "Carom and the loop find the same circles");
  };
  const Times times = run({.carom = with_carom,
                           .peer = with_loop,
                           .prepare = [&] { std::generate(queries.begin(), queries.end(), next_disc); },
                           .check = check});
  report("circle", "plain loop", {times.carom / kQueriesPerRound, times.peer / kQueriesPerRound});
}

const Topic batch("batch", "one circle against 16,384, beside a loop over an array of structs", one_against_many);

}  // namespace
}  // namespace carom::bench
