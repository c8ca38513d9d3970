// What the tool prints, held in both of its forms.
#pragma once
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/geometry.hpp"
#include "carom/geometry3.hpp"

namespace carom::cli {

struct Fact {
  std::string_view key;
  /// For people.
  std::string text;
  std::string json;
};

template <class Integer>
Fact count_fact(std::string_view key, Integer count) {
  return {key, std::to_string(count), std::to_string(count)};
}

Fact absent_fact(std::string_view key);
Fact flag_fact(std::string_view key, bool flag);
Fact number_fact(std::string_view key, float number);
Fact vector_fact(std::string_view key, Vec2 vector);
Fact vector_fact(std::string_view key, Vec3 vector);
Fact bounds_fact(std::string_view key, const std::optional<Bounds>& bounds);
Fact bounds_fact(std::string_view key, const std::optional<Bounds3>& bounds);
Fact word_fact(std::string_view key, const std::string& word);
Fact list_fact(std::string_view key, const std::vector<std::string>& words);
/// The items' own keys are not shown.
Fact array_fact(std::string_view key, const std::vector<Fact>& items);
Fact nested_fact(std::string_view key, const std::vector<Fact>& facts);

void print_facts(const std::vector<Fact>& facts, bool json);

}  // namespace carom::cli
