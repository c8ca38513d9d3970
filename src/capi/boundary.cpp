#include "capi/boundary.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <stdexcept>
#include <string_view>

namespace carom::capi {
namespace {

struct Refusal {
  Status error;
};

// A plain array needs no memory to report that there is none, and no destructor in threads that outlive the library.
thread_local char last_message[1024];

carom_status report(ErrorCode code, std::string_view message) noexcept {
  std::size_t length = std::min(message.size(), sizeof last_message - 1);
  while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80) --length;
  std::memcpy(last_message, message.data(), length);
  last_message[length] = 0;
  return static_cast<carom_status>(code);
}

static_assert(static_cast<int>(ErrorCode::invalid_argument) == CAROM_INVALID_ARGUMENT &&
              static_cast<int>(ErrorCode::out_of_memory) == CAROM_OUT_OF_MEMORY &&
              static_cast<int>(ErrorCode::bad_format) == CAROM_BAD_FORMAT);

}  // namespace

void refuse(const Status& error) { throw Refusal{error}; }
void refuse(const std::string& message) { refuse({ErrorCode::invalid_argument, message}); }
void refuse_null(const char* name) { refuse(std::string(name) + " is null"); }

carom_status report_failure() noexcept {
  try {
    throw;
  } catch (const Refusal& refusal) {
    return report(refusal.error.code(), refusal.error.message());
  } catch (const std::bad_alloc&) {
    return report(ErrorCode::out_of_memory, "out of memory");
  } catch (const std::length_error&) {
    return report(ErrorCode::out_of_memory, "out of memory");
  } catch (const std::exception& error) {
    return report(ErrorCode::invalid_argument, error.what());
  } catch (...) {
    return report(ErrorCode::invalid_argument, "a callback threw an exception");
  }
}

void check_array(const void* items, std::size_t count, std::size_t item_size, const char* name) {
  if (count > kMostItems / item_size) {
    refuse({ErrorCode::limit_exceeded, std::string(name) + " cannot hold " + std::to_string(count) + " items"});
  }
  if (!items && count > 0) refuse_null(name);
}

std::size_t room_for(std::size_t count, std::size_t each) {
  if (each == 0 || count <= kMostItems / each) return count * each;
  refuse({ErrorCode::limit_exceeded, "no array can hold " + std::to_string(each) + " answers for each question"});
}

}  // namespace carom::capi

const char* carom_error_message() { return carom::capi::last_message; }
