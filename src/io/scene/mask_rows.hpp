// A mask as text: a string for each row, of '#' for solid and '.' for empty. A count before either repeats it.
#pragma once
#include <string>

#include "carom/mask.hpp"
#include "io/json.hpp"
#include "io/map/budget.hpp"

namespace carom::io {

Mask read_mask_rows(const Json& json, Allowance& pixels);
std::string mask_row_text(const Mask& mask, int row);

}  // namespace carom::io
