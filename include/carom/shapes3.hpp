// Every shape is given in its own frame, and placed by a Pose3. All are cheap to copy.
#pragma once
#include <cstddef>
#include <span>
#include <utility>
#include <variant>

#include "carom/geometry3.hpp"
#include "carom/height_field.hpp"
#include "carom/hull.hpp"
#include "carom/mesh.hpp"
#include "carom/voxels.hpp"

namespace carom {

/// Radius 0 is a point.
struct Sphere {
  float radius = 0;
};

/// Centred on the origin. Its sides lie along x, y and z in this order.
struct Box3 {
  float width = 0;
  float height = 0;
  float depth = 0;
};

/// Radius 0 is a segment.
struct Capsule3 {
  Vec3 from{};
  Vec3 to{};
  float radius = 0;
};

/// Centred on the origin, with its axis along y. Height 0 is a disc.
struct Cylinder {
  float radius = 0;
  float height = 0;
};

struct Part3;

/// Shapes at offsets that move as one, with no seams between those that are flush. Results name the part.
class Compound3 {
 public:
  /// Keeps its own copy of the parts, which may be any shapes, compounds included. Fails if there are none, if one is
  /// invalid, or past kMaxCompoundParts or kMaxCompoundDepth.
  static Result<Compound3> from_parts(std::span<const Part3> parts, Allocator* allocator = nullptr);

  /// As given. Empty if it was never built.
  std::span<const Part3> parts() const;

 private:
  friend detail::Access;
  detail::Shared data_;
};

/// Any one of the 3D shapes. Later versions may add kinds.
class Shape3 {
 public:
  /// The types that it can hold.
  using Kinds = std::variant<Sphere, Box3, Capsule3, Mesh, HeightField, Voxels, Hull, Compound3, Cylinder>;

  Shape3() = default;
  Shape3(Sphere sphere) : value_(sphere) {}
  Shape3(Box3 box) : value_(box) {}
  Shape3(Capsule3 capsule) : value_(capsule) {}
  Shape3(Cylinder cylinder) : value_(cylinder) {}
  Shape3(Mesh mesh) : value_(std::move(mesh)) {}
  Shape3(HeightField field) : value_(std::move(field)) {}
  Shape3(Voxels voxels) : value_(std::move(voxels)) {}
  Shape3(Hull hull) : value_(std::move(hull)) {}
  Shape3(Compound3 compound) : value_(std::move(compound)) {}

  /// The shape if it is a T, else null.
  template <class T>
  const T* as() const {
    return std::get_if<T>(&value_);
  }
  /// Calls `visitor` with the shape as its own type, and returns what that does. A visitor that lacks a kind does not
  /// compile, so give yours an `auto` case if it must build with later versions.
  template <class Visitor>
  decltype(auto) visit(Visitor&& visitor) const {
    return std::visit(std::forward<Visitor>(visitor), value_);
  }
  /// The index of its type among Kinds, which may change between versions.
  std::size_t kind() const { return value_.index(); }

 private:
  friend detail::Access;
  Kinds value_;
};

/// One shape of a Compound3, turned about its own origin and then moved.
struct Part3 {
  Shape3 shape{};
  Vec3 position{};
  Quat rotation{};
};

}  // namespace carom
