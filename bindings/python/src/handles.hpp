// Worlds and simulations as Python holds them. Calls give up the GIL, so each first checks that it may go ahead.
#pragma once
#include <memory>
#include <variant>

#include "arrays.hpp"

namespace carom::python {

/// Touched only under the GIL.
struct Owner {
  /// Empty once closed.
  std::variant<std::monostate, World, World3, BallSimulation> value;
  int readers = 0;
  bool has_writer = false;
};

struct Handle {
  std::shared_ptr<Owner> owner = std::make_shared<Owner>();
};
struct AnyWorldHandle : Handle {};
/// Of a World, or of a simulation's scenery.
struct WorldHandle : AnyWorldHandle {};
struct World3Handle : AnyWorldHandle {};
struct BallsHandle : Handle {};

template <class T>
using HandleOf =
    std::conditional_t<IsOneOf<T, World>, WorldHandle,
                       std::conditional_t<IsOneOf<T, World3>, World3Handle,
                                          std::conditional_t<IsOneOf<T, WorldBase>, AnyWorldHandle, BallsHandle>>>;

/// Raises unless the owner is open and free to be used so.
void check_free(const Owner& owner, bool to_write);
void close(Handle& handle);

/// The use of a T for as long as it lives; shared with other readers if T is const.
template <class T>
class Use {
 public:
  explicit Use(const Handle& handle) : owner_(*handle.owner) {
    check_free(owner_, !std::is_const_v<T>);
    std::is_const_v<T> ? void(++owner_.readers) : void(owner_.has_writer = true);
  }
  Use(const Use&) = delete;
  ~Use() { std::is_const_v<T> ? void(--owner_.readers) : void(owner_.has_writer = false); }

  T& operator*() const {
    using Plain = std::remove_const_t<T>;
    if constexpr (IsOneOf<Plain, World3, BallSimulation>) {
      return std::get<Plain>(owner_.value);
    } else {
      if constexpr (IsOneOf<Plain, WorldBase>) {
        if (auto* solid = std::get_if<World3>(&owner_.value)) return *solid;
      }
      auto* balls = std::get_if<BallSimulation>(&owner_.value);
      return balls ? balls->scenery() : std::get<World>(owner_.value);
    }
  }
  T* operator->() const { return &**this; }

 private:
  Owner& owner_;
};

template <class Value>
auto unwrapped(Value value) {
  if constexpr (requires { value.ok(); }) return must(std::move(value));
  // Making the array may run other threads, so it must be done while the world is still in use.
  else if constexpr (requires { value.subspan(0); })
    return array_from(value);
  else
    return value;
}

enum class Gil { keep, release };

template <Gil kGil, class T, class Member, class... Arguments>
auto bound_member(Member member) {
  return [member](const HandleOf<std::remove_const_t<T>>& self, std::remove_cvref_t<Arguments>... arguments) {
    const Use<T> use(self);
    const auto call = [&, &it = *use] { return (it.*member)(arguments...); };
    return unwrapped(kGil == Gil::keep ? call() : without_gil(call));
  };
}

/// A member function of T, or of a base of it, as a method. Those that take no time keep the GIL, which would cost more
/// to win back.
template <class T, Gil kGil = Gil::keep, class Base, class Value, class... Arguments>
auto method(Value (Base::*member)(Arguments...)) {
  return bound_member<kGil, T, decltype(member), Arguments...>(member);
}
template <class T, Gil kGil = Gil::keep, class Base, class Value, class... Arguments>
auto method(Value (Base::*member)(Arguments...) const) {
  return bound_member<kGil, const T, decltype(member), Arguments...>(member);
}

/// The same for a free function, which always gives up the GIL.
template <class Value, class... Arguments>
auto function(Value (*free)(Arguments...)) {
  return [free](std::remove_cvref_t<Arguments>... arguments) {
    return must(without_gil([&] { return free(arguments...); }));
  };
}

/// A class that has been bound, to add to it.
template <class T>
py::class_<T> bound(const py::module_& module, const char* name) {
  return py::reinterpret_borrow<py::class_<T>>(module.attr(name));
}

/// Adds close(), and `with`.
template <class Class>
void bind_closing(Class& type) {
  using Self = typename Class::type;
  type.def("close", [](Self& self) { close(self); })
      .def("__enter__", [](py::object self) { return self; })
      .def("__exit__", [](Self& self, const py::args&) { close(self); });
}

void bind_rows(py::module_& module);
void bind_shapes(py::module_& module);
void bind_tile_maps(py::module_& module);
void bind_shapes3(py::module_& module);
void bind_terrain(py::module_& module);
void bind_destruction(py::module_& module);
void bind_pair_tests(py::module_& module);
void bind_worlds(py::module_& module);
void bind_queries(py::class_<WorldHandle, AnyWorldHandle>& flat, py::class_<World3Handle, AnyWorldHandle>& solid);
void bind_mover(py::module_& module, py::class_<WorldHandle, AnyWorldHandle>& world);
void bind_crowds(py::module_& module);
void bind_drawing(py::module_& module);
void bind_balls(py::module_& module);
void bind_snapshots(py::module_& module);
void bind_files(py::module_& module);
void bind_vectors(py::module_& module);
/// Generated. It adds to the classes that the others make.
void bind_plain_calls(py::module_& module);

using py::literals::operator""_a;

}  // namespace carom::python
