// The library's side of a Status: passing errors on, and naming who hears of those that nobody looks at.
#pragma once
#include <functional>
#include <memory>

#include "carom/result.hpp"

namespace carom {

/// Null stands for the default, which writes to stderr.
using SharedErrorHandler = std::shared_ptr<const std::function<void(const Status&)>>;

struct detail::StatusAccess {
  /// Unlike ok(), this does not count as looking.
  static bool failed(const Status& status) { return status.code_ != ErrorCode::none; }
  static Status& status(Status& status) { return status; }
  template <class T>
  static Status& status(ResultBase<T>& result) {
    return result.status_;
  }
  template <class AnyWorld>
  static const SharedErrorHandler& on_error(const AnyWorld& world) {
    return world.on_error_;
  }
  /// The same error, which goes to `on_error` unless someone looks at it from now on.
  static Status watched(Status error, const SharedErrorHandler& on_error);
};

/// Returns what call() does, a Status or a Result. If that is an error and nobody looks at it, the world's on_error
/// will.
template <class AnyWorld, class Call>
auto watched(const AnyWorld& world, const Call& call) {
  using detail::StatusAccess;
  auto outcome = call();
  if (Status& status = StatusAccess::status(outcome); StatusAccess::failed(status)) {
    status = StatusAccess::watched(std::move(status), StatusAccess::on_error(world));
  }
  return outcome;
}

}  // namespace carom

/// Returns the Status if it is an error.
#define CAROM_TRY(expression)                                                                             \
  do {                                                                                                    \
    if (::carom::Status tried = (expression); ::carom::detail::StatusAccess::failed(tried)) return tried; \
  } while (false)
