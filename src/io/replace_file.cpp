#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#if __has_include(<sys/resource.h>)
#include <sys/resource.h>
#endif

#include "carom/io/file.hpp"
#include "io/errors.hpp"
#include "io/files.hpp"

namespace carom::io {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to_write(const fs::path& file, const std::string& cause) {
  fail(path_text(file) + ": cannot write: " + cause, ErrorCode::file_error);
}

/// A write past the process's limit would raise SIGXFSZ, which ends it before the temporary file can be removed.
bool is_past_size_limit([[maybe_unused]] std::size_t bytes) {
#ifdef RLIMIT_FSIZE
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY && bytes > limit.rlim_cur;
#else
  return false;
#endif
}

std::error_code write_and_close(std::FILE* stream, std::string_view bytes) {
  std::error_code error;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size()) error = last_error();
  if (std::fclose(stream) != 0 && !error) error = last_error();
  return error;
}

void write_beside_and_rename(const fs::path& file, std::string_view bytes) {
  std::error_code error;
  // Through any link, so that the link stays one.
  const fs::path target = fs::weakly_canonical(file, error);
  if (error) fail_to_write(file, error.message());
  std::error_code ignored;
  const fs::file_status old = fs::status(target, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) fail_to_write(file, "not a regular file");
  if (is_past_size_limit(bytes.size())) fail_to_write(file, std::make_error_code(std::errc::file_too_large).message());

  const fs::path temporary = target.parent_path() / (".carom-" + std::to_string(std::random_device()()) + ".tmp");
  std::FILE* stream = std::fopen(temporary.string().c_str(), "wbx");
  if (stream == nullptr) fail_to_write(file, last_error().message());
  if (fs::exists(old)) fs::permissions(temporary, old.permissions(), ignored);
  error = write_and_close(stream, bytes);
  if (!error) fs::rename(temporary, target, error);
  if (error) {
    fs::remove(temporary, ignored);
    fail_to_write(file, error.message());
  }
}

}  // namespace

Status replace_file(const fs::path& file, std::string_view bytes) {
  const auto write = [&] {
    write_beside_and_rename(file, bytes);
    return true;
  };
  return guarded(write).status();
}

}  // namespace carom::io
