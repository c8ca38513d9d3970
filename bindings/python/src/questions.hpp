// Filters, and questions with any number of answers.
#pragma once
#include "handles.hpp"

namespace carom::python {

/// A QueryFilter from Python, or the default for None. Make it before the Use, since reading it may run any code.
class Asking {
 public:
  Asking() = default;
  explicit Asking(py::handle given);
  Asking(const Asking&) = delete;

  /// Runs ask(filter) without the GIL, and raises what it or the filter's callback did.
  template <class Ask>
  auto operator()(const Ask& ask) {
    auto result = without_gil([&] { return ask(filter_); });
    callbacks_.rethrow();
    return must(std::move(result));
  }

  /// Runs ask(room, filter), which returns how many there are, until they fit.
  template <class Answer, class Ask>
  std::vector<Answer> all(const Ask& ask, std::size_t guess = 16) {
    for (std::vector<Answer> answers(guess);;) {
      const std::size_t total = (*this)([&](const QueryFilter& filter) { return ask(std::span(answers), filter); });
      const bool fitted = total <= answers.size();
      answers.resize(total);
      if (fitted) return answers;
    }
  }

  /// The answers to `count` questions in one array, and where each question's start, and the last one's end.
  template <class Answer, class AskMany, class AskOne>
  py::tuple all_of_each(std::size_t count, const AskMany& ask_many, const AskOne& ask_one, std::size_t share = 4) {
    if (share > 0 && count > SIZE_MAX / share) throw std::bad_alloc();
    std::vector<Answer> shares(count * share), answers;
    std::vector<std::size_t> totals(count);
    (*this)([&](const QueryFilter& filter) { return ask_many(std::span(shares), std::span(totals), filter); });
    std::vector<std::int64_t> starts{0};
    for (std::size_t i = 0; i < count; ++i) {
      if (totals[i] <= share) {
        answers.insert(answers.end(), shares.data() + i * share, shares.data() + i * share + totals[i]);
      } else {
        const auto more = all<Answer>([&](auto room, auto& filter) { return ask_one(i, room, filter); }, totals[i]);
        answers.insert(answers.end(), more.begin(), more.end());
      }
      starts.push_back(static_cast<std::int64_t>(answers.size()));
    }
    return py::make_tuple(array_from(answers), array_from(starts));
  }

  /// For a batch with one answer for each question.
  template <class Answer, class Ask>
  std::vector<Answer> one_each(std::size_t count, const Ask& ask) {
    std::vector<Answer> answers(count);
    (*this)([&](const QueryFilter& filter) { return ask(std::span(answers), filter); });
    return answers;
  }

 private:
  QueryFilter filter_;
  Items<BodyId> ignored_;
  Items<std::uint32_t> skip_tags_, only_tags_;
  py::object accept_;
  Callbacks callbacks_;
};

/// For a call that takes no filter.
template <class Answer, class Ask>
std::vector<Answer> all_from(const Ask& ask, std::size_t guess = 16) {
  return Asking().all<Answer>([&](std::span<Answer> room, const QueryFilter&) { return ask(room); }, guess);
}

}  // namespace carom::python
