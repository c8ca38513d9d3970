#include "world/queries.hpp"

namespace carom {

Status check(const QueryFilter& filter) {
  if (filter.tolerance) CAROM_TRY(check_size("tolerance", *filter.tolerance));
  if (filter.role > Role::trigger) return {ErrorCode::invalid_argument, "the filter's role is not a Role"};
  return {};
}

bool Admission::passes_every_test(std::uint32_t i) const {
  const BodyDetails& details = table_.details[i];
  if (!filters_meet({filter.category, filter.collides_with}, details.filter)) return false;
  const BodyId id = table_.id(i);
  if (self_.generation != 0 &&
      (id == self_ || !ignored_.may_pair(std::min(i, self_.index), std::max(i, self_.index), table_))) {
    return false;
  }
  return std::find(filter.ignore.begin(), filter.ignore.end(), id) == filter.ignore.end() &&
         (!filter.accept || filter.accept(id, details.user_data));
}

}  // namespace carom
