// Sorting and comparing lists of pair keys, against the standard algorithms.
#include "base/sort.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "support/random_shapes.hpp"
#include "world/events.hpp"

namespace carom::test {
namespace {

using KeyVector = std::vector<std::uint64_t>;

// With `hubs`, a third of the keys have one of a few first indices, as the pairs of a map do.
KeyVector random_keys(Random& random, std::size_t count, std::uint32_t limit, bool hubs) {
  KeyVector keys(count);
  for (std::uint64_t& key : keys) {
    const auto first = static_cast<std::uint32_t>(random.bits() % limit);
    key = pair_key(hubs && random.one_in(3) ? first % 3 * (limit / 3) : first,
                   static_cast<std::uint32_t>(random.bits() % 100'000));
  }
  return keys;
}

TEST(PairKeys, SortAtEverySizeAndSpread) {
  Random random(1);
  Workers workers(nullptr);
  ASSERT_TRUE(workers.start(3, nullptr));
  for (const std::size_t count : {0, 1, 48, 49, 700, 4096, 20'001}) {
    for (const std::uint32_t limit : {1u, 5u, 1024u, 30'000u, 0xFFFF'FFFFu}) {
      const KeyVector given = random_keys(random, count, limit, limit % 3 == 0);
      KeyVector expected = given, spare(count);
      std::sort(expected.begin(), expected.end());
      for (Workers* helpers : {static_cast<Workers*>(nullptr), &workers}) {
        KeyVector keys = given;
        const std::uint64_t* sorted = sort_pair_keys(keys.data(), spare.data(), count, limit, helpers);
        ASSERT_TRUE(std::equal(expected.begin(), expected.end(), sorted)) << count << " below " << limit;
      }
    }
  }
}

TEST(PairKeys, SortRunsTooLongForShortCounts) {
  Random random(3);
  KeyVector keys = random_keys(random, 70'000, 1, false), expected = keys, spare(keys.size());
  std::sort(expected.begin(), expected.end());
  EXPECT_TRUE(std::equal(expected.begin(), expected.end(), sort_pair_keys(keys.data(), spare.data(), keys.size(), 1)));
}

TEST(PairKeys, ChangesAreTheSetDifferences) {
  Random random(2);
  Workers workers(nullptr);
  ASSERT_TRUE(workers.start(3, nullptr));
  BitSet renewed(nullptr);
  ASSERT_TRUE(renewed.grow(100'000));
  for (std::uint32_t slot = 0; slot < 100'000; slot += 7) renewed.set(slot);
  KeyVector all = random_keys(random, 13'000, 9000, true);
  std::sort(all.begin(), all.end());
  all.erase(std::unique(all.begin(), all.end()), all.end());
  KeyChanges changes(nullptr);
  for (int round = 0; round < 18; ++round) {
    constexpr int kPercents[] = {0, 20, 90};
    const bool renews = round >= 9;
    KeyVector old_keys, new_keys, added, dropped;
    for (const std::uint64_t key : all) {
      const bool was = random.between(1, 100) <= kPercents[round % 3];
      const bool is = random.between(1, 100) <= kPercents[round / 3 % 3];
      const bool stays = was && is && !(renews && (first_of(key) % 7 == 0 || second_of(key) % 7 == 0));
      if (was) old_keys.push_back(key);
      if (is) new_keys.push_back(key);
      if (was && !stays) dropped.push_back(key);
      if (is && !stays) added.push_back(key);
    }
    ASSERT_TRUE(changes.find(old_keys, new_keys, renews ? &renewed : nullptr, workers));
    KeyVector found_added(changes.added()), found_dropped(changes.dropped());
    for (const auto& [more, fewer] : changes.stretches()) {
      for (std::size_t i = 0; i < more.count; ++i) found_added.at(more.before + i) = more[i];
      for (std::size_t i = 0; i < fewer.count; ++i) found_dropped.at(fewer.before + i) = fewer[i];
    }
    ASSERT_EQ(found_added, added);
    ASSERT_EQ(found_dropped, dropped);
  }
}

}  // namespace
}  // namespace carom::test
