#include "world/filter_classes.hpp"

#include <numeric>

#include "broadphase/lattice.hpp"

namespace carom {
namespace {

ClassSet class_bit(std::size_t id) { return ClassSet{1} << id; }

}  // namespace

bool FilterClasses::update() {
  ChangeLog& changes = bodies_.since_classified;
  const auto slots = static_cast<std::uint32_t>(bodies_.slots());
  if (!changes.all() && changes.list().empty() && class_of_.size() == slots) return true;
  if (!class_of_.reserve(slots)) return false;
  // A snapshot may have had fewer slots, or more.
  const auto known = static_cast<std::uint32_t>(class_of_.size());
  for (std::uint32_t i = slots; i < known; ++i) move_to(i, kInactive);
  class_of_.set_size(slots);
  for (std::uint32_t i = known; i < slots; ++i) class_of_[i] = kInactive;
  for (std::uint32_t i = changes.all() ? 0 : known; i < slots; ++i) classify(i);
  for (const std::uint32_t i : changes.list()) {
    if (i < slots) classify(i);
  }
  changes.clear();
  // Seldom enough that to classify every body anew costs little for each that joined.
  if (overflowed_ > slots / 32) review_overflow();
  assign_layers();
  ++version_;
  return true;
}

bool FilterClasses::may_meet(ClassSet one, ClassSet other) const {
  ClassSet partners = 0;
  for_each_class(one, [&](std::size_t id) { partners |= partners_[id]; });
  return (partners & other) != 0;
}

bool FilterClasses::all_meet(ClassSet one, ClassSet other) const {
  ClassSet partners = other;
  for_each_class(one, [&](std::size_t id) { partners &= sure_partners_[id]; });
  return partners == other;
}

std::size_t FilterClasses::drop_barred(Candidates& batch) const {
  const std::uint8_t* const class_of = class_of_.data();
  const std::size_t count = batch.count;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t a = (batch.a[kept] = batch.a[i]) & ~Candidates::kSure;
    const std::uint32_t b = (batch.b[kept] = batch.b[i]) & ~Candidates::kSure;
    const std::uint8_t one = class_of[a], other = class_of[b];
    if ((partners_[one] ^ sure_partners_[one]) >> other & 1) {
      const bool both_static = (bodies_.flags[a] & bodies_.flags[b] & flag::kStatic) != 0;
      kept += !both_static && ignored_.may_pair(a, b, bodies_) ? 1 : 0;
    } else {
      kept += static_cast<std::size_t>(partners_[one] >> other & 1);
    }
  }
  batch.count = kept;
  return count - kept;
}

FilterClasses::Key FilterClasses::key_of(std::uint32_t body) const {
  const BodyDetails& details = bodies_.details[body];
  const std::uint8_t flags = bodies_.flags[body];
  return {details.filter, (flags & flag::kStatic) != 0, details.ignores_some};
}

void FilterClasses::move_to(std::uint32_t body, std::uint8_t id) {
  const std::uint8_t old = std::exchange(class_of_[body], id);
  if (old == id) return;
  if (old != kInactive) {
    --active_count_;
    if (--sizes_[old] == 0) in_use_ &= ~class_bit(old);
  }
  if (id == kInactive) return;
  ++active_count_, ++sizes_[id];
  in_use_ |= class_bit(id);
}

void FilterClasses::classify(std::uint32_t body) {
  if (!bodies_.active(body)) return move_to(body, kInactive);
  const Key key = key_of(body);
  if (class_of_[body] >= kOverflow || keys_[class_of_[body]] != key) move_to(body, find_or_define(key));
}

std::uint8_t FilterClasses::find_or_define(const Key& key) {
  for (ClassSet left = defined_ & ~class_bit(kOverflow); left != 0; left &= left - 1) {
    if (keys_[std::countr_zero(left)] == key) return static_cast<std::uint8_t>(std::countr_zero(left));
  }
  const auto first_not_in = [](ClassSet taken) { return std::min<int>(std::countr_one(taken), kOverflow); };
  const auto id = static_cast<std::uint8_t>(first_not_in(first_not_in(defined_) < kOverflow ? defined_ : in_use_));
  if (id < kOverflow) return define(id, key), id;
  ++overflowed_;
  const Key old = sizes_[id] > 0 ? keys_[id] : key;
  const Key wider{{old.filter.category | key.filter.category, old.filter.collides_with | key.filter.collides_with},
                  old.is_static && key.is_static};
  if (sizes_[id] == 0 || wider != old) define(id, wider);
  return id;
}

