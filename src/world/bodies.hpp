// The bodies of a world, an array for each field. It checks nothing: its callers do, and reserve before they change.
#pragma once
#include <atomic>

#include "base/extent.hpp"
#include "base/memory.hpp"
#include "carom/body.hpp"
#include "narrowphase/placed.hpp"
#include "world/body_flags.hpp"
#include "world/change_log.hpp"
#include "world/discs.hpp"

namespace carom {

/// What the inner loops seldom read.
struct BodyDetails {
  /// In a free slot, the next free one.
  std::uint64_t user_data;
  Filter filter;
  Group group;
  bool enabled;
  bool ignores_some;
  bool one_way;
  bool bullet;

  friend bool operator==(const BodyDetails&, const BodyDetails&) = default;
};

/// For a shape that lies well off its origin.
struct Anchor {
  Vec2 position;
  /// Of the bounds' centre.
  Vec2 offset;
  Vec2 half;
};

/// For one-way bodies and bullets.
struct Extras {
  Vec2 one_way;
  /// Where a bullet stood at the last detect.
  Vec2 trail_start;
};

/// The arrays that only some bodies need. A world of plain bodies has none.
struct Needs {
  bool shapes = false;
  bool anchors = false;
  bool extras = false;

  void add(const Shape& shape, Rotation angle);
};

class Bodies {
 public:
  explicit Bodies(Allocator* allocator);

  std::size_t size() const { return size_; }
  std::size_t slots() const { return extents.size(); }
  /// The slots that there would be after adding so many bodies.
  std::size_t slots_after(std::size_t more) const { return slots() + more - std::min(more, free_count_); }
  /// Generations are odd while a slot is in use.
  bool contains(BodyId id) const {
    return id.index < slots() && generations[id.index] == id.generation && id.generation % 2 == 1;
  }
  bool in_use(std::uint32_t i) const { return generations[i] % 2 == 1; }
  bool active(std::uint32_t i) const { return !(flags[i] & flag::kInactive); }
  BodyId id(std::uint32_t i) const { return {i, generations[i]}; }
  bool has_shapes() const { return has_.shapes; }
  bool has_anchors() const { return has_.anchors; }

  Vec2 position(std::uint32_t i) const {
    return flags[i] & flag::kAnchored ? anchors[i].position : Vec2{extents[i].x, extents[i].y};
  }
  Pose pose(std::uint32_t i) const { return {position(i), flags[i] % 4 == flag::kSprite ? Rotation() : angles[i]}; }
  /// Plain shapes are not stored: one is made in `spare`.
  const Shape& shape(std::uint32_t i, Shape& spare) const;
  Plain plain(std::uint32_t i) const { return {extents[i], (flags[i] & flag::kKind) == flag::kCircle}; }
  Body body(std::uint32_t i) const;

  [[nodiscard]] bool reserve(std::size_t more, Needs needs);
  BodyId add(const Body& body, bool group_enabled);
  void remove(std::uint32_t i);
  /// Every body then counts as changed. The change logs are not made to grow.
  void copy_from(const Bodies& other, Copier& copy);

  void move(std::uint32_t i, Vec2 to) {
    if (position(i) == to) return;
    place(i, to);
    touch(i);
  }
  /// Moves bodies without noting it, for when all_touched(). Threads may each move different bodies.
  void place(std::span<const BodyId> ids, const Vec2* positions);
  void reshape(std::uint32_t i, const Shape& shape, Rotation angle);
  void set_flag(std::uint32_t i, std::uint8_t bit, bool on) {
    flags[i] = static_cast<std::uint8_t>(on ? flags[i] | bit : flags[i] & ~bit);
  }
  /// Brings the flags and the clan into line with the details.
  void refresh(std::uint32_t i, bool group_enabled);
  void touch(std::uint32_t i) {
    since_detect.mark(i);
    since_query.mark(i);
    query_index_is_stale.store(true, std::memory_order_relaxed);
  }
  void touch_all() {
    since_detect.mark_all();
    since_query.mark_all();
    query_index_is_stale.store(true, std::memory_order_relaxed);
  }
  bool all_touched() const { return since_detect.all() && since_query.all(); }
  const TileMap* map(std::uint32_t i) const {
    return (flags[i] & flag::kKind) == flag::kOther ? shapes[i].as<TileMap>() : nullptr;
  }

  /// Every active body, ascending. Nothing when out of memory.
  std::optional<std::span<const std::uint32_t>> roster();

  Array<Extent> extents;
  Array<std::uint8_t> flags;
  Array<std::uint32_t> generations;
  /// See BroadSearch.
  Array<std::uint8_t> clans;
  Array<Rotation> angles;
  Array<BodyDetails> details;
  Array<Shape> shapes;
  /// Of the bodies that are not plain.
  Array<Discs> discs;
  Array<Anchor> anchors;
  Array<Extras> extras;
  ChangeLog since_detect;
  // Queries, which are const, clear these two as they bring their index up to date.
  mutable ChangeLog since_query;
  mutable std::atomic<bool> query_index_is_stale{true};
  /// Counts each time that a body became or ceased to be a map or a bullet.
  std::uint64_t special_changes = 0;

 private:
  void place(std::uint32_t i, Vec2 position) {
    if (flags[i] & flag::kAnchored) return place_anchored(i, position);
    extents[i].x = position.x;
    extents[i].y = position.y;
  }
  void place_anchored(std::uint32_t i, Vec2 position);
  void store_shape(std::uint32_t i, const Shape& shape, const Pose& pose);

  std::size_t size_ = 0;
  std::size_t free_count_ = 0;
  std::uint32_t first_free_ = 0;
  Needs has_;
  Array<std::uint32_t> roster_;
  bool roster_is_stale_ = false;
};

/// The side from which a body blocks, as a unit vector in the world's frame; zero if from all.
inline Point one_way_of(const Bodies& bodies, std::uint32_t i) {
  if (!bodies.details[i].one_way) return {0, 0};
  return unit(Frame::of({{}, bodies.angles[i]}).rotate(widen(bodies.extras[i].one_way)));
}

}  // namespace carom
