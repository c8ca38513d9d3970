// Normals are often wrong, so only the order of a facet's corners says which side is its front.
#include "io/mesh/face_cutter.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/words.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

constexpr std::size_t kStlHeaderBytes = 84;
constexpr std::size_t kFacetBytes = 50;
constexpr std::size_t kStlVectorBytes = 12;

std::uint32_t facet_count(std::string_view bytes) { return little_endian(&bytes[kStlHeaderBytes - 4]); }
std::uint64_t stl_size_for(std::uint64_t facets) { return kStlHeaderBytes + kFacetBytes * facets; }

class AsciiStlReader {
 public:
  AsciiStlReader(std::string_view text, TriangleCollector& out)
      : words_(text, /*lines_continue=*/false), out_(out), cutter_(out.budget().steps) {}

  void read() {
    out_.begin_list({});
    within([&] { return "line " + std::to_string(words_.line()); },
           [&] {
             for (std::string_view word = words_.next_anywhere(); !word.empty(); word = words_.next_anywhere()) {
               expect(word, "solid");
               read_solid();
             }
           });
  }

 private:
  static void expect(std::string_view word, std::string_view wanted) {
    if (!same_letters(word, wanted)) fail("expected " + in_quotes(wanted) + ", found " + in_quotes(word));
  }

  /// Some exporters write "end loop" for "endloop".
  std::string keyword() {
    std::string word = ascii_lower(words_.next_anywhere());
    if (word.empty()) fail(R"(the file is cut off before "endsolid")");
    return word == "end" ? word + ascii_lower(words_.next()) : word;
  }

  void read_solid() {
    const MeshTag names{.object = words_.rest()};
    const bool is_taken = out_.choice().takes(out_.choice().judge({names.object}));
    std::optional<std::uint32_t> tag;
    for (std::string word = keyword(); word != "endsolid"; word = keyword()) {
      if (word == "color") {
        words_.skip_comment();
        continue;
      }
      expect(word, "facet");
      if (!tag && is_taken) tag = out_.tag(names);
      read_facet();
      if (is_taken) add_facet(*tag);
      corners_read_ += outline_.size();
      out_.grow_list(corners_read_);
    }
    words_.skip_comment();
  }

  void read_facet() {
    std::string word = keyword();
    if (word == "normal") {
      for (int skipped = 0; skipped < 4 && word != "outer"; ++skipped) word = keyword();
    }
    expect(word, "outer");
    expect(keyword(), "loop");
    outline_.clear();
    for (word = keyword(); word == "vertex"; word = keyword()) {
      outline_.push_back(words_.position());
      if (outline_.size() > 2) out_.budget().triangles.spend(1);
    }
    expect(word, outline_.size() < 3 ? "vertex" : "endloop");
    expect(keyword(), "endfacet");
  }

  void add_facet(std::uint32_t tag) {
    const auto vertex = [&](std::uint32_t corner) { return out_.vertex(outline_[corner], corners_read_ + corner); };
    for (const auto& [a, b, c] : cutter_.cut(outline_)) out_.add({vertex(a), vertex(b), vertex(c)}, tag);
  }

  Words words_;
  TriangleCollector& out_;
  FaceCutter cutter_;
  std::vector<Vec3> outline_;
  std::size_t corners_read_ = 0;
};

}  // namespace

bool has_binary_stl_size(std::string_view bytes) {
  return bytes.size() >= kStlHeaderBytes && bytes.size() == stl_size_for(facet_count(bytes));
}

void read_binary_stl(std::string_view bytes, TriangleCollector& out) {
  // Any file with zero bytes in it comes here.
  const std::string no_stl = "; or it is no mesh, or text in UTF-16, which must be saved as UTF-8";
  if (bytes.size() < kStlHeaderBytes) fail("the file is cut off within the header of a binary STL" + no_stl);
  const std::uint32_t count = facet_count(bytes);
  // Less than a facet to spare is padding.
  if (bytes.size() < stl_size_for(count) || bytes.size() >= stl_size_for(count) + kFacetBytes) {
    fail("a binary STL of " + std::to_string(count) + " triangles has " + std::to_string(stl_size_for(count)) +
         " bytes, but this has " + std::to_string(bytes.size()) + ": " +
         (bytes.size() < stl_size_for(count) ? "it is cut off" : "its count is wrong") + no_stl);
  }
  out.budget().triangles.spend(count);
  const std::uint32_t tag = count > 0 ? out.tag({}) : 0;
  out.begin_list({});
  std::size_t facet = 0;
  const auto corner = [&](std::size_t which) {
    const char* at = &bytes[kStlHeaderBytes + kFacetBytes * facet + kStlVectorBytes * (which + 1)];
    return out.vertex(
        checked_position({little_endian_float(at), little_endian_float(at + 4), little_endian_float(at + 8)}),
        3 * facet + which);
  };
  within([&] { return "triangle " + std::to_string(facet); },
         [&] {
           for (; facet < count; ++facet) out.add({corner(0), corner(1), corner(2)}, tag);
         });
}

void read_ascii_stl(std::string_view text, TriangleCollector& out) { AsciiStlReader(text, out).read(); }

}  // namespace carom::io
