#include "facts.hpp"

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "output.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

/// Its numbers are floats, so that each is printed with no more digits than a float needs.
using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

Json json_of(const Fact& fact) {
  switch (fact.kind) {
    case Fact::Kind::absent:
      break;
    case Fact::Kind::flag:
      return fact.count != 0;
    case Fact::Kind::count:
      return fact.count;
    case Fact::Kind::number:
      if (std::abs(fact.number) < 1e9f && fact.number == std::floor(fact.number)) return static_cast<int>(fact.number);
      return fact.number;
    case Fact::Kind::word:
      return fact.word;
    case Fact::Kind::tuple:
    case Fact::Kind::array: {
      Json::array_t array;
      array.reserve(fact.items.size());
      for (const Fact& item : fact.items) array.push_back(json_of(item));
      return array;
    }
    case Fact::Kind::object: {
      Json::object_t object;
      object.reserve(fact.items.size());
      for (const Fact& item : fact.items) object.emplace_back(item.key, json_of(item));
      return object;
    }
  }
  return nullptr;
}

Fact numbers_fact(std::string_view key, std::initializer_list<float> numbers) {
  Fact fact{std::string(key), Fact::Kind::tuple};
  fact.items.reserve(numbers.size());
  for (const float value : numbers) fact.items.push_back(number_fact("", value));
  return fact;
}

}  // namespace

std::string Fact::text() const {
  if (kind == Kind::word) return printable(word);
  if (!word.empty()) return word;
  if (kind == Kind::flag) return count != 0 ? "yes" : "no";
  if (kind == Kind::count) return std::to_string(count);
  if (kind == Kind::number) return exact_text(number);
  if (items.empty()) return "none";
  std::string joined;
  for (const Fact& item : items) {
    if (&item != items.data()) joined += kind == Kind::array && item.kind == Kind::object ? "; " : ", ";
    joined += kind == Kind::object ? printable(item.key) + " " + item.text() : item.text();
  }
  return kind == Kind::tuple ? "[" + joined + "]" : joined;
}

// The library puts spaces only into text that it spreads over lines, so the lines are joined again.
std::string Fact::json() const {
  std::string line;
  for (const char c : json_of(*this).dump(0, ' ', false, Json::error_handler_t::replace)) {
    if (c != '\n' || line.back() == ',') line += c == '\n' ? ' ' : c;
  }
  return line;
}

Fact absent_fact(std::string_view key) { return {std::string(key)}; }

Fact flag_fact(std::string_view key, bool flag) { return {std::string(key), Fact::Kind::flag, flag ? 1 : 0}; }

Fact number_fact(std::string_view key, float number) { return {std::string(key), Fact::Kind::number, 0, number}; }

Fact vector_fact(std::string_view key, Vec2 vector) { return numbers_fact(key, {vector.x, vector.y}); }

Fact vector_fact(std::string_view key, Vec3 vector) { return numbers_fact(key, {vector.x, vector.y, vector.z}); }

Fact cell_fact(std::string_view key, std::initializer_list<int> coordinates) {
  Fact fact{std::string(key), Fact::Kind::tuple};
  for (const int coordinate : coordinates) fact.items.push_back(count_fact("", coordinate));
  return fact;
}

Fact bounds_fact(std::string_view key, const std::optional<Bounds>& bounds) {
  return bounds ? numbers_fact(key, {bounds->min.x, bounds->min.y, bounds->max.x, bounds->max.y}) : absent_fact(key);
}

Fact bounds_fact(std::string_view key, const std::optional<Bounds3>& bounds) {
  if (!bounds) return absent_fact(key);
  return numbers_fact(key, {bounds->min.x, bounds->min.y, bounds->min.z, bounds->max.x, bounds->max.y, bounds->max.z});
}

Fact word_fact(std::string_view key, std::string_view word) {
  return {.key = std::string(key), .kind = Fact::Kind::word, .word = std::string(word)};
}

Fact list_fact(std::string_view key, const std::vector<std::string>& words) {
  std::vector<Fact> items;
  items.reserve(words.size());
  for (const std::string& word : words) items.push_back(word_fact("", word));
  return array_fact(key, std::move(items));
}

Fact array_fact(std::string_view key, std::vector<Fact> items) {
  return {.key = std::string(key), .kind = Fact::Kind::array, .items = std::move(items)};
}

Fact nested_fact(std::string_view key, std::vector<Fact> facts) {
  return {.key = std::string(key), .kind = Fact::Kind::object, .items = std::move(facts)};
}

void append(std::vector<Fact>& facts, std::vector<Fact> more) {
  for (Fact& fact : more) facts.push_back(std::move(fact));
}

void print_facts(const std::vector<Fact>& facts, bool json) {
  if (json) return print(nested_fact("", facts).json() + "\n");
  print_table(facts.size(), [&](std::size_t i) { return Row{facts[i].key, facts[i].text()}; });
}

void print_json_lists(std::initializer_list<LongList> lists) {
  for (const LongList& list : lists) {
    print((&list == lists.begin() ? "{" : ", ") + word_fact("", list.key).json() + ": [");
    for (std::size_t i = 0; i < list.size; ++i) print((i == 0 ? "\n  " : ",\n  ") + list.item_at(i).json());
    print(list.size == 0 ? "]" : "\n]");
  }
  print("}\n");
}

}  // namespace carom::cli