void FilterClasses::define(std::uint8_t id, const Key& key) {
  keys_[id] = key;
  defined_ |= class_bit(id);
  const auto set = [&](ClassSet* rows, std::size_t other, bool on) {
    rows[id] = on ? rows[id] | class_bit(other) : rows[id] & ~class_bit(other);
    rows[other] = on ? rows[other] | class_bit(id) : rows[other] & ~class_bit(id);
  };
  for_each_class(defined_, [&](std::size_t other) {
    const Key& theirs = keys_[other];
    const bool meet = filters_meet(key.filter, theirs.filter) && !(key.is_static && theirs.is_static);
    set(partners_, other, meet);
    set(sure_partners_, other,
        meet && id != kOverflow && other != kOverflow && !(key.ignores_some && theirs.ignores_some));
  });
}

// Numbers go to the classes that come first. If a sample shows that a common one came too late, it is put first.
void FilterClasses::review_overflow() {
  constexpr std::uint32_t kSamples = 128;
  constexpr std::ptrdiff_t kCommon = 3;
  const auto slots = static_cast<std::uint32_t>(class_of_.size());
  Key sample[kSamples], common[kSamples / kCommon];
  std::size_t count = 0, common_count = 0;
  bool any_overflows = false;
  for (std::uint32_t i = 0; i < std::min(kSamples, slots); ++i) {
    const auto body = static_cast<std::uint32_t>(sample_below(slots, i));
    if (class_of_[body] == kInactive) continue;
    const Key key = sample[count++] = key_of(body);
    if (std::count(sample, sample + count, key) != kCommon) continue;
    common[common_count++] = key;
    any_overflows = any_overflows || class_of_[body] == kOverflow;
  }
  if (any_overflows) {
    for (std::uint32_t i = 0; i < slots; ++i) move_to(i, kInactive);
    defined_ = 0;
    ++numbering_;
    for (const Key& key : std::span(common, common_count)) find_or_define(key);
    for (std::uint32_t i = 0; i < slots; ++i) classify(i);
  }
  overflowed_ = 0;
}

void FilterClasses::assign_layers() {
  ClassSet partners[kMostClasses];
  std::size_t sizes[kMostClasses] = {}, count = 0;
  for_each_class(defined_, [&](std::size_t id) {
    partners[count] = partners_[id] & defined_;
    const auto layer = static_cast<std::size_t>(std::find(partners, partners + count, partners[count]) - partners);
    layer_of_[id] = static_cast<std::uint8_t>(layer);
    sizes[layer] += sizes_[id];
    count = std::max(count, layer + 1);
  });
  std::uint8_t by_size[kMostClasses], rank[kMostClasses];
  std::iota(by_size, by_size + count, std::uint8_t{0});
  if (count > kMostLayers) {
    std::sort(by_size, by_size + count,
              [&](std::uint8_t a, std::uint8_t b) { return sizes[a] != sizes[b] ? sizes[a] > sizes[b] : a < b; });
  }
  for (std::size_t i = 0; i < count; ++i) rank[by_size[i]] = static_cast<std::uint8_t>(std::min(i, kMostLayers - 1));
  layer_count_ = std::min(count, kMostLayers);
  std::fill_n(layer_sizes_, kMostLayers, 0);
  std::fill_n(layer_classes_, kMostLayers, 0);
  for_each_class(defined_, [&](std::size_t id) {
    layer_of_[id] = rank[layer_of_[id]];
    layer_sizes_[layer_of_[id]] += sizes_[id];
    layer_classes_[layer_of_[id]] |= class_bit(id);
  });
}

}  // namespace carom
