// The one place where loaders read files and follow the paths in them. Errors here give the cause only: the caller
// names the file.
#pragma once
#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "io/errors.hpp"

namespace carom::io {

inline constexpr std::size_t kMaxTextBytes = std::size_t{256} << 20;

/// A path as UTF-8, for messages.
std::string path_text(const std::filesystem::path& path);

/// The same for every path that leads to one file.
std::filesystem::path identity_of(const std::filesystem::path& file);

/// The whole of a file or a pipe.
std::string read_bytes(const std::filesystem::path& file, std::size_t max_bytes);

/// Up to `count` bytes.
std::string read_start(const std::filesystem::path& file, std::size_t count);

/// The names of the files in a folder, in order.
std::vector<std::string> list_folder(const std::filesystem::path& folder);

/// While any lives on a thread, what its FileReader gives is kept, so that no file is asked for twice.
class LoadScope {
 public:
  LoadScope();
  LoadScope(const LoadScope&) = delete;
  LoadScope& operator=(const LoadScope&) = delete;
  ~LoadScope();
};

/// The frame of every public call that loads a file.
template <class Work>
auto guarded_load(const std::filesystem::path& file, const Work& work) {
  const LoadScope scope;
  return guarded([&] { return within([&] { return path_text(file); }, work); });
}

/// Follows paths that may have been written on another system: with backslashes, stray spaces or the wrong case.
class PathResolver {
 public:
  /// The regular file that `written` means, seen from `folder`. A file of exactly that name always wins.
  std::filesystem::path resolve(const std::filesystem::path& folder, std::string_view written);

 private:
  /// A folder's entries by their lower-case names.
  using Listing = std::multimap<std::string, std::filesystem::path>;

  std::filesystem::path step_into(const std::filesystem::path& folder, const std::filesystem::path& name);
  const Listing& listing_of(const std::filesystem::path& folder);

  std::map<std::filesystem::path, Listing> listings_;
};

}  // namespace carom::io
