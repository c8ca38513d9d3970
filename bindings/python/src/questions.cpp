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
  ignored_ = Items<BodyId>(py::object(given.attr("ignore")));
  filter_.ignore = ignored_.span;
  accept_ = given.attr("accept");
  if (accept_.is_none()) return;
  filter_.accept = [this](BodyId id, std::uint64_t user_data) { return callbacks_.call(accept_, id, user_data); };
}

}  // namespace carom::python
