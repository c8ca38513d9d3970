#pragma once
#include <span>
#include <string>

#include "answers.hpp"
#include "commands.hpp"
#include "draw/picture.hpp"

namespace carom::cli {

/// The bytes of a file that shows the scene's bodies, its contacts and its queries. A mesh file by itself
/// has a colour for each tag.
std::string draw_picture3(const LoadedScene3& loaded, std::span<const Answer3> answers, bool is_bare_mesh,
                          const RenderOptions& render, const WorldOptions& options);

}  // namespace carom::cli
