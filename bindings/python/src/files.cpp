// What carom.io offers.
#include "handles.hpp"

namespace carom::python {
namespace {

using Path = const std::filesystem::path&;
using Choices = const std::optional<std::vector<py::object>>&;

std::span<const std::uint8_t> bytes_of(const py::buffer_info& buffer) {
  if (buffer.itemsize != 1 || buffer.ndim != 1 || buffer.strides[0] != 1) throw py::type_error("data must be bytes");
  return {static_cast<const std::uint8_t*>(buffer.ptr), static_cast<std::size_t>(buffer.size)};
}

Map read_map(Path path, Choices solid, Choices opaque, Choices trigger, Choices one_way, Choices pixel_perfect,
             int threshold, const std::string& level, const std::optional<std::filesystem::path>& project) {
  Callbacks callbacks;
  std::vector<py::object> functions;
  io::MapOptions options{.threshold = threshold, .level = level, .project = project.value_or("")};
  const auto choose = [&](std::vector<MapChoice>& choices, Choices given) {
    if (!given) return;
    choices.clear();
    for (const py::object& choice : *given) {
      assign(choices.emplace_back(), py::str("a choice"), choice);
      const py::handle accept = functions.emplace_back(choice.attr("accept"));
      if (accept.is_none()) continue;
      choices.back().accept = [&callbacks, accept](const MapLayer& layer, const MapItem& item) {
        return callbacks.call(accept, layer, item);
      };
    }
  };
  choose(options.solid, solid), choose(options.opaque, opaque), choose(options.trigger, trigger);
  choose(options.one_way, one_way), choose(options.pixel_perfect, pixel_perfect);
  Result<Map> map = without_gil([&] { return io::load_map(path, options); });
  callbacks.rethrow();
  return must(std::move(map));
}

/// Asks the functions that this thread gave to set_file_reader(). Python keeps them, and so frees them with the thread.
struct PythonReader final : io::FileReader {
  template <class Answer>
  std::optional<Answer> ask(const char* which, const std::string& path, Answer (*convert)(const py::object&)) const {
    const py::gil_scoped_acquire acquired;
    try {
      const py::object callback = functions.attr(which),
                       given = callback.is_none() ? callback : callback(decoded(path));
      return given.is_none() ? std::nullopt : std::optional(convert(given));
    } catch (const py::error_already_set& error) {
      if (error.matches(PyExc_FileNotFoundError) || error.matches(PyExc_KeyError)) return std::nullopt;
      throw std::runtime_error("the file reader failed on " + path + ": " + error.what());
    }
  }
  std::optional<std::string> read(const std::string& path) override {
    return ask<std::string>("read", path, [](const py::object& given) {
      return std::string(py::isinstance<py::str>(given) ? py::bytes(py::str(given))
                                                        : py::bytes(py::memoryview(given).attr("tobytes")()));
    });
  }
  std::optional<std::vector<std::string>> list(const std::string& folder) override {
    return ask<std::vector<std::string>>(
        "list", folder, [](const py::object& given) { return py::list(given).cast<std::vector<std::string>>(); });
  }

