#include "io/map/node.hpp"

#include <cmath>
#include <limits>

#include "io/json_fields.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

std::optional<double> number_of(const Json& json) {
  if (const auto* number = json.as<double>()) return *number;
  const auto* text = json.as<std::string>();
  return text != nullptr ? number_in(*text) : std::nullopt;
}

template <class Read>
decltype(auto) read_key(const Node& node, std::string_view key, const Read& read) {
  const Json& value = node.required(key);
  return within([&] { return in_quotes(key); }, [&]() -> decltype(auto) { return read(value); });
}

}  // namespace

double map_number(const Json& json) {
  const std::optional<double> number = number_of(json);
  if (!number || std::abs(*number) > kMaxMapNumber) fail_expecting("a number from -1e9 to 1e9", json);
  return *number;
}

std::int64_t map_integer(const Json& json, std::int64_t least, std::int64_t most) {
  const std::optional<double> number = number_of(json);
  return number ? read_integer(Json{*number}, least, most) : read_integer(json, least, most);
}

std::string map_text(const Json& json) {
  if (const auto* number = json.as<double>()) return text_of_number(*number);
  if (const auto* truth = json.as<bool>()) return *truth ? "true" : "false";
  return json.as<std::monostate>() != nullptr ? "" : read_string(json);
}

Node::Node(const Json& object) : object_(&object) { read_object(object); }

const Json* Node::find(std::string_view key) const {
  const Json* value = object_->find(key);
  return value != nullptr && value->as<std::monostate>() == nullptr ? value : nullptr;
}

const Json& Node::required(std::string_view key) const {
  const Json* value = find(key);
  if (value == nullptr) fail(in_quotes(key) + " is missing");
  return *value;
}

double Node::number(std::string_view key, std::optional<double> otherwise) const {
  return otherwise && !has(key) ? *otherwise : read_key(*this, key, map_number);
}

std::int64_t Node::integer(std::string_view key, std::int64_t least, std::int64_t most,
                           std::optional<std::int64_t> otherwise) const {
  if (otherwise && !has(key)) return *otherwise;
  return read_key(*this, key, [&](const Json& json) { return map_integer(json, least, most); });
}

int Node::count(std::string_view key, std::optional<int> otherwise) const {
  return static_cast<int>(integer(key, 0, kMaxMapNumber, otherwise));
}

std::uint32_t Node::id(std::string_view key, std::optional<std::uint32_t> otherwise) const {
  return static_cast<std::uint32_t>(integer(key, 0, std::numeric_limits<std::uint32_t>::max(), otherwise));
}

bool Node::flag(std::string_view key, bool otherwise) const {
  if (!has(key)) return otherwise;
  return read_key(*this, key, [](const Json& json) {
    const std::optional<bool> truth = truth_in(map_text(json));
    if (!truth) fail_expecting("true or false", json);
    return *truth;
  });
}

std::string Node::text(std::string_view key) const { return has(key) ? read_key(*this, key, map_text) : ""; }

std::string Node::word(std::string_view key) const { return ascii_lower(trimmed(text(key))); }

const Json::Array& Node::list(std::string_view key) const {
  static const Json::Array kNone;
  return has(key) ? read_key(*this, key, read_array) : kNone;
}

Node Node::child(std::string_view key) const {
  static const Json kNone{Json::Object{}};
  return has(key) ? read_key(*this, key, [](const Json& json) { return Node(json); }) : Node(kNone);
}

}  // namespace carom::io
