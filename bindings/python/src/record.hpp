// A record is a C++ struct that is a plain class in Python. One list of its fields gives the conversion each way, the
// keyword arguments and the NumPy type.
#pragma once
#include <tuple>

#include "carom/carom.hpp"
#include "carom/io.hpp"

namespace carom::python {

template <class T>
struct Record {};

template <class T>
concept IsRecord = requires {
  Record<T>::kName;
};

#define CAROM_RECORD(Type, ...)                                      \
  template <>                                                        \
  struct Record<Type> {                                              \
    static constexpr char kName[] = #Type, kFields[] = #__VA_ARGS__; \
    static auto tie(auto& it) { return std::tie(__VA_ARGS__); }      \
  }

template <class... Kind>
struct Kinds {};

}  // namespace carom::python
