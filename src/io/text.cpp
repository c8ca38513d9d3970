#include "io/text.hpp"

#include <fast_float/fast_float.h>

#include <cmath>
#include <locale>
#include <nlohmann/json.hpp>
#include <sstream>

#include "io/errors.hpp"
#include "io/json.hpp"

namespace carom::io {

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kSpaces);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpaces) + 1 - first);
}

std::string ascii_lower(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lower;
}

bool same_letters(std::string_view a, std::string_view b) {
  return a.size() == b.size() && ascii_lower(a) == ascii_lower(b);
}

std::string mended_utf8(std::string_view bytes) {
  const std::string quoted = nlohmann::json(bytes).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return std::get<std::string>(parse_json(quoted).value);
}

std::string checked_utf8(std::string_view bytes) {
  try {
    static_cast<void>(nlohmann::json(bytes).dump());
  } catch (const nlohmann::json::type_error&) {
    fail(in_quotes(bytes) + " is not UTF-8; save the file as UTF-8");
  }
  return std::string(bytes);
}

std::optional<double> number_in(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double number = 0;
  const char* const end = text.data() + text.size();
  // What is too small for a double is 0, which later versions of the library also call out of range.
  if (text.empty() || fast_float::from_chars(text.data(), end, number).ptr != end) return std::nullopt;
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

std::optional<bool> truth_in(std::string_view text) {
  text = trimmed(text);
  if (same_letters(text, "true") || same_letters(text, "yes") || text == "1") return true;
  if (same_letters(text, "false") || same_letters(text, "no") || text == "0") return false;
  return std::nullopt;
}

std::string text_of_number(double number, int digits) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(digits);
  text << number;
  return text.str();
}

}  // namespace carom::io
