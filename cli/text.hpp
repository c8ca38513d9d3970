// Values as text, whatever the locale.
#pragma once
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace carom::cli {

/// The shortest text that reads back as the same float.
std::string exact_text(float number);
std::string fixed_text(double number, int decimals);
/// "1 body" or "2 bodies".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

/// With control characters as escapes, so that a name cannot break a line or steer a terminal.
std::string printable(std::string_view text);

/// For a name in a message: cut if it is long.
std::string in_quotes(std::string_view text);

using Row = std::vector<std::string>;
/// Prints aligned columns. Asks for each row twice, so that millions of them need not be held.
void print_table(std::size_t row_count, const std::function<Row(std::size_t)>& row_at);
void print_table(const std::vector<Row>& rows);

}  // namespace carom::cli
