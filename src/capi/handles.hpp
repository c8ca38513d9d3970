// What stands behind each opaque handle, and the settings that several files take.
#pragma once
#include <variant>

#include "capi/sized.hpp"

struct carom_allocator final : carom::Allocator {
  void* allocate(std::size_t bytes, std::size_t alignment) override { return take(context, bytes, alignment); }
  void deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    give_back(context, block, bytes, alignment);
  }

  carom_allocate_fn take = nullptr;
  carom_deallocate_fn give_back = nullptr;
  void* context = nullptr;
};

struct carom_jobs final : carom::JobSystem {
  void run(int count, Job job, void* job_context) override { run_all(context, count, job, job_context); }

  carom_run_fn run_all = nullptr;
  void* context = nullptr;
};

struct carom_world {
  /// Empty for a simulation's scenery.
  std::variant<std::monostate, carom::World, carom::World3> owned{};
  /// One of these two is set.
  carom::World* flat = nullptr;
  carom::World3* solid = nullptr;
};

struct carom_snapshot : carom::Snapshot {};

struct carom_balls {
  carom::BallSimulation simulation;
  carom_world scenery{};
};

namespace carom::capi {

// A shape's handle is the shape's own address, so that the parts of a compound or a scene can be lent as they lie.
inline const carom_shape* lend(const Shape& shape) { return reinterpret_cast<const carom_shape*>(&shape); }
inline const carom_shape3* lend(const Shape3& shape) { return reinterpret_cast<const carom_shape3*>(&shape); }
inline carom_shape* new_handle(Shape shape) { return reinterpret_cast<carom_shape*>(new Shape(std::move(shape))); }
inline carom_shape3* new_handle(Shape3 shape) { return reinterpret_cast<carom_shape3*>(new Shape3(std::move(shape))); }
inline const Shape& open(const carom_shape* shape) { return given(reinterpret_cast<const Shape*>(shape), "a shape"); }
inline const Shape3& open(const carom_shape3* shape) {
  return given(reinterpret_cast<const Shape3*>(shape), "a shape");
}

template <class Kind, class Handle>
const Kind& open_as(const Handle* shape) {
  if (const Kind* found = open(shape).template as<Kind>()) return *found;
  refuse(std::string("the shape is not ") + KindOf<Kind>::kWords);
}

template <class Kind>
const Kind& open_as(const carom_placed3* placed) {
  return open_as<Kind>(given(placed, "a placed shape").shape);
}

template <class Kind, class Handle>
Kind& edit_as(Handle* shape) {
  return const_cast<Kind&>(open_as<Kind>(shape));
}

/// C++ checks a plain shape when it is first used. In C it is kinder to say so where it is made.
carom_status create_plain(carom_shape** handle, const Shape& shape);
carom_status create_plain(carom_shape3** handle, const Shape3& shape);

/// Writes a carom_shape_info or a carom_shape3_info.
template <class Handle, class Info>
carom_status get_info(const Handle* shape, Info* out, std::size_t size) {
  return guarded([&] {
    Info info{};
    open(shape).visit([&]<class Kind>(const Kind& it) { info.kind = KindOf<Kind>::kNumber, describe(it, info); });
    Output(out, size, "info").write(info);
  });
}

template <class AnyShape, class AnyPose>
struct Standing {
  const AnyShape& shape;
  AnyPose pose;
};

inline Standing<Shape, Pose> open(const carom_placed* placed) {
  return {open(given(placed, "a placed shape").shape), to_cpp(placed->pose)};
}
inline Standing<Shape3, Pose3> open(const carom_placed3* placed) {
  return {open(given(placed, "a placed shape").shape), to_cpp(placed->pose)};
}

/// Converts each of the caller's items.
template <class Item, class Convert>
auto convert_all(const Item* items, std::size_t count, const char* name, const Convert& convert) {
  std::vector<std::invoke_result_t<Convert, const Item&>> converted;
  converted.reserve(given(items, count, name).size());
  for (std::size_t i = 0; i < count; ++i) converted.push_back(convert(items[i]));
  return converted;
}

template <class Placed>
auto parts_of(const Placed* parts, std::size_t count) {
  return convert_all(parts, count, "the placed shapes", [](const Placed& part) { return to_cpp(part); });
}

template <class AnyPart, class Placed>
void give_parts(std::span<const AnyPart> all, Placed* parts, std::size_t capacity, std::size_t* total) {
  const std::span<Placed> room = given(parts, capacity, "parts");
  given(total, "total") = all.size();
  for (std::size_t i = 0; i < std::min(capacity, all.size()); ++i) room[i] = to_c(all[i]);
}

/// Makes a handle for each shape that fits in `room`, which holds nulls, or if that fails for none.
template <class Kind>
void give_handles(std::span<const Kind> shapes, std::span<carom_shape*> room) {
  try {
    for (std::size_t i = 0; i < std::min(room.size(), shapes.size()); ++i) room[i] = new_handle(shapes[i]);
  } catch (...) {
    for (carom_shape*& handle : room) carom_shape_destroy(std::exchange(handle, nullptr));
    throw;
  }
}

WorldBase& any_world(const carom_world* world);
World& world2(const carom_world* world);
World3& world3(const carom_world* world);

/// Without it, no call that serves both kinds of world names a World3, so a linker can leave all of 3D out.
#ifdef CAROM_ONLY_2D
inline constexpr bool kHas3d = false;
#else
inline constexpr bool kHas3d = true;
#endif

/// Calls visit() with the World or the World3.
template <class Visit>
decltype(auto) visit_world(const carom_world* world, const Visit& visit) {
  return given(world, "world").flat || !kHas3d ? visit(*world->flat) : visit(*world->solid);
}

inline BallSimulation& open(const carom_balls* balls) {
  return const_cast<BallSimulation&>(given(balls, "balls").simulation);
}

Isa isa_of(carom_isa isa);
Roles roles_of(std::uint32_t bits);
std::uint32_t bits_of(Roles roles);
QueryFilter filter_of(const carom_query_filter* filter);

template <class Options>
auto options_of(const Options* options) {
  return to_cpp(settings_of(options, "options"));
}

}  // namespace carom::capi
