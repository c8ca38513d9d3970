#pragma once
#include "narrowphase/casting.hpp"
#include "world/state.hpp"

namespace carom {

/// Checks the filter, and brings the index up to date. It comes before any Finder.
Status prepare_query(const detail::WorldState& world, const QueryFilter& filter);

/// A world as one query sees it: through a filter, and perhaps from one of its own bodies.
class Finder {
 public:
  Finder(const detail::WorldState& state, const QueryFilter& query_filter, BodyId self = {})
      : world(state), bodies(state.bodies), filter(query_filter), self_(self) {}

  bool admits(std::uint32_t i) const {
    const bool only_bits_matter =
        !(bodies.flags[i] & flag::kFiltered) && self_.generation == 0 && filter.ignore.empty() && !filter.accept;
    return only_bits_matter ? filter.category != 0 && (filter.collides_with & 1) != 0 : passes_every_test(i);
  }
  bool is_sensor(std::uint32_t i) const { return (bodies.flags[i] & flag::kSensor) != 0; }
  /// Whether a cast can hit it.
  bool blocks(std::uint32_t i) const { return (filter.hit_sensors || !is_sensor(i)) && admits(i); }
  bool is_plain(std::uint32_t i) const { return !(bodies.flags[i] & flag::kNotPlain); }

  /// A plain body's shape is made in `spare`.
  Placed placed(std::uint32_t i, Vec2 viewpoint, Shape& spare) const {
    return {bodies.shape(i, spare), Frame::of(bodies.pose(i), viewpoint), filter.role};
  }
  Target target(std::uint32_t i, Vec2 viewpoint, Shape& spare) const {
    return {placed(i, viewpoint, spare), one_way_of(bodies, i)};
  }

  /// Calls visit(body) on at least those whose bounds touch `region`, admitted or not.
  template <class Visit>
  void for_each_near(const Rect& region, const Visit& visit) const {
    world.query_index.along({region, {0, 0}}, [&](std::uint32_t i) { return visit(i), 1.0f; });
  }

  /// The filter's, or else the default for a shape with these bounds.
  double tolerance(const Rect& bounds, Vec2 viewpoint, Point by) const {
    const double usual = default_tolerance(bounds, viewpoint, by);
    // Below a millionth of the default lies the rounding of the arithmetic itself.
    return filter.tolerance ? std::max<double>(*filter.tolerance, 1e-6 * usual) : usual;
  }

  const detail::WorldState& world;
  const Bodies& bodies;
  const QueryFilter& filter;

 private:
  bool passes_every_test(std::uint32_t i) const;

  BodyId self_;
};

/// Answers a batch of `count` questions on the world's threads.
template <class Answer>
Status answer_all(detail::WorldState& world, std::size_t count, const Answer& answer) {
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
