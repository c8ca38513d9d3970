// Where a glTF's nodes stand.
#pragma once
#include <optional>
#include <vector>

#include "base/math3.hpp"
#include "io/mesh/gltf_list.hpp"

namespace carom::io {

struct Affine {
  /// Scale, then rotation, then the move.
  static Affine of(Point3 translation, Quat rotation, Point3 scale);

  Point3 operator()(Point3 p) const { return basis(p) + origin; }
  /// `inner` first, then this.
  Affine operator*(const Affine& inner) const { return {basis * inner.basis, (*this)(inner.origin)}; }
  /// As ModelNode::rotation. None if it flattens those axes.
  Quat rotation() const;

  Basis basis{};
  Point3 origin = kZero3;
};

struct NodeTree {
  /// Each node's frame in the scene's.
  std::vector<Affine> frames;
  /// The nodes of the default scene, each once and before its children. With no scenes, all nodes.
  std::vector<std::size_t> shown;
  std::vector<std::optional<std::size_t>> parents;
};

NodeTree read_node_tree(const Json& root, const GltfList& nodes);

/// Any finite number, in full precision.
double read_double(const Json& json);

}  // namespace carom::io
