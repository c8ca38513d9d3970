// Bodies that filter alike are of one class, and classes that meet the same others are of one layer of the broad phase.
#pragma once
#include <bit>

#include "broadphase/candidates.hpp"
#include "world/ignored_pairs.hpp"

namespace carom {

/// A bit for each class.
using ClassSet = std::uint64_t;

/// The class of each active body. It is an index: no result depends on it.
class FilterClasses {
 public:
  /// Bodies of any further classes share one, whose pairs are each looked up.
  static constexpr std::size_t kMostClasses = 64;
  /// Any further layers, which are the smallest, are merged.
  static constexpr std::size_t kMostLayers = 16;

  FilterClasses(BodyTable& bodies, const IgnoredPairs& ignored)
      : bodies_(bodies), ignored_(ignored), class_of_(bodies.allocator()) {}

  /// Takes in BodyTable::since_classified, and clears it. False when out of memory, with nothing changed.
  [[nodiscard]] bool update();
  /// Rises whenever the active bodies or their classes change.
  std::uint64_t version() const { return version_; }
  /// Rises when bodies that have not changed are given other classes.
  std::uint64_t numbering() const { return numbering_; }

  std::size_t class_of(std::uint32_t body) const { return class_of_[body]; }
  std::size_t class_size(std::size_t id) const { return sizes_[id]; }
  /// The classes that have bodies.
  ClassSet in_use() const { return in_use_; }
  std::size_t active_count() const { return active_count_; }
  std::size_t layer_count() const { return layer_count_; }
  std::size_t layer_of(std::size_t id) const { return layer_of_[id]; }
  std::size_t layer_size(std::size_t layer) const { return layer_sizes_[layer]; }
  ClassSet layer_classes(std::size_t layer) const { return layer_classes_[layer] & in_use_; }

  /// Whether any body of one set's classes might pair with any of the other's.
  bool may_meet(ClassSet one, ClassSet other) const;
  /// Whether every one may.
  bool all_meet(ClassSet one, ClassSet other) const;
  /// Drops the candidates that filters, being static or being ignored keep from pairing. Returns how many.
  std::size_t drop_barred(Candidates& batch) const;

 private:
  static constexpr std::uint8_t kOverflow = kMostClasses - 1, kInactive = kMostClasses;

  struct Key {
    Filter filter;
    bool is_static = false;
    bool ignores_some = false;

    friend bool operator==(const Key&, const Key&) = default;
  };

  Key key_of(std::uint32_t body) const;
  void move_to(std::uint32_t body, std::uint8_t id);
  void classify(std::uint32_t body);
  std::uint8_t find_or_define(const Key& key);
  void define(std::uint8_t id, const Key& key);
  void review_overflow();
  void assign_layers();

  BodyTable& bodies_;
  const IgnoredPairs& ignored_;
  Array<std::uint8_t> class_of_;
  /// That of the overflow lets through all that any of its bodies' do.
  Key keys_[kMostClasses];
  std::size_t sizes_[kMostClasses] = {};
  /// For each class, those whose bodies may pair with its own, and those whose bodies all may.
  ClassSet partners_[kMostClasses] = {}, sure_partners_[kMostClasses] = {};
  /// A class that empties stays defined until its number is needed, so that the layers stay as they are.
  ClassSet defined_ = 0, in_use_ = 0;
  std::size_t active_count_ = 0;
  /// The bodies that have joined the overflow since it was reviewed.
  std::size_t overflowed_ = 0;
  std::uint8_t layer_of_[kMostClasses] = {};
  std::size_t layer_sizes_[kMostLayers] = {};
  ClassSet layer_classes_[kMostLayers] = {};
  std::size_t layer_count_ = 0;
  std::uint64_t version_ = 0, numbering_ = 0;
};

template <class Visit>
void for_each_class(ClassSet classes, const Visit& visit) {
  for (; classes != 0; classes &= classes - 1) visit(static_cast<std::size_t>(std::countr_zero(classes)));
}

}  // namespace carom
