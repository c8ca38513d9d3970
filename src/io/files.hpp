// The one place where loaders read files and follow the paths in them. Errors here give the cause only: the caller
// names the file.
#pragma once
#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>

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
