#include "io/mesh/gltf_nodes.hpp"

#include "io/mesh/fits.hpp"

namespace carom::io {
namespace {

using NodeLists = std::vector<std::vector<std::size_t>>;

Point3 read_point3(const Json& json) {
  const Json::Array& items = read_tuple(json, 3, "[x, y, z]");
  return {read_double(items[0]), read_double(items[1]), read_double(items[2])};
}

Affine read_node_matrix(const Json& json) {
  read_tuple(json, 16, "16 numbers");
  const std::vector<double> m = read_list(json, read_double);
  if (std::abs(m[3]) + std::abs(m[7]) + std::abs(m[11]) + std::abs(m[15] - 1) > 1e-4) {
    fail("its last row must be 0, 0, 0, 1; glTF gives a matrix column by column");
  }
  return {{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}}, {m[12], m[13], m[14]}};
}

Affine read_local_frame(const Fields& fields) {
  if (fields.has("matrix")) return fields.required("matrix", read_node_matrix);
  Point3 translation = kZero3, scale{1, 1, 1};
  Quat rotation;
  fields.optional("translation", translation, read_point3);
  fields.optional("rotation", rotation, read_quat);
  fields.optional("scale", scale, read_point3);
  return Affine::of(translation, rotation, scale);
}

/// With no recursion, since a chain of nodes can be of any length.
std::vector<std::size_t> parents_first(const std::vector<std::size_t>& roots, const NodeLists& children) {
  std::vector<std::size_t> order, waiting(roots.rbegin(), roots.rend());
  std::vector<bool> seen(children.size());
  while (!waiting.empty()) {
    const std::size_t node = waiting.back();
    waiting.pop_back();
    if (seen[node]) continue;
    seen[node] = true;
    order.push_back(node);
    waiting.insert(waiting.end(), children[node].rbegin(), children[node].rend());
  }
  return order;
}

using Parents = std::vector<std::optional<std::size_t>>;

bool is_above(std::size_t node, std::optional<std::size_t> below, const Parents& parents) {
  for (std::size_t steps = 0; below && *below != node && steps < parents.size(); ++steps) below = parents[*below];
  return below == node;
}

[[noreturn]] void fail_as_cycle(std::size_t node) {
  fail("the nodes form a cycle: node " + std::to_string(node) + " is its own ancestor");
}

Parents parents_of(const NodeLists& children) {
  Parents parents(children.size());
  for (std::size_t node = 0; node < children.size(); ++node) {
    for (const std::size_t child : children[node]) {
      if (parents[child]) {
        if (is_above(child, node, parents)) fail_as_cycle(child);
        fail("node " + std::to_string(child) + " has two parents, nodes " + std::to_string(*parents[child]) + " and " +
             std::to_string(node) + "; the nodes must form trees, with no cycle");
      }
      parents[child] = node;
    }
  }
  return parents;
}

void check_all_reached(const std::vector<std::size_t>& reached, const Parents& parents) {
  if (reached.size() == parents.size()) return;
  std::vector<bool> seen(parents.size());
  for (const std::size_t node : reached) seen[node] = true;
  auto node = static_cast<std::size_t>(std::find(seen.begin(), seen.end(), false) - seen.begin());
  // It has no root above it, so going up ends in a cycle.
  for (; !seen[node]; node = *parents[node]) seen[node] = true;
  fail_as_cycle(node);
}

}  // namespace

double read_double(const Json& json) {
  if (json.as<double>() == nullptr) fail_expecting("a number", json);
  return *json.as<double>();
}

Affine Affine::of(Point3 translation, Quat rotation, Point3 scale) {
  const double size = length(Point3{rotation.x, rotation.y, rotation.z}) + std::abs(rotation.w);
  if (size == 0 || !std::isfinite(size)) fail("a rotation is all zeros, or not finite");
  const Basis turn = Basis::of(rotation);
  return {{turn.x_axis * scale.x, turn.y_axis * scale.y, turn.z_axis * scale.z}, translation};
}

Quat Affine::rotation() const {
  const Point3 z = unit(basis.z_axis), x = unit(cross(basis.y_axis, z));
  return dot(x, x) > 0.5 && dot(x, x) < 2 ? quat_of({x, cross(z, x), z}) : Quat{};
}

NodeTree read_node_tree(const Json& root, const GltfList& nodes) {
  const auto read_nodes = [&](const Json& json) { return read_list(json, nodes.index_reader()); };
  NodeTree tree;
  NodeLists children(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    nodes.with(node, [&](const Fields& fields) {
      tree.frames.push_back(read_local_frame(fields));
      fields.optional("children", children[node], read_nodes);
    });
  }
  const Parents& parents = tree.parents = parents_of(children);
  std::vector<std::size_t> roots;
  for (std::size_t node = 0; node < nodes.size(); ++node) {
    if (!parents[node]) roots.push_back(node);
  }
  tree.shown = parents_first(roots, children);
  check_all_reached(tree.shown, parents);
  for (const std::size_t node : tree.shown) {
    if (parents[node]) tree.frames[node] = tree.frames[*parents[node]] * tree.frames[node];
  }

  const GltfList scenes(root, "scenes", "scene");
  if (scenes.size() == 0) return tree;
  std::size_t scene = 0;
  Fields(root).optional("scene", scene, scenes.index_reader());
  roots.clear();
  scenes.with(scene, [&](const Fields& fields) { fields.optional("nodes", roots, read_nodes); });
  tree.shown = parents_first(roots, children);
  return tree;
}

}  // namespace carom::io
