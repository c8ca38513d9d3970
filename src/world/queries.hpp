// What the queries of 2D and 3D worlds have in common.
#pragma once
#include "base/checks.hpp"
#include "carom/query.hpp"
#include "world/common_state.hpp"

namespace carom {

Status check(const QueryFilter& filter);

/// Checks the filter, and brings the world's index up to date. It comes before any search.
template <class State>
Status prepare_query(const State& world, const QueryFilter& filter) {
  CAROM_TRY(check(filter));
  std::atomic<bool>& is_stale = world.bodies.query_index_is_stale;
  if (!is_stale.load(std::memory_order_acquire)) return {};
  const std::lock_guard lock(world.upkeep);
  if (is_stale.load(std::memory_order_relaxed) && !world.query_index.update(world.bodies, world.bodies.extents.data()))
    return out_of_memory();
  is_stale.store(false, std::memory_order_release);
  return {};
}

/// Which bodies one query may find: through a filter, and perhaps from one of the world's own bodies.
class Admission {
 public:
  Admission(const BodyTable& table, const IgnoredPairs& ignored, const QueryFilter& query_filter, BodyId self)
      : filter(query_filter), table_(table), ignored_(ignored), self_(self) {}

  bool admits(std::uint32_t i) const {
    return (!(table_.flags[i] & flag::kFiltered) && admits_all_unfiltered()) || passes_every_test(i);
  }
  bool admits_all_unfiltered() const {
    return self_.generation == 0 && filter.ignore.empty() && !filter.accept &&
           filters_meet({filter.category, filter.collides_with}, {});
  }
  bool is_sensor(std::uint32_t i) const { return (table_.flags[i] & flag::kSensor) != 0; }
  /// Whether a cast can hit it.
  bool blocks(std::uint32_t i) const { return (filter.hit_sensors || !is_sensor(i)) && admits(i); }
  bool is_plain(std::uint32_t i) const { return !(table_.flags[i] & flag::kNotPlain); }

  const QueryFilter& filter;

 private:
  bool passes_every_test(std::uint32_t i) const;

  const BodyTable& table_;
  const IgnoredPairs& ignored_;
  BodyId self_;
};

/// How far to search for hits that could tie with one at `fraction`.
inline float limit_after(float fraction) { return std::min(1.0f, fraction + 1e-6f); }

template <class AnySegment>
Status check_ray(const AnySegment& ray) {
  if (is_valid(ray.from) && is_valid(ray.to)) return {};
  return is_valid(ray.from) ? check("to", ray.to) : check("from", ray.from);
}

/// Answers a batch of `count` questions on the world's threads.
template <class Answer>
Status answer_all(detail::CommonState& world, std::size_t count, const Answer& answer) {
  world.workers.for_each_range(count, 64, [&](std::size_t begin, std::size_t end, int) {
    for (std::size_t i = begin; i < end; ++i) answer(i);
  });
  return {};
}

/// The first error that check_one(question) gives, placed in the array of that name.
template <class Question, class Check>
Status check_each(const char* name, std::span<const Question> questions, std::size_t answers, const Check& check_one) {
  CAROM_TRY(check_same_length(name, questions.size(), "the answers", answers));
  for (std::size_t i = 0; i < questions.size(); ++i) {
    if (Status status = check_one(questions[i]); !status) return at(name, i, status);
  }
  return {};
}

/// The part of `out` that belongs to question `i` of `count`.
template <class T>
std::span<T> share_of(std::span<T> out, std::size_t i, std::size_t count) {
  return out.subspan(i * (out.size() / count), out.size() / count);
}

}  // namespace carom
