#include "io/scene/mask_rows.hpp"

#include "carom/limits.hpp"
#include "io/json_fields.hpp"
#include "shapes/2d/mask/mask_builder.hpp"

namespace carom::io {
namespace {

[[noreturn]] void fail_too_large() {
  fail("the sprite is past the limit of " + std::to_string(kMaxMaskSide) + " pixels a side", ErrorCode::limit_exceeded);
}

/// Calls visit(run) on each solid run, and returns the row's width.
template <class Visit>
int scan_row(std::string_view row, const Visit& visit) {
  int width = 0;
  int count = -1;
  for (const char sign : row) {
    if (sign >= '0' && sign <= '9') {
      count = std::max(count, 0) * 10 + (sign - '0');
      if (count > kMaxMaskSide) fail_too_large();
      continue;
    }
    if (sign != '#' && sign != '.') fail("pixel " + std::to_string(width) + R"(: expected "#", "." or a count)");
    const Run run{width, width + (count < 0 ? 1 : count)};
    if (run.end > kMaxMaskSide) fail_too_large();
    if (sign == '#' && !run.empty()) visit(run);
    width = run.end;
    count = -1;
  }
  if (count >= 0) fail(R"(the last count needs "#" or "." after it)");
  return width;
}

}  // namespace

Mask read_mask_rows(const Json& json, Allowance& pixels) {
  const Json::Array& rows = read_array(json);
  if (rows.size() > kMaxMaskSide) fail_too_large();
  const std::vector<int> widths =
      read_list(json, [](const Json& row) { return scan_row(read_string(row), [](Run) {}); });
  if (widths.empty() || widths[0] == 0) fail("a sprite needs at least one pixel");
  const int width = widths[0], height = static_cast<int>(rows.size());
  for (std::size_t y = 0; y < widths.size(); ++y) {
    if (widths[y] == width) continue;
    fail("row " + std::to_string(y) + " has " + std::to_string(widths[y]) + " pixels, but row 0 has " +
         std::to_string(width));
  }
  // With the padding, which is most of a thin mask.
  pixels.spend(static_cast<std::uint64_t>(width + kWordBits) *
               static_cast<std::uint64_t>(height + MaskData::kRowsBelow));
  MaskBuilder builder(width, height, nullptr);
  for (int y = 0; y < height; ++y) {
    scan_row(read_string(rows[static_cast<std::size_t>(y)]), [&](Run run) { builder.fill(y, run, true); });
  }
  return value_or_fail(builder.finish({0, height}));
}

std::string mask_row_text(const Mask& mask, int row) {
  // A small sprite stays a picture.
  const int longest_spelled = mask.width() <= 100 ? mask.width() : 3;
  const MaskData& data = *block_of<MaskData>(mask);
  std::string text;
  for (int x = 0; x < data.width;) {
    const bool solid = data.solid(x, row);
    const int length = data.find(row, {x, data.width}, !solid) - x;
    if (length > longest_spelled) text += std::to_string(length);
    text.append(length > longest_spelled ? 1 : static_cast<std::size_t>(length), solid ? '#' : '.');
    x += length;
  }
  return text;
}

}  // namespace carom::io
