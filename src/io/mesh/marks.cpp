#include "io/mesh/marks.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "carom/hull.hpp"
#include "carom/limits.hpp"
#include "io/mesh/collector.hpp"
#include "io/mesh/fits.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

struct Mark {
  enum class Kind : std::uint8_t { none, hull, box, sphere, capsule, triangles };

  Kind kind = Kind::none;
  std::string_view name{};
  /// Of an Unreal mark: the name of the node that it stands in for, with any number after that.
  std::string_view target{};
};

/// Without what an editor appends to the name of a copy, such as ".001" or "_02".
std::string_view unnumbered(std::string_view name) {
  return name.substr(0, name.find_last_not_of("0123456789._ ") + 1);
}

Mark mark_in(std::string_view name) {
  using Kind = Mark::Kind;
  constexpr std::pair<std::string_view, Kind> kPrefixes[] = {
      {"UCX_", Kind::hull}, {"UBX_", Kind::box}, {"USP_", Kind::sphere}, {"UCP_", Kind::capsule}};
  constexpr std::pair<std::string_view, Kind> kSuffixes[] = {
      {"-col", Kind::triangles}, {"-colonly", Kind::triangles}, {"-convcol", Kind::hull}, {"-convcolonly", Kind::hull}};
  for (const auto& [prefix, kind] : kPrefixes) {
    if (same_letters(name.substr(0, prefix.size()), prefix)) return {kind, name, name.substr(prefix.size())};
  }
  const std::string stem = ascii_lower(unnumbered(name));
  for (const auto& [suffix, kind] : kSuffixes) {
    if (stem.ends_with(suffix)) return {kind, name};
  }
  return {};
}

/// For each tag that has no mark, whether its triangles still collide.
std::vector<bool> still_colliding(std::span<const MeshTag> tags, std::span<const Mark> marks) {
  std::set<std::string_view> plain, replaced;
  for (std::size_t i = 0; i < tags.size(); ++i) {
    if (marks[i].kind == Mark::Kind::none) plain.insert({tags[i].object, tags[i].group});
  }
  plain.erase("");
  std::vector<bool> collides(tags.size());
  for (const Mark& mark : marks) {
    if (mark.kind == Mark::Kind::none) continue;
    // A node's own name may end in a number, so only as much is cut as must be.
    std::string_view target = mark.target;
    while (!plain.contains(target)) {
      const std::size_t cut = target.find_last_of("._");
      if (cut == std::string_view::npos || cut < unnumbered(target).size()) return collides;
      target = target.substr(0, cut);
    }
    replaced.insert(target);
  }
  for (std::size_t i = 0; i < tags.size(); ++i) {
    collides[i] = !replaced.contains(tags[i].object) && !replaced.contains(tags[i].group);
  }
  return collides;
}

/// Some of a mesh's triangles, on vertices of their own.
struct Selection {
  Selection(const Mesh& mesh, std::span<const std::uint32_t> triangles) {
    for (const std::uint32_t index : triangles) {
      const Triangle triangle = value_or_fail(mesh.triangle(index));
      indices.insert(indices.end(), triangle.corners.begin(), triangle.corners.end());
      tags.push_back(triangle.tag);
    }
    std::vector<std::uint32_t> used = indices;
    std::sort(used.begin(), used.end());
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (const std::uint32_t vertex : used) vertices.push_back(mesh.vertices()[vertex]);
    for (std::uint32_t& index : indices) {
      index = static_cast<std::uint32_t>(std::lower_bound(used.begin(), used.end(), index) - used.begin());
    }
  }

  std::vector<Vec3> vertices;
  std::vector<std::uint32_t> indices, tags;
};

Part3 part_of(Mark::Kind kind, const Mesh& mesh, std::span<const std::uint32_t> triangles,
              const ModelOptions& options) {
  Selection own(mesh, triangles);
  if (kind == Mark::Kind::triangles) {
    const MeshOptions build{own.tags, options.threads, options.jobs, options.allocator};
    return {value_or_fail(
        value_or_fail(Mesh::from_triangles(own.vertices, own.indices, build)).with_matrix(mesh.matrix()))};
  }
  for (Vec3& vertex : own.vertices) vertex = checked_position(Basis::of(mesh.matrix())(widen(vertex)));
  if (kind == Mark::Kind::hull)
    return {value_or_fail(Hull::from_points(own.vertices, {.allocator = options.allocator}))};
  if (kind == Mark::Kind::box) {
    std::vector<std::array<Vec3, 3>> faces;
    for (std::size_t i = 0; i < own.indices.size(); i += 3) {
      faces.push_back(
          {own.vertices[own.indices[i]], own.vertices[own.indices[i + 1]], own.vertices[own.indices[i + 2]]});
    }
    return fit_box(own.vertices, faces);
  }
  return kind == Mark::Kind::sphere ? fit_sphere(own.vertices) : fit_capsule(own.vertices);
}

}  // namespace

void apply_marks(Model& model, const ModelOptions& options) {
  model.shape = model.mesh;
  model.part_names.clear();
  if (!options.marks) return;
  std::vector<Mark> marks;
  for (const MeshTag& tag : model.tags) {
    const Mark mark = mark_in(tag.object);
    marks.push_back(mark.kind != Mark::Kind::none ? mark : mark_in(tag.group));
  }
  if (std::all_of(marks.begin(), marks.end(), [](const Mark& mark) { return mark.kind == Mark::Kind::none; })) return;
  const std::vector<bool> collides = still_colliding(model.tags, marks);

  std::vector<std::pair<Mark, std::vector<std::uint32_t>>> marked;
  std::vector<std::uint32_t> unmarked;
  // A node's materials give it several tags, and two instances may share theirs.
  std::map<std::pair<std::size_t, std::string_view>, std::size_t> places;
  for (std::uint32_t i = 0, instance = 0; i < model.mesh.triangle_count(); ++i) {
    while (instance < model.instances.size() && model.instances[instance] <= i) ++instance;
    const std::uint32_t tag = value_or_fail(model.mesh.triangle(i)).tag;
    if (marks[tag].kind == Mark::Kind::none) {
      if (collides[tag]) unmarked.push_back(i);
      continue;
    }
    const auto [place, is_new] = places.try_emplace({instance, marks[tag].name}, marked.size());
    if (is_new) marked.emplace_back(marks[tag], std::vector<std::uint32_t>());
    if (marked.size() >= kMaxCompoundParts) {
      fail("more collision marks than the limit of " + std::to_string(kMaxCompoundParts - 1),
           ErrorCode::limit_exceeded);
    }
    marked[place->second].second.push_back(i);
  }
  if (!unmarked.empty()) marked.emplace_back(Mark{Mark::Kind::triangles}, std::move(unmarked));

  std::vector<Part3> parts;
  for (const auto& entry : marked) {
    const Mark& mark = entry.first;
    parts.push_back(within([&] { return in_quotes(mark.name); },
                           [&] { return part_of(mark.kind, model.mesh, entry.second, options); }));
    model.part_names.emplace_back(mark.name);
  }
  model.shape = value_or_fail(Compound3::from_parts(parts, options.allocator));
}

}  // namespace carom::io
