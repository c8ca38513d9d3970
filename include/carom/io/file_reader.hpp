// Files from somewhere other than the disk: an archive, an engine's assets, or the network.
#pragma once
#include <optional>
#include <string>
#include <vector>

namespace carom::io {

/// Gives the loaders their files. A path is UTF-8 with `/` between its names, joined to the folder of the file that
/// names it, and has no `.` or `..` but at its start. Its letter case is as it was written.
///
/// A load asks for each file once. It goes on past one that is missing, so that it can name all of them.
class FileReader {
 public:
  virtual ~FileReader() = default;

  /// The file's bytes, or nothing if there is no such file.
  virtual std::optional<std::string> read(const std::string& path) = 0;
  /// The names of the files in a folder, which is "" for the top one; or nothing if that cannot be told. Only a Tiled
  /// world with patterns needs it.
  virtual std::optional<std::vector<std::string>> list(const std::string& /*folder*/) { return std::nullopt; }
};

/// This thread's loads then use `reader` and never the disk, until it is called with null. Saving is not affected.
/// Returns the reader that was set before.
FileReader* set_file_reader(FileReader* reader);

}  // namespace carom::io
