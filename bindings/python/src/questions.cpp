#include "questions.hpp"

namespace carom::python {

Asking::Asking(py::handle given) {
  if (given.is_none()) return;
  if (!py::isinstance(given, python_class("QueryFilter"))) raise_wrong_value(py::str("filter"), given);
  const auto take = [&](auto& member, const char* name) { assign(member, py::str(name), given.attr(name)); };
  take(filter_.category, "category"), take(filter_.collides_with, "collides_with");
  take(filter_.hit_sensors, "hit_sensors"), take(filter_.tolerance, "tolerance");
  take(filter_.skip_started_inside, "skip_started_inside"), take(filter_.skip_back_faces, "skip_back_faces");
  std::string role;
  take(role, "role");
  if (role != "solid" && role != "opaque" && role != "trigger") {
    raise("InvalidArgumentError", "the role is '" + role + "', and not 'solid', 'opaque' or 'trigger'");
  }
  filter_.role = role == "solid" ? Role::solid : role == "opaque" ? Role::opaque : Role::trigger;
  const auto take_items = [&]<class T>(Items<T>& items, const char* name) {
    const py::object listed = given.attr(name);
    // Most filters leave them empty, and making an array costs more than many a query.
    if (!PyTuple_Check(listed.ptr()) || PyTuple_GET_SIZE(listed.ptr()) > 0) items = Items<T>(listed);
    return items.span;
  };
  filter_.ignore = take_items(ignored_, "ignore");
  filter_.skip_tags = take_items(skip_tags_, "skip_tags"), filter_.only_tags = take_items(only_tags_, "only_tags");
  accept_ = given.attr("accept");
  if (accept_.is_none()) return;
  filter_.accept = [this](BodyId id, std::uint64_t user_data) { return callbacks_.call(accept_, id, user_data); };
}

}  // namespace carom::python
