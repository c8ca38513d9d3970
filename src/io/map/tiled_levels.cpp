// The maps of a Tiled world, as one Document or as a list of levels.
#include <algorithm>
#include <numeric>

#include "io/map/reading.hpp"
#include "io/map/tiled.hpp"
#include "io/map/tiled_world.hpp"

namespace carom::io {
namespace {

class WorldReader {
 public:
  WorldReader(const std::filesystem::path& folder, const std::filesystem::path& project)
      : folder_(folder), shared_(project) {}

  /// Returns what its cells cover.
  Rect add(const WorldEntry& entry, Point corner) {
    return within([&] { return "map " + in_quotes(entry.name); },
                  [&] {
                    const std::filesystem::path file = paths_.resolve(folder_, entry.name);
                    const std::string bytes = read_bytes(file, kMaxTextBytes);
                    // Many entries could name one file.
                    bytes_.spend(bytes.size());
                    const Json tree = parse_tree(bytes);
                    if (!is_tiled(tree)) fail("is not a Tiled map");
                    return shared_.read({Node(tree), file.parent_path()}, entry.name, corner);
                  });
  }

  /// What an entry covers in its world. The map is opened only if the world does not say, and then forgotten.
  Rect measure(const WorldEntry& entry) {
    if (entry.size != kZero) return area_of(entry);
    const Rect area = add(entry, entry.corner);
    shared_.context.document.layers.clear();
    shared_.context.document.budget = {};
    return area;
  }

  TiledContext& context() { return shared_.context; }

 private:
  const std::filesystem::path& folder_;
  TiledShared shared_;
  PathResolver paths_;
  Allowance bytes_{1 << 30, "bytes in its maps", "the world"};
};

}  // namespace

Document read_tiled_world(const Json& root, const std::filesystem::path& folder, const MapOptions& options) {
  const Node world(root);
  const std::vector<WorldEntry> entries = world_entries(world, folder);
  WorldReader reader(folder, options.project);
  Document& document = reader.context().document;
  if (options.level.empty()) {
    MissingFiles missing;
    for (const WorldEntry& entry : entries) missing.attempt([&] { reader.add(entry, entry.corner); });
    missing.check();
    document.properties = reader.context().properties.stated(world.find("properties")).flat;
  } else {
    const WorldEntry& chosen = find_entry(entries, options.level);
    const Rect cells = reader.add(chosen, kZero).moved(chosen.corner);
    const Rect area = chosen.size == kZero ? cells : area_of(chosen);
    for (const WorldEntry& other : entries) {
      // To open every map that has no size would undo the point of loading one. Those of a world are mostly alike.
      const Rect theirs = other.size == kZero ? area.moved(other.corner - chosen.corner) : area_of(other);
      if (&other != &chosen && theirs.meets(area)) document.neighbours.push_back(other.name);
    }
  }
  for (const WorldEntry& entry : entries) document.levels.push_back(entry.name);
  return std::move(document);
}

std::vector<MapLevel> tiled_levels(const Json& root, const std::filesystem::path& folder) {
  WorldReader reader(folder, {});
  MissingFiles missing;
  std::vector<MapLevel> levels;
  std::vector<Rect> areas;
  for (const WorldEntry& entry : world_entries(Node(root), folder)) {
    if (!missing.attempt([&] { areas.push_back(reader.measure(entry)); })) continue;
    levels.push_back({entry.name, narrow(entry.corner), round_outward(areas.back())});
  }
  missing.check();

  // A sweep along x finds the pairs that touch.
  std::vector<std::size_t> order(levels.size());
  std::iota(order.begin(), order.end(), std::size_t{0});
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return areas[a].min.x < areas[b].min.x; });
  Allowance text{1 << 26, "bytes in lists of neighbours", "the world"};
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (auto first = order.begin(); first != order.end(); ++first) {
    for (auto second = first + 1; second != order.end() && areas[*second].min.x <= areas[*first].max.x; ++second) {
      if (!areas[*first].meets(areas[*second])) continue;
      text.spend(levels[*first].name.size() + levels[*second].name.size() + 64);
      pairs.emplace_back(*first, *second), pairs.emplace_back(*second, *first);
    }
  }
  std::sort(pairs.begin(), pairs.end());
  for (const auto& [level, neighbour] : pairs) levels[level].neighbours.push_back(levels[neighbour].name);
  return levels;
}

}  // namespace carom::io
