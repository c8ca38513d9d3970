// Batches, as 2D and 3D share them. One of a single item takes the C++ call for one, which allocates nothing.
#pragma once
#include "capi/handles.hpp"

namespace carom::capi {

template <class Holder, class Settings, class Id>
void add_all(Holder& holder, const Settings* items, std::span<Id> ids, const char* name) {
  const auto convert = [](const Settings& settings) { return to_cpp(settings); };
  if (ids.size() != 1) return must(holder.add(convert_settings(items, ids.size(), name, convert), ids));
  ids[0] = must(holder.add(convert(settings_of(&given(items, name), name))));
}

template <class AnyWorld, class Handle>
void set_all_shapes(AnyWorld& world, std::span<const BodyId> ids, const Handle* const* shapes) {
  if (ids.size() == 1) return must(world.set_shape(ids[0], open(given(shapes, "shapes"))));
  must(world.set_shapes(ids, convert_all(shapes, ids.size(), "shapes", [](const Handle* it) { return open(it); })));
}

template <class AnyBody, class Settings, class Handle>
void give_body(const AnyBody& body, const Output<Settings>& out, Handle** shape) {
  Settings settings = to_c(body);
  settings.shape = shape ? * shape = new_handle(body.shape) : nullptr;
  out.write(settings);
}

/// Where the answers go, for questions that have any number.
template <class Answer, class Record>
struct Shares {
  /// Calls ask_one(room) or ask_all(room, totals).
  template <class AskOne, class AskAll>
  void fill(std::size_t count, const AskOne& ask_one, const AskAll& ask_all) const {
    const Answers<Answer, Record> answers(first, size, "the answers", room_for(count, each));
    const std::span<std::size_t> counts = given(totals, count, "totals");
    if (count == 1) {
      counts[0] = answers.finish(must(ask_one(answers.room())));
    } else {
      must(ask_all(answers.room(), counts));
      for (std::size_t i = 0; i < count; ++i) answers.finish(std::min(counts[i], each), i * each);
    }
  }

  /// For a call with the same name for one question and for many.
  template <class Question, class Ask>
  void fill(std::span<const Question> questions, const Ask& ask) const {
    fill(
        questions.size(), [&](std::span<Answer> room) { return ask(questions[0], room); },
        [&](std::span<Answer> room, std::span<std::size_t> counts) { return ask(questions, room, counts); });
  }

  Record* first;
  std::size_t size, each;
  std::size_t* totals;
};

template <class AnySweep, class AnyHit, class AnyWorld, class Placed, class Move, class Record>
void sweep_all(const AnyWorld& world, const Placed* shapes, std::span<const Move> moves, const QueryFilter& filter,
               Record* hits, std::size_t hit_size) {
  if (moves.size() == 1) {
    const auto [shape, pose] = open(shapes);
    return Output(hits, hit_size, "hits").write(to_c(must(world.sweep(shape, pose, moves[0], filter))));
  }
  const auto sweeps = convert_all(shapes, moves.size(), "shapes", [&](const Placed& it) {
    return AnySweep{open(it.shape), to_cpp(it.pose), moves[static_cast<std::size_t>(&it - shapes)]};
  });
  const Answers<std::optional<AnyHit>, Record> answers(hits, hit_size, "hits", moves.size());
  must(world.sweep(sweeps, answers.room(), filter));
  answers.finish();
}

template <class AnyHit, class AnyWorld, class Move, class Record>
void impact_all(const AnyWorld& world, const carom_pair* pairs, const Move* moves, std::size_t count, Record* hits,
                std::size_t hit_size) {
  const Answers<std::optional<AnyHit>, Record> answers(hits, hit_size, "hits", count);
  must(
      world.times_of_impact(to_cpp(pairs, count, "pairs"), to_cpp(moves, room_for(count, 2), "moves"), answers.room()));
  answers.finish();
}

}  // namespace carom::capi
