// Loads meshes from bytes, and shows them as text that a test can compare.
#pragma once
#include <cstring>
#include <sstream>

#include "carom/io/mesh.hpp"
#include "expectations.hpp"
#include "test_files.hpp"

namespace carom::test {

inline Result<io::Model> model_of(const std::string& bytes, const io::ModelOptions& options = {}) {
  return io::decode_mesh(std::as_bytes(std::span(bytes)), options);
}

inline std::array<Vec3, 3> corners_of(const Mesh& mesh, std::size_t triangle) {
  const auto [a, b, c] = mesh.triangle(triangle).value().corners;
  return {mesh.vertices()[a], mesh.vertices()[b], mesh.vertices()[c]};
}

/// A row such as "0 0 0, 1 0 0, 0 1 0" for each triangle, or the error.
inline Rows triangles_of(const Result<io::Model>& model) {
  if (!model) return {model.message()};
  Rows rows;
  for (std::size_t i = 0; i < model.value().mesh.triangle_count(); ++i) {
    std::ostringstream row;
    row.imbue(std::locale::classic());
    for (const Vec3 p : corners_of(model.value().mesh, i)) row << ", " << p.x << " " << p.y << " " << p.z;
    rows.push_back(row.str().substr(2));
  }
  return rows;
}

/// The name of each triangle's tag.
inline Rows tags_of(const io::Model& model) {
  Rows names;
  for (std::size_t i = 0; i < model.mesh.triangle_count(); ++i) {
    names.push_back(model.tags.at(model.mesh.triangle(i).value().tag).name());
  }
  return names;
}

/// The low `size` bytes of each, lowest first.
inline std::string packed(std::size_t size, const std::vector<std::uint32_t>& values) {
  std::string bytes;
  for (const std::uint32_t value : values) {
    for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  }
  return bytes;
}

inline std::string packed_floats(const std::vector<float>& values) {
  std::vector<std::uint32_t> bits(values.size());
  std::memcpy(bits.data(), values.data(), 4 * values.size());
  return packed(4, bits);
}

/// Inputs, each with words that its error must hold.
using Refusals = std::vector<std::pair<std::string, Rows>>;

inline void expect_refused(const Refusals& cases) {
  for (const auto& [bytes, words] : cases) {
    const Result<io::Model> model = model_of(bytes);
    EXPECT_FALSE(model.ok()) << words.back();
    EXPECT_TRUE(mentions(model.message(), words));
  }
}

}  // namespace carom::test
