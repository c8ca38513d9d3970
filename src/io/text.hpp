// Words and numbers, whatever the locale.
#pragma once
#include <optional>
#include <string>
#include <string_view>

namespace carom::io {

inline constexpr std::string_view kSpaces = " \t\r\n";

std::string_view trimmed(std::string_view text);
/// Folds only A to Z.
std::string ascii_lower(std::string_view text);
/// Equal but for the case of A to Z.
bool same_letters(std::string_view a, std::string_view b);

/// With U+FFFD for each sequence that is not UTF-8.
std::string mended_utf8(std::string_view bytes);
/// Fails unless the bytes are UTF-8.
std::string checked_utf8(std::string_view bytes);

/// A finite number, with a point for its decimals.
std::optional<double> number_in(std::string_view text);
/// "true", "yes" or "1", or their opposites, in any letter case.
std::optional<bool> truth_in(std::string_view text);
std::string text_of_number(double number, int digits = 15);

}  // namespace carom::io
