#include "base/checks.hpp"
#include "base/sort.hpp"
#include "shapes/3d/mesh/bvh_builder.hpp"
#include "shapes/3d/mesh/refit.hpp"

namespace carom {
namespace {

/// A smaller mesh is built before another thread could start.
constexpr std::size_t kFewestForThreads = 8192;

Status check_indices(std::span<const std::uint32_t> indices, std::size_t vertices) {
  if (indices.size() % 3 != 0) {
    return {ErrorCode::invalid_argument,
            "there are " + std::to_string(indices.size()) + " indices, and each triangle needs three"};
  }
  if (indices.size() / 3 > kMaxTriangles) return too_many("triangles", indices.size() / 3, kMaxTriangles);
  const auto bad = std::find_if(indices.begin(), indices.end(), [&](std::uint32_t index) { return index >= vertices; });
  if (bad == indices.end()) return {};
  return {ErrorCode::invalid_shape, "triangle " + std::to_string((bad - indices.begin()) / 3) + " names vertex " +
                                        std::to_string(*bad) + ", but there are only " + std::to_string(vertices) +
                                        " vertices"};
}

// A matrix must not carry a mesh out of the range in which floats can bound it.
Status check_reach(const Rect3& bounds, const Matrix3& matrix) {
  const double reach = Basis::of(matrix)(bounds).magnitude();
  return check_coordinate("the scaled mesh's furthest coordinate", static_cast<float>(reach));
}

bool store_tags(MeshTopology& topology, std::span<const std::uint32_t> tags) {
  for (std::uint32_t index = 0, last = 0; index < tags.size(); last = tags[index++]) {
    if (tags[index] != last && !topology.tags.push({index, tags[index]})) return false;
  }
  return true;
}

// Kernels read four floats at the last vertex.
bool store_vertices(MeshData& mesh, std::span<const Vec3> vertices) {
  if (!mesh.vertices.reserve(vertices.size() + 1)) return false;
  mesh.vertices.set_size(vertices.size());
  if (vertices.data() != mesh.vertices.data()) std::copy(vertices.begin(), vertices.end(), mesh.vertices.begin());
  *mesh.vertices.end() = {};
  return true;
}

}  // namespace

Result<Mesh> Mesh::from_triangles(std::span<const Vec3> vertices, std::span<const std::uint32_t> indices,
                                  const MeshOptions& options) {
  CAROM_TRY(check_indices(indices, vertices.size()));
  CAROM_TRY(check_points("vertices", vertices, kMaxTriangles));
  const std::size_t count = indices.size() / 3;
  if (!options.tags.empty()) CAROM_TRY(check_same_length("tags", options.tags.size(), "triangles", count));
  Workers workers(options.allocator);
  const bool is_refused = options.threads < 0 || options.threads > kMaxThreads;
  if (count >= kFewestForThreads || is_refused) CAROM_TRY(workers.start(options.threads, options.jobs));

  Mesh mesh;
  MeshData* data = make_shared_block<MeshData>(options.allocator, mesh.data_);
  MeshTopology* topology = data ? make_shared_block<MeshTopology>(options.allocator, data->topology_owner) : nullptr;
  if (!topology || !store_vertices(*data, vertices) || !store_tags(*topology, options.tags) ||
      !build_tree(*data, *topology, indices, workers)) {
    return out_of_memory();
  }
  data->triangles = topology->triangles.data();
  refit(*data, workers);
  return mesh;
}

std::span<const Vec3> Mesh::vertices() const {
  return data_of(*this) ? data_of(*this)->vertices.span() : std::span<const Vec3>();
}

std::size_t Mesh::triangle_count() const { return data_of(*this) ? data_of(*this)->size() : 0; }

Result<Triangle> Mesh::triangle(std::size_t index) const {
  const MeshData* data = data_of(*this);
  if (!data) return never_built("mesh");
  if (index >= data->size()) {
    return Status(ErrorCode::invalid_argument,
                  "there is no triangle " + std::to_string(index) + " in a mesh of " + std::to_string(data->size()));
  }
  const MeshTriangle& found = data->triangles[data->topology().slots[index]];
  return Triangle{{found.vertex(0), found.vertex(1), found.vertex(2)}, data->tag_of(found.index)};
}

Result<bool> Mesh::closed() const {
  const MeshData* data = data_of(*this);
  if (!data) return never_built("mesh");
  Array<std::uint32_t> order(data->allocator), places(data->allocator);
  Array<std::uint64_t> edges(data->allocator);
  const std::span<const Vec3> points = data->vertices.span();
  if (!order.resize(points.size()) || !places.resize(points.size()) || !edges.reserve(3 * data->size()))
    return out_of_memory();
  for (std::uint32_t i = 0; i < order.size(); ++i) order[i] = i;
  std::sort(order.begin(), order.end(),
            [&](std::uint32_t a, std::uint32_t b) { return axes_of(points[a]) < axes_of(points[b]); });
  for (std::size_t i = 0; i < order.size(); ++i) {
    places[order[i]] = i > 0 && points[order[i]] == points[order[i - 1]] ? places[order[i - 1]] : order[i];
  }
  for (const MeshTriangle& one : data->topology().triangles) {
    for (int corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = places[one.vertex(corner)], to = places[one.vertex((corner + 1) % 3)];
      if (from != to) edges.push_reserved(pair_key(std::min(from, to), std::max(from, to)));
    }
  }
  std::sort(edges.begin(), edges.end());
  for (std::size_t i = 0; i < edges.size(); i += 2) {
    if (i + 1 == edges.size() || edges[i] != edges[i + 1]) return false;
  }
  return !edges.empty();
}

Result<Mesh> Mesh::with_matrix(const Matrix3& matrix) const {
  if (!data_of(*this)) return never_built("mesh");
  CAROM_TRY(check(matrix));
  CAROM_TRY(check_reach(data_of(*this)->bounds, matrix));
  Mesh mesh = *this;
  mesh.matrix_ = matrix;
  return mesh;
}

Status Mesh::set_vertices(std::span<const Vec3> vertices) {
  const MeshData* old = data_of(*this);
  if (!old) return never_built("mesh");
  CAROM_TRY(check_same_length("vertices", vertices.size(), "the mesh's vertices", old->vertices.size()));
  CAROM_TRY(check_points("vertices", vertices, kMaxTriangles));
  if (matrix_ != Matrix3{} && !vertices.empty()) {
    Rect3 bounds;
    for (const Vec3 vertex : vertices) bounds.add(widen(vertex));
    CAROM_TRY(check_reach(bounds, matrix_));
  }
  detail::Shared fresh;
  MeshData* data = if_unshared<MeshData>(data_);
  if (!data) {
    data = make_shared_block<MeshData>(old->allocator, fresh);
    if (!data || !data->nodes.assign(old->nodes.span())) return out_of_memory();
    data->topology_owner = old->topology_owner;
    data->triangles = old->triangles;
  }
  if (!store_vertices(*data, vertices)) return out_of_memory();
  Workers alone(old->allocator);
  refit(*data, alone);
  if (fresh.get()) data_ = std::move(fresh);
  return {};
}

}  // namespace carom
