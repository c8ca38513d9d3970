#include "io/map/tiled_files.hpp"

#include "io/map/reading.hpp"

namespace carom::io {

const TiledFiles::File& TiledFiles::open(const std::filesystem::path& folder, const std::string& written,
                                         const std::string& type) {
  const auto load = [&] {
    const File*& file = files_as_written_[{written, folder}];
    if (file == nullptr) {
      const std::filesystem::path path = paths_.resolve(folder, written);
      const std::filesystem::path identity = identity_of(path);
      auto entry = files_.find(identity);
      if (entry == files_.end()) entry = files_.emplace(identity, File{path, read_tree(path)}).first;
      file = &entry->second;
    }
    const std::string found = Node(file->tree).word("type");
    if (!found.empty() && found != type) fail("holds a " + in_quotes(found) + ", not a " + type);
    return file;
  };
  return *within([&] { return type + " " + in_quotes(written); }, load);
}

ImageSize TiledFiles::image_size(const std::filesystem::path& folder, const std::string& written) {
  const auto load = [&] {
    const std::filesystem::path identity = identity_of(paths_.resolve(folder, written));
    const auto known = image_sizes_.find(identity);
    return known != image_sizes_.end() ? known->second : image_sizes_[identity] = read_png_size(identity);
  };
  return within([&] { return "image " + in_quotes(written); }, load);
}

}  // namespace carom::io
