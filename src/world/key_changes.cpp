#include "world/key_changes.hpp"

#include "base/sort.hpp"

namespace carom {
namespace {

constexpr std::size_t kKeysPerStretch = 2048;

template <class IsRenewed>
KeyChanges::Stretch merge_keys(KeyChanges::Keys old_keys, KeyChanges::Keys new_keys, std::uint32_t* dropped,
                               std::uint32_t* added, const IsRenewed& is_renewed) {
  std::size_t i = 0, j = 0, added_count = 0, dropped_count = 0;
  while (i < new_keys.size() && j < old_keys.size()) {
    const std::uint64_t key = new_keys[i], old = old_keys[j];
    if (key == old && !is_renewed(key)) {
      ++i, ++j;
      continue;
    }
    // Which side changed is a toss of a coin, so it gets no branch.
    const std::size_t is_added = key <= old, is_dropped = old <= key;
    added[added_count] = static_cast<std::uint32_t>(i), added_count += is_added, i += is_added;
    dropped[dropped_count] = static_cast<std::uint32_t>(j), dropped_count += is_dropped, j += is_dropped;
    prefetch(old_keys.data() + std::min(j + 64, old_keys.size()));
  }
  for (; i < new_keys.size(); ++i) added[added_count++] = static_cast<std::uint32_t>(i);
  for (; j < old_keys.size(); ++j) dropped[dropped_count++] = static_cast<std::uint32_t>(j);
  added[added_count] = static_cast<std::uint32_t>(i), dropped[dropped_count] = static_cast<std::uint32_t>(j);
  return {{new_keys.data(), 0, i, added, added_count, 0}, {old_keys.data(), 0, j, dropped, dropped_count, 0}};
}

}  // namespace

bool KeyChanges::find(Keys old_keys, Keys new_keys, const BitSet* renewed, Workers& workers) {
  const Keys longer = new_keys.size() >= old_keys.size() ? new_keys : old_keys;
  const std::size_t count = std::max<std::size_t>((longer.size() + kKeysPerStretch - 1) / kKeysPerStretch, 1);
  if (!stretches_.resize_loosely(count) || !places_.resize_loosely(2 * (longer.size() + count))) return false;
  workers.for_each(count, [&](std::size_t index, int) {
    const auto start_in = [&](Keys keys, std::size_t stretch) {
      if (stretch == 0 || stretch == count) return stretch == 0 ? 0 : keys.size();
      const std::uint64_t first = longer[stretch * kKeysPerStretch];
      return static_cast<std::size_t>(std::lower_bound(keys.begin(), keys.end(), first) - keys.begin());
    };
    const std::size_t old_start = start_in(old_keys, index), new_start = start_in(new_keys, index);
    const auto merge = [&](const auto& is_renewed) {
      return merge_keys(old_keys.subspan(old_start, start_in(old_keys, index + 1) - old_start),
                        new_keys.subspan(new_start, start_in(new_keys, index + 1) - new_start),
                        places_.data() + old_start + index,
                        places_.data() + old_keys.size() + count + new_start + index, is_renewed);
    };
    stretches_[index] =
        renewed ? merge([&](std::uint64_t key) { return (*renewed)[first_of(key)] || (*renewed)[second_of(key)]; })
                : merge([](std::uint64_t) { return false; });
    stretches_[index].added.start = new_start, stretches_[index].dropped.start = old_start;
  });
  for (std::size_t i = 1; i < count; ++i) {
    const Stretch& last = stretches_[i - 1];
    stretches_[i].added.before = last.added.before + last.added.count;
    stretches_[i].dropped.before = last.dropped.before + last.dropped.count;
  }
  return true;
}

}  // namespace carom
