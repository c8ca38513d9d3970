#include "pair_cases.hpp"

#include <gtest/gtest.h>

namespace carom::test {

void for_each_case(const Setting& setting, int each, const std::function<void(const Case&)>& check) {
  for (int round = 0, count = rounds(each); round < count; ++round) {
    for (const Kind kind_a : kEveryKind) {
      for (const Kind kind_b : kEveryKind) {
        const int seed = round * 10'000 + static_cast<int>(kind_a) * 100 + static_cast<int>(kind_b);
        SCOPED_TRACE(std::string(name_of(kind_a)) + " and " + name_of(kind_b) + ", seed " + std::to_string(seed) +
                     (setting.on_grid ? ", on the grid" : "") + ", unit " + testing::PrintToString(setting.unit) +
                     ", centre " + testing::PrintToString(setting.centre.x));
        RandomShapes random(static_cast<std::uint64_t>(seed), setting);
        Case pair{random.posed(kind_a), random.posed(kind_b), setting,
                  kind_a <= Kind::convex && kind_b <= Kind::convex};
        pair.by = (pair.b.pose.position - pair.a.pose.position) * static_cast<float>(random.between(1, 2));
        pair.by += random.offset(6);
        // Moves along an axis run along seams and faces.
        if (random.one_in(3)) (std::abs(pair.by.x) < std::abs(pair.by.y) ? pair.by.x : pair.by.y) = 0;
        check(pair);
        if (testing::UnitTest::GetInstance()->current_test_info()->result()->total_part_count() > 12) return;
      }
    }
  }
}

}  // namespace carom::test
