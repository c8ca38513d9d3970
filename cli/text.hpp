// Values as text, whatever the locale.
#pragma once
#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "carom/geometry.hpp"
#include "carom/geometry3.hpp"

namespace carom::cli {

/// The shortest text that reads back as the same float.
std::string exact_text(float number);
/// "[x, y]", each exact.
std::string exact_text(Vec2 vector);
std::string exact_text(Vec3 vector);
std::string fixed_text(double number, int decimals);
/// "1 body" or "2 bodies".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

/// With control characters as escapes, so that a name cannot break a line or steer a terminal.
std::string printable(std::string_view text);

std::string json_string(std::string_view text);
/// Each value is JSON already.
std::string json_object(const std::vector<std::pair<std::string_view, std::string>>& members);

using Row = std::vector<std::string>;
/// Prints aligned columns. Asks for each row twice, so that millions of them need not be held.
void print_table(std::size_t row_count, const std::function<Row(std::size_t)>& row_at);
void print_table(const std::vector<Row>& rows);

}  // namespace carom::cli
