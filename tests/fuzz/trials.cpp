#include "trials.hpp"

#include <zlib.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <random>
#include <string>

#include "../core/support/stored_states.hpp"
#include "carom/carom.hpp"
#include "carom/io.hpp"

namespace carom::fuzz {
namespace {

namespace fs = std::filesystem;

void check(bool holds, const std::string& otherwise) {
  if (holds) return;
  std::fprintf(stderr, "%s\n", otherwise.c_str());
  std::abort();
}

/// A copy of all the seeds in one folder, so that an input can name them as its images, tilesets and levels.
class Scratch {
 public:
  Scratch() : folder_(fs::temp_directory_path() / ("carom-fuzz-" + std::to_string(std::random_device()()))) {
    for (const fs::directory_entry& seeds : fs::directory_iterator(CAROM_SEEDS)) fs::copy(seeds.path(), folder_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
  }

  const fs::path& folder() const { return folder_; }

 private:
  fs::path folder_;
};

fs::path as_file(std::string_view input) {
  static const Scratch scratch;
  fs::path file = scratch.folder() / "input";
  // Some file systems write a file out at once if it is cut short, which is far slower.
  fs::remove(file);
  std::ofstream(file, std::ios::binary) << input;
  return file;
}

template <class T>
bool loaded(const Result<T>& result, const fs::path& file) {
  check(result || result.message().starts_with(file.string() + ": "), "no file is named in: " + result.message());
  return result.ok();
}

struct TileChecker final : DebugDraw {
  explicit TileChecker(const io::Map& loaded_map) : map(loaded_map) {}
  void polygon(std::span<const Vec2> /*points*/, const DrawStyle& style) override {
    check(map.item_at(style.tile) != nullptr, "a tile has no item");
  }

  const io::Map& map;
};

bool try_map(const fs::path& file, const io::MapOptions& options) {
  const Result<io::Map> map = io::load_map(file, options);
  if (!loaded(map, file)) return false;
  World world;
  const Result<BodyId> body = world.add({.shape = map.value().shape});
  check(body.ok(), body.message());
  TileChecker checker(map.value());
  check(world.debug_draw(checker).ok(), "the map cannot be drawn");
  const auto hit = world.cast_ray({{-3, -2}, {90, 70}});
  check(hit.ok(), hit.message());
  check(!hit.value() || map.value().item_at(hit.value()->tile) != nullptr, "a hit has no item");
  return true;
}

bool try_model(std::string_view input) {
  const fs::path file = as_file(input);
  const Result<io::Model> model = io::load_mesh(file, {.map_vertices = input.size() % 2 == 0});
  // A seed may need a codec that this build lacks.
  if (!loaded(model, file)) return model.message().find("was built without") != std::string::npos;
  const Mesh& mesh = model.value().mesh;
  for (std::size_t i = 0; i < mesh.triangle_count(); ++i) {
    check(mesh.triangle(i).value().tag < model.value().tags.size(), "a tag has no names");
  }
  const auto hit = cast_ray({{0.2f, 0.3f, 9}, {0.3f, 0.2f, -9}}, model.value().shape, {});
  check(hit.ok(), hit.message());
  return true;
}

template <class AnyWorld, class AnyScene>
void try_in_world(AnyWorld& world, const AnyScene& scene) {
  check(scene.names.size() == scene.bodies.size(), "a body has no name");
  const auto ids = io::add_scene(world, scene);
  check(ids.ok(), ids.message());
  const Status status = world.detect();
  check(status.ok(), status.message());
}

/// Without this, nearly every mutation would stop at a checksum.
std::string with_right_checksums(std::string_view input) {
  constexpr std::size_t kSignature = 8;
  constexpr std::size_t kChunkFrame = 12;
  std::string png(input);
  auto* bytes = reinterpret_cast<unsigned char*>(png.data());
  for (std::size_t at = kSignature; at + kChunkFrame <= png.size();) {
    std::size_t length = 0;
    for (std::size_t i = 0; i < 4; ++i) length = length << 8 | bytes[at + i];
    if (length > png.size() - at - kChunkFrame) break;
    const uLong sum = crc32_z(0, bytes + at + 4, length + 4);
    for (std::size_t i = 0; i < 4; ++i) bytes[at + 8 + length + i] = static_cast<unsigned char>(sum >> (24 - 8 * i));
    at += kChunkFrame + length;
  }
  return png;
}

}  // namespace

bool try_scene(std::string_view input) {
  const fs::path file = as_file(input);
  const Result<io::Scene> scene = io::load_scene(file);
  if (!loaded(scene, file)) return false;
  World world;
  try_in_world(world, scene.value());
  return true;
}

bool try_scene3(std::string_view input) {
  const fs::path file = as_file(input);
  const Result<io::Scene3> scene = io::load_scene3(file);
  if (!loaded(scene, file)) return false;
  World3 world;
  try_in_world(world, scene.value());
  const auto hit = world.cast_ray({{0.2f, 0.3f, 9}, {0.3f, 0.2f, -9}});
  check(hit.ok(), hit.message());
  return true;
}

// The loader tells the formats apart by itself, so these differ only in their seeds.
bool try_obj(std::string_view input) { return try_model(input); }
bool try_gltf(std::string_view input) { return try_model(input); }
bool try_stl(std::string_view input) { return try_model(input); }

bool try_png(std::string_view input) {
  const std::string png = with_right_checksums(input);
  const Result<Mask> mask = io::decode_png_mask(std::as_bytes(std::span(png)), {.color_key = Color{255, 0, 255}});
  check(mask.ok() == mask.message().empty(), "an error has no message");
  check(!mask || mask.value().width() > 0, "an image has no size");
  const Result<HeightField> field = io::decode_png_height_field(std::as_bytes(std::span(png)));
  check(field.ok() == field.message().empty(), "an error has no message");
  return mask.ok();
}

bool try_tiled(std::string_view input) {
  const fs::path file = as_file(input);
  // An empty choice takes everything, so that every shape is built.
  const bool by_marks = try_map(file, {.project = file.parent_path() / "game.tiled-project"});
  return try_map(file, {.solid = {{}}}) && by_marks;
}

bool try_ldtk(std::string_view input) {
  const fs::path file = as_file(input);
  const bool whole = try_map(file, {.solid = {{}}});
  return try_map(file, {.level = "Cave"}) && whole;
}

bool try_snapshot(std::string_view input) {
  static const Shape known = test::stored_states::known_chain();
  const auto* first = reinterpret_cast<const std::byte*>(input.data());
  test::stored_states::Bytes bytes(first, first + input.size());
  test::stored_states::reseal(bytes);
  const Result<Snapshot> snapshot = Snapshot::from_bytes(bytes, {.known = {&known, 1}, .max_memory = 1 << 20});
  check(snapshot.ok() == snapshot.message().empty(), "an error has no message");
  const std::string fault = snapshot ? test::stored_states::misbehaviour_of_any(snapshot.value()) : "";
  check(fault.empty(), fault);
  return snapshot.ok();
}

}  // namespace carom::fuzz
