#include "output.hpp"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <stdexcept>
#include <system_error>

namespace carom::cli {
namespace {

namespace fs = std::filesystem;

std::error_code last_error() { return {errno, std::generic_category()}; }

[[noreturn]] void fail_to_write(const std::string& name, const std::string& cause) {
  throw std::runtime_error(name + ": cannot write: " + cause);
}

std::error_code write_and_close(std::FILE* stream, std::string_view bytes) {
  std::error_code error;
  if (std::fwrite(bytes.data(), 1, bytes.size(), stream) != bytes.size()) error = last_error();
  if (std::fclose(stream) != 0 && !error) error = last_error();
  return error;
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) {
    fail_to_write("standard output", last_error().message());
  }
}

void finish_printing() {
  if (std::fflush(stdout) != 0) fail_to_write("standard output", last_error().message());
}

void replace_file(const std::string& file, std::string_view bytes) {
  std::error_code error;
  // Through any link, so that the link stays one.
  const fs::path target = fs::weakly_canonical(file, error);
  if (error) fail_to_write(file, error.message());
  std::error_code ignored;
  const fs::file_status old = fs::status(target, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old)) fail_to_write(file, "not a regular file");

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

}  // namespace carom::cli
