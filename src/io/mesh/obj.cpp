#include <charconv>

#include "io/mesh/face_cutter.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/words.hpp"
#include "io/text.hpp"

namespace carom::io {
namespace {

class ObjReader {
 public:
  ObjReader(std::string_view text, TriangleCollector& out) : words_(text, /*lines_continue=*/true), out_(out) {}

  void read() {
    within([&] { return "line " + std::to_string(words_.line()); }, [&] { read_statements(); });
    if (faces_.empty() && !has_skipped_) {
      if (!stranger_.empty()) fail_as_no_mesh(stranger_);
      if (!positions_.empty()) fail("there are vertices but no faces; the file may be cut off");
    }
    add_faces();
  }

 private:
  /// Faces wait for the end of the file, since they may name vertices that come later.
  struct Face {
    std::uint32_t corner_count, tag, line;
  };

  [[noreturn]] static void fail_as_no_mesh(std::string_view word) {
    fail(in_quotes(word) + " is not an OBJ statement, and the file is not glTF, GLB or STL either");
  }

  void read_statements() {
    for (std::string_view word = words_.next_anywhere(); !word.empty(); word = words_.next_anywhere()) {
      if (!word.starts_with('#')) {
        read_statement(word);
        do word = words_.next();
        while (!word.empty() && !word.starts_with('#'));
      }
      words_.skip_comment();
    }
  }

  void read_statement(std::string_view word) {
    const std::string keyword = ascii_lower(word);
    if (keyword == "v") {
      out_.budget().vertices.spend(1);
      positions_.push_back(words_.position());
    } else if (keyword == "f" || keyword == "fo") {
      read_face();
    } else if (keyword == "o" || keyword == "g" || keyword == "usemtl") {
      (keyword == "o" ? names_.object : keyword == "g" ? names_.group : names_.material) = words_.rest();
      tag_.reset();
      is_taken_ = out_.choice().takes(out_.choice().judge({names_.object, names_.group}));
    } else if (keyword == "l" || keyword == "p" || keyword == "curv") {
      has_skipped_ = true;
    } else if (keyword == "surf") {
      fail("free-form surfaces are not supported; export them as polygons", ErrorCode::unsupported);
    } else if (keyword != "vt" && keyword != "vn" && keyword != "s" && keyword != "mtllib" && keyword != "curv2") {
      // Exporters add statements of their own. But to skip a damaged vertex would shift every later index.
      if (keyword.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") != std::string::npos) fail_as_no_mesh(word);
      if (stranger_.empty()) stranger_ = word;
    }
  }

  void read_face() {
    std::uint32_t count = 0;
    for (std::string_view word = words_.next(); !word.empty(); word = words_.next()) {
      if (!word.starts_with('#')) {
        if (++count > 2) out_.budget().triangles.spend(1);
        corners_.push_back(read_corner(word.substr(0, word.find('#'))));
      }
      if (word.find('#') != std::string_view::npos) words_.skip_comment();
    }
    // Some exporters write a loose edge as a face. But a file that stops within its first face is cut off.
    if (count < 2 || (count == 2 && faces_.empty() && words_.at_end())) {
      fail("a face needs three corners, and this has " + std::to_string(count) + "; is it cut off?");
    }
    if (count == 2 || !is_taken_) {
      corners_.resize(corners_.size() - count);
      has_skipped_ = true;
      return;
    }
    if (!tag_) tag_ = out_.tag(names_);
    faces_.push_back({count, *tag_, static_cast<std::uint32_t>(words_.line())});
  }

  std::uint32_t read_corner(std::string_view corner) const {
    std::string_view digits = corner.substr(0, corner.find('/'));
    if (digits.starts_with('+')) digits.remove_prefix(1);
    std::int32_t index = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
    if (error != std::errc() || end != digits.data() + digits.size()) {
      fail("the corner " + in_quotes(corner) + " does not start with a vertex's index");
    }
    if (index == 0) fail("a face has the index 0, but vertices count from 1");
    const std::int64_t place = index > 0 ? index - 1 : static_cast<std::int64_t>(positions_.size()) + index;
    if (place < 0) {
      fail("a face has the index " + std::to_string(index) + ", but only " + std::to_string(positions_.size()) +
           " vertices come before it");
    }
    return static_cast<std::uint32_t>(place);
  }

  void add_faces() {
    out_.begin_list({});
    out_.grow_list(positions_.size());
    FaceCutter cutter(out_.budget().steps);
    std::vector<Vec3> outline;
    std::vector<std::uint32_t> welded;
    const std::uint32_t* corner = corners_.data();
    for (const Face& face : faces_) {
      outline.clear();
      welded.clear();
      within([&] { return "line " + std::to_string(face.line); },
             [&] {
               while (outline.size() < face.corner_count) {
                 outline.push_back(position_of(*corner));
                 welded.push_back(out_.vertex(outline.back(), *corner++));
               }
               for (const auto& [a, b, c] : cutter.cut(outline)) out_.add({welded[a], welded[b], welded[c]}, face.tag);
             });
    }
  }

  Vec3 position_of(std::uint32_t place) const {
    if (place < positions_.size()) return positions_[place];
    fail("a face has the index " + std::to_string(place + 1) + ", but there are only " +
         std::to_string(positions_.size()) + " vertices");
  }

  Words words_;
  TriangleCollector& out_;
  std::vector<Vec3> positions_;
  std::vector<std::uint32_t> corners_;
  std::vector<Face> faces_;
  MeshTag names_;
  /// That of `names_`, once a face has needed it.
  std::optional<std::uint32_t> tag_;
  bool is_taken_ = out_.choice().takes(NodeChoice::Verdict::undecided);
  /// Lines, points, or faces that were not chosen.
  bool has_skipped_ = false;
  /// The first statement that was skipped as unknown.
  std::string_view stranger_;
};

}  // namespace

void read_obj(std::string_view text, TriangleCollector& out) { ObjReader(text, out).read(); }

}  // namespace carom::io
