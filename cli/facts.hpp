// What the tool prints: a tree of named values, shown as text for people or as JSON.
#pragma once
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "carom/geometry.hpp"
#include "carom/geometry3.hpp"

namespace carom::cli {

struct Fact {
  /// A tuple is an array whose text has brackets.
  enum class Kind : std::uint8_t { absent, flag, count, number, word, tuple, array, object };

  /// For people.
  std::string text() const;
  /// On one line.
  std::string json() const;

  std::string key;
  Kind kind = Kind::absent;
  /// Also a flag.
  std::int64_t count = 0;
  float number = 0;
  /// Of a word. For any other kind it takes the place of the text, unless it is empty.
  std::string word{};
  std::vector<Fact> items{};
};

template <class Integer>
Fact count_fact(std::string_view key, Integer count) {
  return {std::string(key), Fact::Kind::count, static_cast<std::int64_t>(count)};
}

Fact absent_fact(std::string_view key);
Fact flag_fact(std::string_view key, bool flag);
Fact number_fact(std::string_view key, float number);
Fact vector_fact(std::string_view key, Vec2 vector);
Fact vector_fact(std::string_view key, Vec3 vector);
Fact cell_fact(std::string_view key, std::initializer_list<int> coordinates);
Fact bounds_fact(std::string_view key, const std::optional<Bounds>& bounds);
Fact bounds_fact(std::string_view key, const std::optional<Bounds3>& bounds);
Fact word_fact(std::string_view key, std::string_view word);
Fact list_fact(std::string_view key, const std::vector<std::string>& words);
/// The items' own keys are not shown.
Fact array_fact(std::string_view key, std::vector<Fact> items);
Fact nested_fact(std::string_view key, std::vector<Fact> facts);

void append(std::vector<Fact>& facts, std::vector<Fact> more);
void print_facts(const std::vector<Fact>& facts, bool json);

/// An array that may be too long to hold.
struct LongList {
  std::string_view key;
  std::size_t size;
  std::function<Fact(std::size_t)> item_at;
};

/// One JSON object of these arrays, with a line for each item.
void print_json_lists(std::initializer_list<LongList> lists);

}  // namespace carom::cli
