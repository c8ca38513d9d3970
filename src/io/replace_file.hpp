#pragma once
#include <filesystem>
#include <string_view>

namespace carom::io {

/// Writes beside `file` and then renames, so that a failure leaves an old file whole. An error names the file.
void replace_file(const std::filesystem::path& file, std::string_view bytes);

}  // namespace carom::io
