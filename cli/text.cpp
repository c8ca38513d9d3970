#include "text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "output.hpp"

namespace carom::cli {
namespace {

template <class... Arguments>
std::string to_text(Arguments... arguments) {
  // Room for any double in fixed notation.
  std::array<char, 400> buffer;
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), arguments...).ptr};
}

std::size_t character_count(std::string_view utf8) {
  return static_cast<std::size_t>(
      std::count_if(utf8.begin(), utf8.end(), [](char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; }));
}

}  // namespace

std::string exact_text(float number) {
  if (number == 0) return "0";
  const bool everyday = std::abs(number) >= 1e-4f && std::abs(number) < 1e9f;
  return everyday ? to_text(number, std::chars_format::fixed) : to_text(number);
}

std::string fixed_text(double number, int decimals) { return to_text(number, std::chars_format::fixed, decimals); }

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return std::to_string(count) + " " + std::string(count == 1 ? one : many);
}

std::string printable(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto code = static_cast<unsigned char>(text[i]);
    const bool high_control = code == 0xC2 && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
    if (high_control) code = static_cast<unsigned char>(text[++i]);
    if (high_control || code < 0x20 || code == 0x7F) {
      result += {'\\', 'x', kHex[code >> 4], kHex[code & 15]};
    } else {
      result += text[i];
    }
  }
  return result;
}

std::string in_quotes(std::string_view text) {
  std::size_t shown = std::min<std::size_t>(text.size(), 100);
  // Never cut inside a UTF-8 character.
  while (shown > 0 && shown < text.size() && (static_cast<unsigned char>(text[shown]) & 0xC0) == 0x80) --shown;
  return '"' + std::string(text.substr(0, shown)) + (shown < text.size() ? "...\"" : "\"");
}

void print_table(std::size_t row_count, const std::function<Row(std::size_t)>& row_at) {
  // One very long name must not pad every row.
  constexpr std::size_t kWidestColumn = 40;
  std::vector<std::size_t> widths;
  for (std::size_t i = 0; i < row_count; ++i) {
    const Row row = row_at(i);
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::clamp(character_count(row[column]), widths[column], kWidestColumn);
    }
  }
  for (std::size_t i = 0; i < row_count; ++i) {
    const Row row = row_at(i);
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += row[column];
      line.append(2 + widths[column] - std::min(widths[column], character_count(row[column])), ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    print(line + "\n");
  }
}

void print_table(const std::vector<Row>& rows) {
  print_table(rows.size(), [&](std::size_t i) { return rows[i]; });
}

}  // namespace carom::cli
