#pragma once
#include "carom/world.hpp"
#include "world/2d/bodies.hpp"

namespace carom {

/// Keeps track of which bodies touch which trigger tiles, and tells what has changed.
class Triggers {
 public:
  explicit Triggers(Allocator* allocator)
      : entered(allocator),
        exited(allocator),
        inside_(allocator),
        next_(allocator),
        suspects_(allocator),
        is_inside_(allocator) {}

  /// Works out the events. When out of memory it returns false.
  [[nodiscard]] bool prepare(detail::WorldState& world);
  /// Makes what prepare() found the past.
  void commit() {
    inside_.swap(next_);
    is_current_ = true;
  }
  /// For a detect that asked for no events, and so leaves changes unseen.
  void skip() { is_current_ = false; }
  /// Keeps what the body's exit events will need.
  void note_removal(BodyId id, std::uint64_t user_data);
  void clear() {
    entered.clear();
    exited.clear();
  }
  void copy_from(const Triggers& other, Copier& copy) {
    copy(entered, other.entered), copy(exited, other.exited), copy(inside_, other.inside_);
    copy(is_current_, other.is_current_);
  }

  Array<TriggerEvent> entered, exited;

 private:
  /// Lists the bodies whose triggers may have changed, ascending. False if that could be any.
  bool list_suspects(const detail::WorldState& world);
  bool find_inside(detail::WorldState& world);

  /// In the order of the events.
  Array<TriggerEvent> inside_, next_;
  Array<std::uint32_t> suspects_;
  /// For each suspect.
  Array<std::uint8_t> is_inside_;
  /// Whether inside_ is right for all but the bodies that have changed since the last detect.
  bool is_current_ = false;
};

}  // namespace carom
