#include "io/text.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <locale>
#include <sstream>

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

std::optional<double> number_in(std::string_view text) {
  text = trimmed(text);
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  std::int64_t whole = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
  if (error == std::errc() && end == text.data() + text.size()) return static_cast<double>(whole);

  double number = 0;
#ifdef __cpp_lib_to_chars
  const auto [rest, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (fault == std::errc() && rest == text.data() + text.size()) return number;
#endif
  // Far slower, but every standard library has it, and it takes a plus sign.
  std::istringstream stream{std::string(text)};
  stream.imbue(std::locale::classic());
  if (!(stream >> number) || !stream.eof() || !std::isfinite(number)) return std::nullopt;
  return number;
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
