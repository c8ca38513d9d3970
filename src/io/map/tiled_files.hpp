// The tilesets, templates and images that a Tiled map names. Each is read once.
#pragma once
#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include "io/files.hpp"
#include "io/image.hpp"
#include "io/map/node.hpp"

namespace carom::io {

/// A part of a file, and the folder that its paths are relative to.
struct Source {
  Node node;
  std::filesystem::path folder;
};

class TiledFiles {
 public:
  struct File {
    std::filesystem::path path;
    Json tree;

    Source root() const { return {Node(tree), path.parent_path()}; }
  };

  /// It lives as long as this does. `type` is "tileset" or "template".
  const File& open(const std::filesystem::path& folder, const std::string& written, const std::string& type);
  ImageSize image_size(const std::filesystem::path& folder, const std::string& written);

 private:
  PathResolver paths_;
  std::map<std::filesystem::path, File> files_;
  std::map<std::pair<std::string, std::filesystem::path>, const File*> files_as_written_;
  std::map<std::filesystem::path, ImageSize> image_sizes_;
};

}  // namespace carom::io
