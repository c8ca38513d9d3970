// Reads an editor's file. Unlike a scene's Fields it ignores unknown keys, takes null for absent, and takes numbers
// and truths written as text, which is all that XML has.
#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "io/errors.hpp"
#include "io/json.hpp"

namespace carom::io {

inline constexpr std::int64_t kMaxMapNumber = 1'000'000'000;

/// No larger in magnitude than kMaxMapNumber.
double map_number(const Json& json);
std::int64_t map_integer(const Json& json, std::int64_t least, std::int64_t most);
/// Any value but an array or an object.
std::string map_text(const Json& json);

class Node {
 public:
  explicit Node(const Json& object);

  /// Null if absent.
  const Json* find(std::string_view key) const;
  bool has(std::string_view key) const { return find(key) != nullptr; }
  const Json& required(std::string_view key) const;

  // With no `otherwise`, the key must be there.
  double number(std::string_view key, std::optional<double> otherwise = {}) const;
  std::int64_t integer(std::string_view key, std::int64_t least, std::int64_t most,
                       std::optional<std::int64_t> otherwise = {}) const;
  /// From 0 to kMaxMapNumber.
  int count(std::string_view key, std::optional<int> otherwise = {}) const;
  std::uint32_t id(std::string_view key, std::optional<std::uint32_t> otherwise = {}) const;
  bool flag(std::string_view key, bool otherwise) const;

  // These are empty if the key is absent.
  std::string text(std::string_view key) const;
  /// Trimmed and in lower case.
  std::string word(std::string_view key) const;
  const Json::Array& list(std::string_view key) const;
  Node child(std::string_view key) const;

 private:
  const Json* object_;
};

}  // namespace carom::io
