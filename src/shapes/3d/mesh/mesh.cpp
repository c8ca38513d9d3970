#include "base/checks.hpp"
#include "shapes/3d/mesh/bvh_builder.hpp"
#include "shapes/3d/mesh/mesh_inside.hpp"
#include "shapes/3d/mesh/refit.hpp"

namespace carom {
namespace {

/// A smaller mesh is built before another thread could start.
constexpr std::size_t kFewestForThreads = 8192;
/// A larger mesh has no packed corners, which would double its memory.
constexpr std::size_t kMostPacked = 1 << 18;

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

// One that shares only the topology, and has no vertices yet. Null when out of memory.
MeshData* copy_data(const MeshData& old, detail::Shared& owner) {
  MeshData* data = make_shared_block<MeshData>(old.allocator, owner);
  if (!data || !data->nodes.assign(old.nodes.span()) || !data->skipped_tags.assign(old.skipped_tags.span()))
    return nullptr;
  data->topology_owner = old.topology_owner, data->triangles = old.triangles, data->packed = old.packed;
  data->bounds = old.bounds, data->magnitude = old.magnitude;
  return data;
}

// Gives a mesh that has its vertices a new BVH. `add_tags` fills in a topology's. Null, with nothing changed, when out
// of memory.
MeshTopology* build_bvh(MeshData& mesh, std::span<const std::uint32_t> indices,
                        FunctionRef<bool(MeshTopology&)> add_tags, Workers& workers) {
  detail::Shared owner;
  Array<MeshNode> nodes(mesh.allocator);
  MeshTopology* topology = make_shared_block<MeshTopology>(mesh.allocator, owner);
  if (!topology || !add_tags(*topology) || !build_tree(mesh.vertices.span(), indices, nodes, *topology, workers))
    return nullptr;
  mesh.nodes.swap(nodes);
  mesh.topology_owner = std::move(owner), mesh.triangles = topology->triangles.data();
  refit(mesh, workers);
  order_children(mesh, workers);
  topology->cost_when_built = cost_of(mesh);
  return topology;
}

// Without memory the old BVH stays, which gives the same results.
void try_to_rebuild(MeshData& mesh, Workers& workers) {
  Array<std::uint32_t> indices(mesh.allocator);
  if (!indices.resize(3 * mesh.size())) return;
  for (const MeshTriangle& triangle : mesh.topology().triangles) {
    for (int corner = 0; corner < 3; ++corner) indices[3 * triangle.index + corner] = triangle.vertex(corner);
  }
  const auto add_tags = [&](MeshTopology& fresh) { return fresh.tags.assign(mesh.topology().tags.span()); };
  build_bvh(mesh, indices.span(), add_tags, workers);
}

Status filled_and_one_sided() {
  return {ErrorCode::invalid_argument, "a mesh cannot be both filled and one-sided: a filled one has no back to meet"};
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
  const auto add_tags = [&](MeshTopology& topology) { return store_tags(topology, options.tags); };
  MeshTopology* topology =
      data && store_vertices(*data, vertices) ? build_bvh(*data, indices, add_tags, workers) : nullptr;
  if (!topology || (count <= kMostPacked && !pack_corners(*data, topology->packed, workers))) return out_of_memory();
  data->packed = topology->packed.data();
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
  return closure_of(*data) != Closure::open;
}

Result<Mesh> Mesh::with_matrix(const Matrix3& matrix) const {
  if (!data_of(*this)) return never_built("mesh");
  CAROM_TRY(check(matrix));
  CAROM_TRY(check_reach(data_of(*this)->bounds, matrix));
  Mesh mesh = *this;
  mesh.matrix_ = matrix;
  return mesh;
}

Result<Mesh> Mesh::with_filled(std::optional<bool> filled) const {
  const MeshData* data = data_of(*this);
  if (!data) return never_built("mesh");
  if (filled.value_or(false)) {
    if (one_sided_) return filled_and_one_sided();
    if (closure_of(*data) == Closure::open) return not_closed(*data, data->vertices.span());
  }
  Mesh mesh = *this;
  mesh.filled_ = filled;
  return mesh;
}

Result<Mesh> Mesh::with_one_sided(bool one_sided) const {
  if (!data_of(*this)) return never_built("mesh");
  if (one_sided && filled_.value_or(false)) return filled_and_one_sided();
  Mesh mesh = *this;
  mesh.one_sided_ = one_sided;
  return mesh;
}

std::span<const std::uint32_t> Mesh::skipped_tags() const {
  return data_of(*this) ? data_of(*this)->skipped_tags.span() : std::span<const std::uint32_t>();
}

Result<Mesh> Mesh::without_tags(std::span<const std::uint32_t> tags) const {
  const MeshData* old = data_of(*this);
  if (!old) return never_built("mesh");
  if (tags.size() > kMaxTriangles) return too_many("tags", tags.size(), kMaxTriangles);
  if (tags.empty() && old->skipped_tags.empty()) return *this;
  Mesh mesh = *this;
  MeshData* data = copy_data(*old, mesh.data_);
  if (!data || !store_vertices(*data, old->vertices.span()) || !data->skipped_tags.assign(tags)) return out_of_memory();
  Array<std::uint32_t>& skipped = data->skipped_tags;
  std::sort(skipped.begin(), skipped.end());
  skipped.set_size(static_cast<std::size_t>(std::unique(skipped.begin(), skipped.end()) - skipped.begin()));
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
  const Closure closure = filled_.value_or(false) ? closure_of(*old, vertices) : Closure::unknown;
  if (closure == Closure::open) return not_closed(*old, vertices);
  detail::Shared fresh;
  MeshData* data = if_unshared<MeshData>(data_);
  if (!data) data = copy_data(*old, fresh);
  if (!data || !store_vertices(*data, vertices)) return out_of_memory();
  data->packed = nullptr;
  data->closure.store(closure, std::memory_order_relaxed);
  Workers alone(old->allocator);
  refit(*data, alone);
  if (needs_rebuild(*data)) try_to_rebuild(*data, alone);
  if (fresh.get()) data_ = std::move(fresh);
  return {};
}

}  // namespace carom
