#include "io/files.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <optional>
#include <system_error>
#include <utility>

#include "carom/io/file_reader.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMaxPathBytes = 4096;

fs::path path_from_utf8(std::string_view text) { return {std::u8string(text.begin(), text.end())}; }

fs::file_type type_of(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored).type();
}

[[noreturn]] void fail_with_errno(const std::string& action) {
  fail(action + ": " + std::generic_category().message(errno), ErrorCode::file_error);
}

/// By path. Nothing for one that is missing.
using GivenFiles = std::map<std::string, std::optional<std::string>>;

// Plain values, since MinGW destroys a thread's objects after it has freed them.
thread_local FileReader* file_reader = nullptr;
thread_local GivenFiles* given_files = nullptr;
thread_local int load_depth = 0;

/// As a FileReader takes it.
std::string reader_path(const fs::path& path) {
  std::string text = path_text(path);
  std::replace(text.begin(), text.end(), '\\', '/');
  const std::u8string normal = path_from_utf8(text).lexically_normal().generic_u8string();
  return normal == u8"." ? "" : std::string(normal.begin(), normal.end());
}

/// From the FileReader. They last as long as the LoadScope.
const std::string& given_bytes(const fs::path& file) {
  const std::string path = reader_path(file);
  if (given_files == nullptr) given_files = new GivenFiles;
  if (!given_files->contains(path)) given_files->emplace(path, file_reader->read(path));
  const std::optional<std::string>& bytes = given_files->at(path);
  if (!bytes)
    throw Failure(ErrorCode::file_error, "cannot open " + in_quotes(path) + ": there is no such file", {path});
  return *bytes;
}

}  // namespace

FileReader* set_file_reader(FileReader* reader) { return std::exchange(file_reader, reader); }

LoadScope::LoadScope() { ++load_depth; }

LoadScope::~LoadScope() {
  if (--load_depth == 0) delete std::exchange(given_files, nullptr);
}

std::string path_text(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path identity_of(const fs::path& file) {
  if (file_reader != nullptr) return path_from_utf8(reader_path(file));
  std::error_code error;
  const fs::path identity = fs::canonical(file, error);
  return error ? file : identity;
}

std::string read_bytes(const fs::path& file, std::size_t max_bytes) {
  const auto too_large = [&] {
    fail("the file is larger than the limit of " + std::to_string(max_bytes >> 20) + " MiB", ErrorCode::limit_exceeded);
  };
  if (file_reader != nullptr) {
    const std::string& given = given_bytes(file);
    if (given.size() > max_bytes) too_large();
    return given;
  }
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
  if (file_reader != nullptr) return given_bytes(file).substr(0, count);
  std::ifstream stream(file, std::ios::binary);
  if (!stream) fail_with_errno("cannot open");
  std::error_code has_no_size;
  count = static_cast<std::size_t>(std::min<std::uintmax_t>(count, fs::file_size(file, has_no_size)));
  std::string bytes(count, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(count));
  if (stream.bad()) fail_with_errno("cannot read");
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

std::vector<std::string> list_folder(const fs::path& folder) {
  std::vector<std::string> names;
  std::error_code error, is_no_file;
  if (file_reader != nullptr) {
    std::optional<std::vector<std::string>> given = file_reader->list(reader_path(folder));
    if (!given)
      fail("the file reader does not list the folder " + in_quotes(reader_path(folder)), ErrorCode::file_error);
    names = std::move(*given);
  } else {
    for (fs::directory_iterator file(folder.empty() ? "." : folder, error); !error && file != fs::directory_iterator();
         file.increment(error)) {
      if (file->is_regular_file(is_no_file)) names.push_back(path_text(file->path().filename()));
    }
  }
  if (error) fail("cannot list its folder: " + error.message(), ErrorCode::file_error);
  std::sort(names.begin(), names.end());
  return names;
}

fs::path PathResolver::resolve(const fs::path& folder, std::string_view written) {
  if (trimmed(written).empty() || written.size() > kMaxPathBytes || written.find('\0') != std::string_view::npos) {
    fail(in_quotes(written) + " is not a file name");
  }
  if (file_reader != nullptr) {
    fs::path asked = identity_of(folder / identity_of(path_from_utf8(trimmed(written))));
    return given_bytes(asked), asked;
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
  throw Failure(ErrorCode::file_error,
                "cannot open " + shown + where + ": " + (error ? error.message() : "not a regular file"),
                {path_text(found.lexically_normal())});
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
