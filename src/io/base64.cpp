#include "io/base64.hpp"

#include "io/errors.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

/// -1 for a character that is no digit.
int base64_digit(char c) {
  if (c >= 'A' && c <= 'Z') return c - 'A';
  if (c >= 'a' && c <= 'z') return c - 'a' + 26;
  if (c >= '0' && c <= '9') return c - '0' + 52;
  if (c == '+') return 62;
  return c == '/' ? 63 : -1;
}

}  // namespace

std::vector<std::uint8_t> from_base64(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("= \t\r\n") + 1);
  std::vector<std::uint8_t> bytes;
  bytes.reserve(text.size() / 4 * 3 + 2);
  std::uint32_t held = 0;
  int held_bits = 0;
  for (const char c : text) {
    const int digit = base64_digit(c);
    if (digit < 0) {
      if (kSpaces.find(c) != std::string_view::npos) continue;
      fail("the data is not base64: it holds " + (c > ' ' && c <= '~' ? in_quotes({&c, 1}) : "a stray byte"));
    }
    held = held << 6 | static_cast<std::uint32_t>(digit);
    held_bits += 6;
    if (held_bits < 8) continue;
    held_bits -= 8;
    bytes.push_back(static_cast<std::uint8_t>(held >> held_bits));
  }
  return bytes;
}

}  // namespace carom::io
