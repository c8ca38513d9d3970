#include "base/status.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <new>

namespace carom {

/// What the copies of a failed Status share. It is on the heap, since it may outlive a world and its allocator.
struct detail::Failure {
  std::string message;
  std::atomic<std::size_t> references{1};
  /// Set while the error is a world's, and nobody has looked at it.
  std::atomic<bool> is_unseen{false};
  SharedErrorHandler::weak_type on_error{};
};

namespace {

void report_unseen(const Status& error, const SharedErrorHandler& on_error) {
  if (on_error) return (*on_error)(error);
  std::fprintf(stderr, "carom: unchecked error: %s\n", error.message().c_str());
}

}  // namespace

Status::Status(ErrorCode code, std::string message)
    : failure_(new (std::nothrow) detail::Failure{std::move(message)}), code_(code) {}

const std::string& Status::message() const {
  // Without a Failure, there was no memory for one, or it has been moved away.
  static const std::string kNothing, kNoMemory = "out of memory";
  if (!failure_) return code_ == ErrorCode::out_of_memory ? kNoMemory : kNothing;
  mark_seen(failure_);
  return failure_->message;
}

void Status::retain(detail::Failure* failure) noexcept { ++failure->references; }
void Status::mark_seen(detail::Failure* failure) noexcept { failure->is_unseen = false; }

void Status::release(detail::Failure* failure, ErrorCode code) noexcept {
  if (--failure->references > 0) return;
  if (!failure->is_unseen.exchange(false)) return delete failure;
  // The handler gets a Status of its own, which it may keep.
  failure->references = 1;
  Status last;
  last.failure_ = failure;
  last.code_ = code;
  report_unseen(last, failure->on_error.lock());
}

Status detail::StatusAccess::watched(Status error, const SharedErrorHandler& on_error) {
  // Other copies, such as the one that a failed world keeps, must not share its fate.
  if (!error.failure_ || error.failure_->references > 1) error = Status(error.code_, error.message());
  if (error.failure_) {
    error.failure_->on_error = on_error;
    error.failure_->is_unseen = true;
  } else {
    // With no memory to learn whether anyone looks, too much is said rather than too little.
    report_unseen(error, on_error);
  }
  return error;
}

void detail::abort_for_value_of(const Status& error) noexcept {
  std::fprintf(stderr, "carom: value() of an error: %s\n", error.message().c_str());
  std::fflush(stderr);
  std::abort();
}

}  // namespace carom
