#include "io/map/parts.hpp"

#include <algorithm>

namespace carom::io {

std::optional<MapItem> PartFinder::with_shapes(const MapItem& item, const TileShapes& shapes) {
  const bool adds_names = !item.is_object && !(shapes.name.empty() && shapes.type.empty());
  if (!adds_names && shapes.properties.flat.values.empty()) return std::nullopt;
  PropertySet properties = shapes.properties;
  properties.inherit({item.properties}, document_.budget);
  MapItem told = item;
  told.properties = std::move(properties.flat);
  if (adds_names) told.name = shapes.name;
  if (adds_names && told.type.empty()) told.type = shapes.type;
  charge(document_.budget, told);
  return told;
}

std::vector<TilePart> PartFinder::of_item(const MapItem& judged, const MapItem& shown, const TileKind* kind) {
  std::vector<TilePart> parts;
  if (kind == nullptr || kind->shapes.empty()) {
    const Verdict verdict = chooser_.judge({layer_, judged, nullptr, kind != nullptr && kind->is_dressing});
    saw_pixel_perfect_ |= verdict.pixel_perfect;
    if (!verdict.plays_a_role()) return parts;
    if (kind != nullptr && !kind->loss.empty()) fail(kind->loss);
    parts.push_back({verdict});
    return parts;
  }
  for (std::size_t i = 0; i < kind->shapes.size(); ++i) {
    const TileShapes& shapes = kind->shapes[i];
    document_.budget.points.spend(1 + parts.size());
    const std::optional<MapItem> item = with_shapes(judged, shapes);
    const Verdict verdict = chooser_.judge({layer_, item ? *item : judged, &shapes});
    saw_pixel_perfect_ |= verdict.pixel_perfect;
    if (!verdict.plays_a_role()) continue;
    const auto alike = std::find_if(parts.begin(), parts.end(), [&](const TilePart& part) {
      return part.verdict.key() == verdict.key() &&
             kind->shapes[part.shapes[0]].properties.flat.values == shapes.properties.flat.values;
    });
    if (alike != parts.end()) {
      alike->shapes.push_back(i);
    } else {
      parts.push_back({verdict, {i}, with_shapes(shown, shapes)});
    }
  }
  // The layer itself holds the first part, and a game looks there for its walls.
  std::stable_partition(parts.begin(), parts.end(), [](const TilePart& part) { return part.verdict.roles.solid; });
  return parts;
}

std::vector<TilePart> PartFinder::of_object(const DocumentObject& object, bool& is_pixel_perfect) {
  saw_pixel_perfect_ = false;
  std::vector<TilePart> parts =
      of_item(object.item, object.item, object.stamp ? &document_.kinds[object.stamp->kind] : nullptr);
  is_pixel_perfect = saw_pixel_perfect_;
  return parts;
}

std::vector<TilePart> PartFinder::of_frame(std::uint32_t frame, std::uint32_t stamp) {
  document_.budget.tiles.spend(1);
  std::vector<TilePart> parts = of_item(kind_of(stamp).item, kind_of(frame).item, &kind_of(frame));
  for (TilePart& part : parts) part.stamp = frame;
  return parts;
}

std::vector<TilePart> PartFinder::of_stamp(std::uint32_t stamp) {
  const std::vector<std::uint32_t>& stack = document_.stamps[stamp].stack;
  return stack.empty() ? of_frame(stamp, stamp) : of_stack(stack);
}

// Tiles that fill the cell in the same roles are one part, with the tags of all. A tile with no tags is a decal where
// it lies over a solid one that has them: on a layer of walls it would otherwise shut a one-way ledge.
std::vector<TilePart> PartFinder::of_stack(const std::vector<std::uint32_t>& stack) {
  const auto is_tagged = [&](const TilePart& part) {
    return part.item || !kind_of(part.stamp).item.properties.values.empty();
  };
  std::vector<TilePart> parts;
  for (const std::uint32_t stamp : stack) {
    for (TilePart& part : of_frame(stamp, stamp)) {
      const bool fills_cell = !part.verdict.pixel_perfect;
      if (fills_cell && part.verdict.roles.solid && is_tagged(part)) {
        std::erase_if(parts, [&](const TilePart& above) {
          return !is_tagged(above) && !above.verdict.pixel_perfect && !above.verdict.roles.trigger;
        });
      }
      const auto alike = std::find_if(parts.begin(), parts.end(), [&](const TilePart& above) {
        return fills_cell && above.verdict.key() == part.verdict.key();
      });
      if (alike == parts.end()) {
        parts.push_back(std::move(part));
      } else if (is_tagged(part)) {
        if (!alike->item) alike->item = kind_of(alike->stamp).item;
        const Properties& tags = kind_of(stamp).item.properties;
        alike->item->properties.values.insert(tags.values.begin(), tags.values.end());
        charge(document_.budget, *alike->item);
      }
    }
  }
  return parts;
}

}  // namespace carom::io
