#pragma once
#include <type_traits>
#include <utility>

namespace carom {

template <class Signature>
class FunctionRef;

/// Borrows a callable, which must outlive it. Never allocates.
template <class R, class... Args>
class FunctionRef<R(Args...)> {
 public:
  template <class F>
  FunctionRef(const F& callable) requires(!std::is_same_v<F, FunctionRef>)
      : callable_(&callable), call_([](const void* target, Args... args) -> R {
          return (*static_cast<const F*>(target))(std::forward<Args>(args)...);
        }) {}

  R operator()(Args... args) const { return call_(callable_, std::forward<Args>(args)...); }

 private:
  const void* callable_;
  R (*call_)(const void*, Args...);
};

}  // namespace carom
