#pragma once
#include <cmath>
#include <nlohmann/json.hpp>

#include "tool.hpp"

namespace carom::test {

/// Whether `found` has all that `wanted` has, with numbers near enough.
inline bool holds(const nlohmann::json& found, const nlohmann::json& wanted, double tolerance) {
  if (wanted.is_number()) return found.is_number() && std::abs(found.get<double>() - wanted.get<double>()) <= tolerance;
  if (!wanted.is_structured() || found.type() != wanted.type()) return found == wanted;
  if (wanted.is_array() && found.size() != wanted.size()) return false;
  std::size_t index = 0;
  for (auto item = wanted.begin(); item != wanted.end(); ++item, ++index) {
    if (wanted.is_object() && !found.contains(item.key())) return false;
    if (!holds(wanted.is_array() ? found[index] : found[item.key()], *item, tolerance)) return false;
  }
  return true;
}

inline void expect_output(const Outcome& outcome, const std::string& wanted, double tolerance = 1e-3) {
  ASSERT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_TRUE(holds(nlohmann::json::parse(outcome.out), nlohmann::json::parse(wanted), tolerance)) << wanted << "\n"
                                                                                                   << outcome.out;
}

}  // namespace carom::test
