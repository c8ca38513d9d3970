// Turns the library's error values into the exceptions that main() reports.
#pragma once
#include <stdexcept>
#include <string>
#include <utility>

#include "carom/result.hpp"

namespace carom::cli {

inline void require(const Status& status, const std::string& place = "") {
  if (!status) throw std::runtime_error(place.empty() ? status.message() : place + ": " + status.message());
}

template <class T>
T require(Result<T> result, const std::string& place = "") {
  require(result.status(), place);
  return std::move(result).value();
}

/// Runs `work`, and puts `place` before the message of any error.
template <class Work>
decltype(auto) within(const std::string& place, const Work& work) {
  try {
    return work();
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(place + ": " + error.what());
  }
}

}  // namespace carom::cli
