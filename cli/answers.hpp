#pragma once
#include <string>
#include <vector>

#include "facts.hpp"
#include "loaded_scene.hpp"

namespace carom::cli {

/// One for each of the scene's queries, with its kind for a key. Bodies that move are put back. Errors name `file`.
std::vector<Fact> answer_queries(LoadedScene& loaded, const std::string& file);

}  // namespace carom::cli
