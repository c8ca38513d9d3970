#include "facts.hpp"

#include <utility>

#include "output.hpp"
#include "text.hpp"

namespace carom::cli {
namespace {

Fact numbers_fact(std::string_view key, std::initializer_list<float> numbers) {
  std::string text;
  for (const float number : numbers) text += (text.empty() ? "[" : ", ") + exact_text(number);
  return {key, text + "]", text + "]"};
}

}  // namespace

Fact absent_fact(std::string_view key) { return {key, "none", "null"}; }

Fact flag_fact(std::string_view key, bool flag) { return {key, flag ? "yes" : "no", flag ? "true" : "false"}; }

Fact number_fact(std::string_view key, float number) { return {key, exact_text(number), exact_text(number)}; }

Fact vector_fact(std::string_view key, Vec2 vector) { return {key, exact_text(vector), exact_text(vector)}; }

Fact vector_fact(std::string_view key, Vec3 vector) { return {key, exact_text(vector), exact_text(vector)}; }

Fact bounds_fact(std::string_view key, const std::optional<Bounds>& bounds) {
  return bounds ? numbers_fact(key, {bounds->min.x, bounds->min.y, bounds->max.x, bounds->max.y}) : absent_fact(key);
}

Fact bounds_fact(std::string_view key, const std::optional<Bounds3>& bounds) {
  if (!bounds) return absent_fact(key);
  return numbers_fact(key, {bounds->min.x, bounds->min.y, bounds->min.z, bounds->max.x, bounds->max.y, bounds->max.z});
}

Fact word_fact(std::string_view key, const std::string& word) { return {key, printable(word), json_string(word)}; }

Fact list_fact(std::string_view key, const std::vector<std::string>& words) {
  std::vector<Fact> items;
  items.reserve(words.size());
  for (const std::string& word : words) items.push_back(word_fact("", word));
  return array_fact(key, items);
}

Fact array_fact(std::string_view key, const std::vector<Fact>& items) {
  std::string text;
  std::string json;
  for (const Fact& item : items) {
    const char* separator = json.empty() ? "" : ", ";
    text += separator + item.text;
    json += separator + item.json;
  }
  return {key, items.empty() ? "none" : text, "[" + json + "]"};
}

Fact nested_fact(std::string_view key, const std::vector<Fact>& facts) {
  std::string text;
  std::vector<std::pair<std::string_view, std::string>> members;
  for (const Fact& fact : facts) {
    text += (text.empty() ? "" : ", ") + printable(fact.key) + " " + fact.text;
    members.emplace_back(fact.key, fact.json);
  }
  return {key, facts.empty() ? "none" : text, json_object(members)};
}

void print_facts(const std::vector<Fact>& facts, bool json) {
  if (json) {
    print(nested_fact("", facts).json + "\n");
  } else {
    print_table(facts.size(), [&](std::size_t i) { return Row{std::string(facts[i].key), facts[i].text}; });
  }
}

}  // namespace carom::cli