  /// A threading.local.
  py::handle functions = py::module_::import("threading").attr("local")().release();
};

template <class AnyWorld, class AnyScene>
py::object add_to(const HandleOf<AnyWorld>& handle, const AnyScene& scene) {
  const Use<AnyWorld> world(handle);
  return array_from(must(without_gil([&] { return io::add_scene(*world, scene); })));
}

template <class T>
void save_to(const HandleOf<T>& handle, Path path) {
  const Use<const T> source(handle);
  must(without_gil([&] { return io::save_scene(*source, path); }));
}

}  // namespace

py::object to_python(const io::VertexMap& map) {
  return python_class("VertexMap")(map.node, map.mesh, map.primitive, array_from(map.welded));
}

void bind_files(py::module_& module) {
  using Key = std::optional<Color>;
  using Crop = std::optional<PixelRect>;
  const auto bind_png = [&](const char* name, const char* source, const auto& read) {
    module.def(name, read, py::arg(source), py::kw_only(), "threshold"_a = 128, "color_key"_a = py::none(),
               "frame"_a = py::none());
  };
  bind_png("load_png_mask", "path", [](Path path, int threshold, Key key, Crop frame) {
    return must(without_gil([&] { return io::load_png_mask(path, {threshold, key, frame}); }));
  });
  bind_png("decode_png_mask", "data", [](const py::buffer& data, int threshold, Key key, Crop frame) {
    const py::buffer_info buffer = data.request();
    return must(without_gil([&, bytes = bytes_of(buffer)] {
      return io::decode_png_mask(bytes, {threshold, key, frame});
    }));
  });
  module.def(
      "cut_sheet",
      [](const Mask& sheet, int width, int height, int margin, int spacing) {
        return must(io::cut_sheet(sheet, {width, height, margin, spacing}));
      },
      "sheet"_a, "frame_width"_a, "frame_height"_a, py::kw_only(), "margin"_a = 0, "spacing"_a = 0);

  const auto bind_heights = [&](const char* name, const char* source, const auto& read) {
    const io::HeightImageOptions usual;
    module.def(name, read, py::arg(source), py::kw_only(), "cell_size"_a = usual.cell_size, "low"_a = usual.low,
               "high"_a = usual.high);
  };
  bind_heights("load_png_height_field", "path", [](Path path, Vec2 cell_size, float low, float high) {
    return must(without_gil([&] { return io::load_png_height_field(path, {cell_size, low, high}); }));
  });
  bind_heights("decode_png_height_field", "data", [](const py::buffer& data, Vec2 cell_size, float low, float high) {
    const py::buffer_info buffer = data.request();
    return must(without_gil([&, bytes = bytes_of(buffer)] {
      return io::decode_png_height_field(bytes, {cell_size, low, high});
    }));
  });

  const py::none none;
  module.def("load_map", &read_map, "path"_a, py::kw_only(), "solid"_a = none, "opaque"_a = none, "trigger"_a = none,
             "one_way"_a = none, "pixel_perfect"_a = none, "threshold"_a = 128, "level"_a = "", "project"_a = none);
  module.def("list_levels", function(io::list_levels), "path"_a, "world"_a = "");
  static PythonReader reader;
  module.def(
      "set_file_reader",
      [](const std::optional<py::function>& read, const std::optional<py::function>& list) {
        reader.functions.attr("read") = py::cast(read), reader.functions.attr("list") = py::cast(list);
        io::set_file_reader(read ? &reader : nullptr);
      },
      "read"_a, "list"_a = none);
  module.def("property_number", [](const std::string& text) { return io::Properties{{{"", text}}}.number(""); });
  module.def("property_flag", [](const std::string& text) { return io::Properties{{{"", text}}}.flag(""); });

  const auto with_model_options = [](auto load) {
    return [load](Path path, const py::kwargs& keywords) {
      const ModelOptions options = with_keywords(ModelOptions{}, keywords);
      return must(without_gil([&] { return load(path, options); }));
    };
  };
  module.def("load_mesh", with_model_options(&io::load_mesh), "path"_a);
  module.def(
      "decode_mesh",
      [](const py::buffer& data, const py::kwargs& keywords) {
        const ModelOptions options = with_keywords(ModelOptions{}, keywords);
        const py::buffer_info buffer = data.request();
        return must(without_gil([&, bytes = bytes_of(buffer)] { return io::decode_mesh(bytes, options); }));
      },
      "data"_a);

  module.def("load_scene", function(io::load_scene), "path"_a);
  module.def("load_scene3", with_model_options(&io::load_scene3), "path"_a);
  module.def("add_scene", &add_to<World, Scene>, "world"_a, "scene"_a);
  module.def("add_scene", &add_to<World3, Scene3>, "world"_a, "scene"_a);
  module.def("save_scene", &save_to<World>, "source"_a, "path"_a);
  module.def("save_scene", &save_to<World3>, "source"_a, "path"_a);
  module.def("save_scene", &save_to<BallSimulation>, "source"_a, "path"_a);
}

}  // namespace carom::python
