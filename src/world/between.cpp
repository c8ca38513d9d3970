#include "carom/between.hpp"

#include "world/common_state.hpp"
#include "world/contacts.hpp"

namespace carom {
namespace {

Event turned_round(Event event) {
  std::swap(event.a, event.b), std::swap(event.user_data_a, event.user_data_b);
  std::swap(event.category_a, event.category_b);
  return event;
}

Categories categories_in(const BodyTable& /*bodies*/, const Event& event) {
  return {event.category_a, event.category_b};
}

// A body that has been removed is in no category.
template <class AnyContact>
Categories categories_in(const BodyTable& bodies, const AnyContact& contact) {
  if (!bodies.contains(contact.a) || !bodies.contains(contact.b)) return {0, 0};
  return {bodies.details[contact.a.index].filter.category, bodies.details[contact.b.index].filter.category};
}

}  // namespace

template <class Record>
Record detail::seek_between(const WorldBase& world, std::uint32_t first, std::uint32_t second,
                            std::span<const Record>& rest) {
  for (; !rest.empty(); rest = rest.subspan(1)) {
    const Categories of = categories_in(state_of(world)->table, rest.front());
    if ((of.a & first) && (of.b & second)) return rest.front();
    if ((of.b & first) && (of.a & second)) return turned_round(rest.front());
  }
  return {};
}

Between<Event> WorldBase::begin_events_between(std::uint32_t first, std::uint32_t second) const {
  return {*this, first, second, begin_events()};
}

Between<Event> WorldBase::end_events_between(std::uint32_t first, std::uint32_t second) const {
  return {*this, first, second, end_events()};
}

Result<std::size_t> WorldBase::begin_events_between(std::uint32_t first, std::uint32_t second,
                                                    std::span<Event> out) const {
  return with_state(
      *this, [&](CommonRecords&) -> Result<std::size_t> { return begin_events_between(first, second).copy_to(out); });
}

Result<std::size_t> WorldBase::end_events_between(std::uint32_t first, std::uint32_t second,
                                                  std::span<Event> out) const {
  return with_state(
      *this, [&](CommonRecords&) -> Result<std::size_t> { return end_events_between(first, second).copy_to(out); });
}

template Event detail::seek_between(const WorldBase&, std::uint32_t, std::uint32_t, std::span<const Event>&);
template Contact detail::seek_between(const WorldBase&, std::uint32_t, std::uint32_t, std::span<const Contact>&);
template Contact3 detail::seek_between(const WorldBase&, std::uint32_t, std::uint32_t, std::span<const Contact3>&);

}  // namespace carom
