#include "io/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <system_error>

#include "io/errors.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::size_t kMaxPathBytes = 4096;

fs::path path_from_utf8(std::string_view text) { return {std::u8string(text.begin(), text.end())}; }

fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type();
}

[[noreturn]] void fail_with_errno(const std::string& action) {
  fail(action + ": " + std::generic_category().message(errno), ErrorCode::file_error);
}

void append_utf8(std::string& out, std::uint32_t code) {
  if (code < 0x80) {
    out += static_cast<char>(code);
    return;
  }
  const int trailing = 1 + static_cast<int>(code >= 0x800) + static_cast<int>(code >= 0x10000);
  out += static_cast<char>((0xFF80U >> trailing) | (code >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
}

/// UTF-16 for a `unit_bytes` of 2, UTF-32 for 4.
std::string from_wide(std::string_view bytes, std::size_t unit_bytes, bool big_endian) {
  const std::string broken = "the UTF-" + std::to_string(unit_bytes * 8) + " text is cut off or corrupt";
  std::size_t at = 0;
  const auto next_unit = [&] {
    if (bytes.size() - at < unit_bytes) fail(broken);
    std::uint32_t unit = 0;
    for (std::size_t i = 0; i < unit_bytes; ++i) {
      unit = unit << 8 | static_cast<unsigned char>(bytes[at + (big_endian ? i : unit_bytes - 1 - i)]);
    }
    at += unit_bytes;
    return unit;
  };
  std::string out;
  while (at < bytes.size()) {
    std::uint32_t code = next_unit();
    if (code >= 0xD800 && code < 0xE000) {
      const std::uint32_t low = next_unit();
      if (code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) fail(broken);
      code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
    }
    if (code > 0x10FFFF) fail(broken);
    append_utf8(out, code);
  }
  return out;
}

/// Checks the pattern of lead and trailing bytes, which text in a legacy code page all but never has.
bool looks_like_utf8(std::string_view bytes) {
  int owed = 0;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (((byte & 0xC0) == 0x80) != (owed > 0)) return false;
    owed = owed > 0 ? owed - 1
                    : static_cast<int>(byte >= 0xC0) + static_cast<int>(byte >= 0xE0) + static_cast<int>(byte >= 0xF0);
  }
  return owed == 0;
}

std::string from_windows_1252(std::string_view bytes) {
  // Only 0x80 to 0x9F differ from their Unicode numbers.
  constexpr std::array<std::uint16_t, 32> kFrom0x80 = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                                       0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                                       0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                       0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
  std::string out;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    append_utf8(out, byte >= 0x80 && byte < 0xA0 ? kFrom0x80[byte - 0x80] : byte);
  }
  return out;
}

}  // namespace

std::string path_text(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path identity_of(const fs::path& file) {
  std::error_code error;
  const fs::path identity = fs::canonical(file, error);
  return error ? file : identity;
}

std::string read_bytes(const fs::path& file, std::size_t max_bytes) {
  const auto too_large = [&] {
    fail("the file is larger than the limit of " + std::to_string(max_bytes >> 20) + " MiB", ErrorCode::limit_exceeded);
  };
  if (type_of(file) == fs::file_type::directory) fail("is a folder, not a file", ErrorCode::file_error);
  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail_with_errno("cannot open");

  std::string bytes;
  std::error_code has_no_size;
  const std::uintmax_t size = fs::file_size(file, has_no_size);
  if (!has_no_size) {
    if (size > max_bytes) too_large();
    bytes.reserve(static_cast<std::size_t>(size));
  }
  std::string block(16384, '\0');
  while (stream) {
    stream.read(block.data(), static_cast<std::streamsize>(block.size()));
    const auto count = static_cast<std::size_t>(stream.gcount());
    if (count > max_bytes - bytes.size()) too_large();
    bytes.append(block.data(), count);
  }
  if (stream.bad()) fail_with_errno("cannot read");
  return bytes;
}

std::string read_start(const fs::path& file, std::size_t count) {
  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail_with_errno("cannot open");
  std::string bytes(count, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(count));
  if (stream.bad()) fail_with_errno("cannot read");
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

std::string to_utf8(std::string bytes) {
  // With no mark, the zero bytes of an opening ASCII character give the encoding away.
  const auto zeros = [&](std::size_t from, std::size_t count) {
    return bytes.size() >= from + count && bytes.find_first_not_of('\0', from) >= from + count;
  };
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || zeros(1, 3)) {
    bytes = from_wide(bytes, 4, false);
  } else if (zeros(0, 2)) {
    bytes = from_wide(bytes, 4, true);
  } else if (bytes.starts_with("\xFF\xFE") || zeros(1, 1)) {
    bytes = from_wide(bytes, 2, false);
  } else if (bytes.starts_with("\xFE\xFF") || zeros(0, 1)) {
    bytes = from_wide(bytes, 2, true);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) return bytes.substr(3);
  if (!looks_like_utf8(bytes)) return from_windows_1252(bytes);
  return bytes;
}

fs::path PathResolver::resolve(const fs::path& folder, std::string_view written) {
  if (trimmed(written).empty() || written.size() > kMaxPathBytes || written.find('\0') != std::string_view::npos) {
    fail(in_quotes(written) + " is not a file name");
  }
  fs::path found = folder / path_from_utf8(written);
  if (type_of(found) == fs::file_type::regular) return found;

  std::string cleaned(trimmed(written));
  std::replace(cleaned.begin(), cleaned.end(), '\\', '/');
  const fs::path path = path_from_utf8(cleaned);
  found = folder / path.root_path();
  for (const fs::path& name : path.relative_path()) found = step_into(found, name);

  std::error_code error;
  if (fs::is_regular_file(found, error)) return found;
  const std::string shown = in_quotes(path_text(found.filename()));
  const std::string where = found.has_parent_path() ? " in " + in_quotes(path_text(found.parent_path())) : "";
  fail("cannot open " + shown + where + ": " + (error ? error.message() : "not a regular file"), ErrorCode::file_error);
}

fs::path PathResolver::step_into(const fs::path& folder, const fs::path& name) {
  fs::path exact = folder / name;
  if (type_of(exact) != fs::file_type::not_found) return exact;
  const auto [first, last] = listing_of(folder).equal_range(ascii_lower(path_text(name)));
  if (first == last) return exact;
  if (std::next(first) != last) {
    fail(in_quotes(path_text(name)) + " could mean " + in_quotes(path_text(first->second)) + " or " +
             in_quotes(path_text(std::next(first)->second)) + "; match the letter case of one",
         ErrorCode::file_error);
  }
  return folder / first->second;
}

const PathResolver::Listing& PathResolver::listing_of(const fs::path& folder) {
  const auto [entry, is_new] = listings_.try_emplace(folder);
  if (is_new) {
    std::error_code error;
    for (fs::directory_iterator file(folder.empty() ? "." : folder, error); !error && file != fs::directory_iterator();
         file.increment(error)) {
      entry->second.emplace(ascii_lower(path_text(file->path().filename())), file->path().filename());
    }
  }
  return entry->second;
}

}  // namespace carom::io
