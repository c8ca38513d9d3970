#include "output.hpp"

#include <cerrno>
#include <cstdio>
#include <stdexcept>
#include <system_error>

namespace carom::cli {
namespace {

[[noreturn]] void fail_to_print() {
  throw std::runtime_error("standard output: cannot write: " + std::generic_category().message(errno));
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size()) fail_to_print();
}

void finish_printing() {
  if (std::fflush(stdout) != 0) fail_to_print();
}

}  // namespace carom::cli
