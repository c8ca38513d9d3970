// Writing to standard output and to files. A write that fails throws.
#pragma once
#include <string>
#include <string_view>

namespace carom::cli {

void print(std::string_view text);
/// Reports a write that failed while it was still buffered.
void finish_printing();

/// Writes beside `file` and then renames, so that a failure leaves an old file whole.
void replace_file(const std::string& file, std::string_view bytes);

}  // namespace carom::cli
