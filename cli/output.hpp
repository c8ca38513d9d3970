// Writing to standard output. A write that fails throws.
#pragma once
#include <string>
#include <string_view>

namespace carom::cli {

void print(std::string_view text);
/// Reports a write that failed while it was still buffered.
void finish_printing();

}  // namespace carom::cli
