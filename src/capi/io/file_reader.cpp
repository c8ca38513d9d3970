#include <stdexcept>

#include "capi/io/files.hpp"

using namespace carom;
using namespace carom::capi;

namespace {

struct ReaderCallbacks {
  std::optional<std::string> ask(carom_read_fn callback, const std::string& path) const {
    const uint8_t* bytes = nullptr;
    size_t count = 0;
    if (!callback || !callback(context, path.c_str(), &bytes, &count)) return std::nullopt;
    if (!bytes && count > 0) throw std::runtime_error("the file reader gave null for the bytes of " + path);
    return count > 0 ? std::string(reinterpret_cast<const char*>(bytes), count) : std::string();
  }

  carom_read_fn read, list;
  void* context;
};

thread_local ReaderCallbacks reader_callbacks{};

struct CallbackReader final : io::FileReader {
  std::optional<std::string> read(const std::string& path) override {
    return reader_callbacks.ask(reader_callbacks.read, path);
  }

  std::optional<std::vector<std::string>> list(const std::string& folder) override {
    const std::optional<std::string> all = reader_callbacks.ask(reader_callbacks.list, folder);
    if (!all) return std::nullopt;
    std::vector<std::string> names;
    for (size_t at = 0; at < all->size(); at += names.back().size() + 1) names.emplace_back(all->c_str() + at);
    return names;
  }
};

}  // namespace

carom_status carom_set_file_reader(carom_read_fn read, carom_read_fn list, void* context) {
  static CallbackReader reader;
  reader_callbacks = {read, list, context};
  io::set_file_reader(read ? &reader : nullptr);
  return CAROM_OK;
}
