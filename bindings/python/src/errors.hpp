// Carom's errors as Python's, and Python's errors carried out through Carom.
#pragma once
#include <pybind11/pybind11.h>

#include <exception>
#include <string>

#include "carom/result.hpp"

namespace carom::python {

namespace py = pybind11;

/// These two need the GIL. `kind` is a class of carom._errors.
[[noreturn]] void raise(const char* kind, const std::string& message);
[[noreturn]] void raise(const Status& error);

inline void must(const Status& status) {
  if (!status) raise(status);
}

template <class T>
T must(Result<T> result) {
  must(result.status());
  return std::move(result).value();
}

/// For a call that cannot fail.
template <class T, class = std::enable_if_t<std::is_integral_v<T>>>
T must(T value) {
  return value;
}

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

/// Calls Python from inside Carom, which no exception may pass through. After the first, no more calls are made.
class Callbacks {
 public:
  /// On any thread. Returns whether the call succeeded and gave something true.
  template <class... Arguments>
  bool call(py::handle function, const Arguments&... arguments) noexcept {
    const py::gil_scoped_acquire acquired;
    try {
      return !error_ && py::bool_(function(arguments...));
    } catch (...) {
      error_ = std::current_exception();
      return false;
    }
  }

  void rethrow() const {
    if (error_) std::rethrow_exception(error_);
  }

 private:
  std::exception_ptr error_;
};

/// Text from a file need not be valid UTF-8.
py::str decoded(const std::string& text);

}  // namespace carom::python
