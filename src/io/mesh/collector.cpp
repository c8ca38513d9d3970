#include "io/mesh/collector.hpp"

#include "carom/limits.hpp"
#include "io/mesh/marks.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr std::uint32_t kFreeSlot = ~0U;

std::size_t hash_of(Vec3 position, std::uint64_t hash) {
  for (const float coordinate : {position.x, position.y, position.z})
    hash = mixed_hash(hash, bits_as<std::uint32_t>(coordinate));
  return static_cast<std::size_t>(hash);
}

float checked_coordinate(double value) {
  if (std::isnan(value)) fail("a coordinate is NaN");
  if (std::isinf(value)) fail("a coordinate is infinite");
  // The limit is a float, so it applies after rounding; the first test keeps that conversion defined.
  if (std::abs(value) > 2.0 * kMaxCoordinate || std::abs(narrow(value)) > kMaxCoordinate) {
    fail("the coordinate " + text_of_number(value, 6) + " is out of range; the largest magnitude is " +
             text_of_number(kMaxCoordinate, 6),
         ErrorCode::limit_exceeded);
  }
  return narrow(value);
}

}  // namespace

Vec3 checked_position(Point3 position) {
  return {checked_coordinate(position.x), checked_coordinate(position.y), checked_coordinate(position.z)};
}

std::uint32_t TriangleCollector::tag(const MeshTag& names) {
  budget_.text.spend(names.object.size() + names.group.size() + names.material.size());
  const auto [entry, is_new] =
      tag_numbers_.try_emplace({names.object, names.group, names.material}, static_cast<std::uint32_t>(tags_.size()));
  if (is_new) {
    budget_.tags.spend(1);
    tags_.push_back(names);
  }
  return entry->second;
}

std::uint32_t& TriangleCollector::slot_for(Vec3 position, std::uint64_t motion) {
  for (std::size_t at = hash_of(position, motion);; ++at) {
    std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
    if (slot == kFreeSlot || (vertices_[slot] == position && (!maps_vertices() || motions_[slot] == motion)))
      return slot;
  }
}

void TriangleCollector::grow_list(std::size_t count) {
  if (!maps_vertices() || count <= maps_.back().welded.size()) return;
  budget_.buffers.spend(std::uint64_t{4} * (count - maps_.back().welded.size()));
  maps_.back().welded.resize(count, kUnusedVertex);
}

std::uint32_t TriangleCollector::vertex(Vec3 position, std::size_t in_list, std::uint64_t motion) {
  if (2 * vertices_.size() >= slots_.size()) {
    slots_.assign(std::max<std::size_t>(64, 2 * slots_.size()), kFreeSlot);
    for (std::uint32_t i = 0; i < vertices_.size(); ++i) slot_for(vertices_[i], maps_vertices() ? motions_[i] : 0) = i;
  }
  std::uint32_t& slot = slot_for(position, motion);
  if (slot == kFreeSlot) {
    slot = static_cast<std::uint32_t>(vertices_.size());
    vertices_.push_back(position);
    if (maps_vertices()) motions_.push_back(motion);
  }
  if (maps_vertices()) {
    grow_list(in_list + 1);
    maps_.back().welded[in_list] = slot;
  }
  return slot;
}

void TriangleCollector::add(const std::array<std::uint32_t, 3>& corners, std::uint32_t tag) {
  for (const std::uint32_t corner : corners) indices_.push_back(corner);
  triangle_tags_.push_back(tag);
}

Model TriangleCollector::build() && {
  choice_.check_all_were_found();
  const MeshOptions build{triangle_tags_, options_.threads, options_.jobs, options_.allocator};
  Model model{value_or_fail(Mesh::from_triangles(vertices_, indices_, build)), std::move(tags_), std::move(maps_),
              std::move(instances_)};
  model.nodes = std::move(nodes_);
  apply_marks(model, options_);
  return model;
}

}  // namespace carom::io
