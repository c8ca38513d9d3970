#pragma once
#include <map>

#include "carom/io/scene.hpp"
#include "facts.hpp"

namespace carom::cli {

/// What `info` tells of the bodies of a scene in either dimension. `kind_of` names a shape.
template <class AnyScene, class KindOf>
std::vector<Fact> body_facts(const AnyScene& scene, int dimensions, const KindOf& kind_of) {
  std::map<std::string_view, std::size_t> kinds;
  std::size_t statics = 0, sensors = 0, disabled = 0;
  for (const auto& body : scene.bodies) {
    ++kinds[kind_of(body.shape)];
    statics += body.is_static ? 1 : 0;
    sensors += body.sensor ? 1 : 0;
    disabled += body.enabled ? 0 : 1;
  }
  std::vector<Fact> shapes;
  shapes.reserve(kinds.size());
  for (const auto& [kind, count] : kinds) shapes.push_back(count_fact(kind, count));
  std::vector<std::string> groups;
  groups.reserve(scene.groups.size());
  for (const io::SceneGroup& group : scene.groups) groups.push_back(group.name);
  return {
      word_fact("kind", "scene"),       count_fact("dimensions", dimensions), count_fact("bodies", scene.bodies.size()),
      nested_fact("shapes", shapes),    count_fact("static", statics),        count_fact("sensors", sensors),
      count_fact("disabled", disabled), list_fact("groups", groups)};
}

}  // namespace carom::cli
