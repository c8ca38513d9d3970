// JSON text to a tree. The tree is our own so that it keeps repeated keys for the readers to report.
#pragma once
#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace carom::io {

inline constexpr std::size_t kMaxJsonValues = 20'000'000;

struct JsonMember;

struct Json {
  using Array = std::vector<Json>;
  /// In the file's order.
  using Object = std::vector<JsonMember>;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&value);
  }

  /// The first member called `key`; null if there is none or this is no object.
  const Json* find(std::string_view key) const;

  std::variant<std::monostate, bool, double, std::string, Array, Object> value;
};

struct JsonMember {
  std::string key;
  Json value;
};

/// Takes UTF-8, with or without a byte-order mark, and allows comments.
Json parse_json(std::string_view text);

}  // namespace carom::io
